"""One small Spark context for the whole test run."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def java():
    """Sets up Java for Spark. Without version 17 or later the test is skipped, or fails if CI is set."""
    home = os.getenv("JAVA_HOME")
    program = shutil.which(Path(home, "bin", "java") if home else "java")
    banner = subprocess.run([program, "-version"], capture_output=True, text=True).stderr if program else ""
    version = re.search(r'version "(\d+)', banner)
    if not version or int(version[1]) < 17:
        give_up = pytest.fail if os.getenv("CI") else pytest.skip
        give_up(f"Spark needs Java 17 or later, and found {banner.partition(chr(10))[0] or 'none'}")
    with pytest.MonkeyPatch.context() as environment:
        # Short-lived JVMs start sooner without the optimising compiler.
        environment.setenv("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
        environment.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        yield


@pytest.fixture(scope="session")
def spark(java, tmp_path_factory):
    """A `local[2]` session. Tests share it, so none may stop it."""
    from pyspark.sql import SparkSession

    with pytest.MonkeyPatch.context() as environment:
        environment.setenv("PYSPARK_PYTHON", sys.executable)
        session = (
            SparkSession.builder.master("local[2]")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.ui.enabled", "false")
            .config("spark.ui.showConsoleProgress", "false")
            .config("spark.sql.shuffle.partitions", "2")
            .config("spark.sql.warehouse.dir", str(tmp_path_factory.mktemp("spark")))
            .getOrCreate()
        )
    yield session
    session.stop()

"""Starts a Spark driver that prints nothing, sends this package to its executors, and stops it again."""

import logging
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import warnings
import zipfile
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from losswatch.errors import LosswatchError, UsageError

if TYPE_CHECKING:
    from py4j.java_gateway import JavaGateway
    from pyspark import SparkContext

_OLDEST_JAVA = 17
_CONNECT_SECONDS = 5
_MASTER = re.compile(r"local(\[(\*|[1-9]\d*)(\s*,\s*\d+)?\])?|spark://\S+|yarn|k8s://\S+")
_THIS_MACHINE = re.compile(r"local.*|spark://(127\.0\.0\.1|localhost):\d+")
_QUIET = {"spark.log.level": "WARN", "spark.ui.enabled": "false", "spark.ui.showConsoleProgress": "false"}
_LOOPBACK = {"spark.driver.host": "127.0.0.1", "spark.driver.bindAddress": "127.0.0.1"}
# The JVM only hands tasks to Python. Where it shares their cores, its optimizing compiler costs more than it saves.
_QUICK_JVM = {"spark.driver.defaultJavaOptions": "-XX:TieredStopAtLevel=1"}
# Where S3 is. Keys are never passed on, since Spark shows an executor's environment to whoever can see its master.
_S3_ADDRESS = ("AWS_REGION", "AWS_DEFAULT_REGION", "AWS_ENDPOINT_URL", "AWS_ENDPOINT_URL_S3", "AWS_CA_BUNDLE")
_SHIPPED = (".py", ".sql", ".yaml", ".tsv")


def under_spark_submit() -> bool:
    return "PYSPARK_GATEWAY_PORT" in os.environ


@contextmanager
def driver(master: str | None, settings: Mapping[str, str]) -> Iterator["SparkContext"]:
    """With no master, spark-submit's is used. A program that has started Spark itself lends its context."""
    if master:
        _require_master(master)
        _require_java()
        _require_spark_home()
    from py4j.protocol import Py4JError
    from pyspark import SparkConf, SparkContext

    # Py4J logs a traceback before it raises, and PySpark warns of pandas 3 although no task uses pandas.
    logging.basicConfig(handlers=[logging.NullHandler()])
    warnings.filterwarnings("ignore", category=FutureWarning, module="pyspark")
    if SparkContext._active_spark_context:
        yield SparkContext._active_spark_context
        return
    with TemporaryDirectory(prefix="losswatch-") as scratch, ExitStack() as stack:
        given = {"spark.app.name": "losswatch", **settings} | ({"spark.master": master} if master else {})
        given = (_QUICK_JVM if master and master.startswith("local") else {}) | given
        gateway = stack.enter_context(_jvm(given, Path(scratch, "spark.log")))
        conf = SparkConf(_jvm=gateway.jvm).setAll(list(given.items()))
        for name, value in _defaults(conf.get("spark.master", "")).items():
            conf.setIfMissing(name, value)
        on_interrupt = signal.getsignal(signal.SIGINT)
        context = SparkContext(conf=conf, gateway=gateway)
        try:
            with suppress(ValueError):  # only the main thread has handlers
                signal.signal(signal.SIGINT, on_interrupt)
            context.pythonExec = conf.get("spark.pyspark.python") or os.getenv("PYSPARK_PYTHON") or sys.executable
            context.addPyFile(_package(Path(scratch, "losswatch.zip")))
            yield context
        finally:
            with suppress(Py4JError, OSError):
                context.stop()


def _defaults(master: str) -> dict[str, str]:
    s3 = {f"spark.executorEnv.{name}": os.environ[name] for name in _S3_ADDRESS if name in os.environ}
    return _QUIET | s3 | (_LOOPBACK if _THIS_MACHINE.fullmatch(master) else {})


@contextmanager
def _jvm(settings: Mapping[str, str], log: Path) -> Iterator["JavaGateway"]:
    """spark-submit's JVM, or a new one that writes to `log`."""
    from pyspark import SparkConf, SparkContext
    from pyspark.errors import PySparkException
    from pyspark.java_gateway import launch_gateway

    conf = SparkConf().setAll(list(settings.items()))
    # A launch that is interrupted leaves a JVM which never ends. On a thread it finishes, and the JVM ends with us.
    with log.open("wb") as output, ThreadPoolExecutor(1) as thread:
        try:
            gateway = thread.submit(launch_gateway, conf, {"stdout": output, "stderr": output}).result()
        except PySparkException as error:
            said = re.findall(r"(?m)^(?!\s).*(?:Error|Exception|Invalid).*", log.read_text(errors="replace"))
            cause = said[0] if said else "Java exited"
            raise LosswatchError(
                f"Spark did not start: {cause[:500].rstrip('.')}. Check the `spark` settings."
            ) from error
    try:
        yield gateway
    finally:
        if gateway.proc:
            # PySpark would otherwise keep this JVM for the next context, even once it has died.
            SparkContext._gateway = SparkContext._jvm = SparkContext._active_spark_context = None
            gateway.close()
            gateway.proc.stdin.close()
            gateway.proc.wait()


def _package(target: Path) -> str:
    """The executors run the driver's own code and SQL, whichever losswatch they have."""
    with zipfile.ZipFile(target, "w", strict_timestamps=False) as archive:
        # An editable install keeps the SQL and the configs outside the package's folder.
        for package in ("losswatch.sql", "losswatch.conf", "losswatch"):
            folder, written = Path(str(files(package))), set(archive.namelist())
            for file in folder.rglob("*"):
                name = "/".join([*package.split("."), *file.relative_to(folder).parts])
                # Python finds a folder with no __init__.py in a zip only by the folder's own entry.
                is_package = file.is_dir() and file.name != "__pycache__"
                if not {name, f"{name}/"} & written and (file.suffix in _SHIPPED or is_package):
                    archive.write(file, name)
    return str(target)


def _require_master(master: str) -> None:
    """Spark itself spends a minute on a standalone master that is not there."""
    if not _MASTER.fullmatch(master):
        raise UsageError(f"{master} is not a Spark master. Write local[4], spark://HOST:7077, yarn or k8s://URL.")
    if not master.startswith("spark://"):
        return
    for address in master.removeprefix("spark://").split(","):
        try:
            parts = urlsplit(f"//{address}")
            if not (parts.hostname and parts.port):
                raise ValueError(address)
            socket.create_connection((parts.hostname, parts.port), _CONNECT_SECONDS).close()
            return
        except ValueError:
            raise UsageError(f"{master} is not a Spark master. Write spark://HOST:PORT, with its port.") from None
        except OSError as error:
            cause = error.strerror or str(error)
    raise LosswatchError(f"Cannot reach the Spark master {master}: {cause}. Check that it runs, and its host and port.")


def _require_spark_home() -> None:
    """PySpark starts the Spark in SPARK_HOME in place of its own, whatever is there."""
    from pyspark import __version__ as own

    if not (home := os.environ.get("SPARK_HOME")):
        return
    cores = (re.search(r"-(\d+\.\d+)\.", jar.name) for jar in Path(home, "jars").glob("spark-core_*.jar"))
    if not os.access(Path(home, "bin", "spark-submit"), os.X_OK):
        fault = "has no bin/spark-submit"
    elif other := next((core[1] for core in cores if core and not own.startswith(f"{core[1]}.")), None):
        fault = f"holds Spark {other}, while PySpark is {own}"
    else:
        return
    raise LosswatchError(f"SPARK_HOME is {home}, which {fault}. Unset it to use the Spark that comes with PySpark.")


def _require_java() -> None:
    home = os.environ.get("JAVA_HOME")
    java = shutil.which("java", path=f"{home}/bin" if home else None)
    banner = subprocess.run([java, "-version"], capture_output=True, text=True).stderr if java else ""
    version = re.search(r'version "(\d+)', banner)
    if not version or int(version[1]) < _OLDEST_JAVA:
        raise LosswatchError(
            f"Spark needs Java {_OLDEST_JAVA} or later: install it and set JAVA_HOME, "
            "or leave out the master to ingest in this process."
        )

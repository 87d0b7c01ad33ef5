import os
import shutil
import signal
import subprocess
import sys
from contextlib import chdir, suppress
from pathlib import Path

import pytest

from losswatch.config import Config
from losswatch.engines.spark import Spark
from losswatch.errors import LosswatchError
from losswatch.pipeline import job, tables
from losswatch.pipeline.discover import Found, Listing
from losswatch.pipeline.exchange import Site
from losswatch.pipeline.job import ingest
from losswatch.warehouse.store import Warehouse
from tests import ROOT
from tests.commands import finish, run, start, wait_until
from tests.ingested import all_rows, rows
from tests.synthetic import Spec, write_log

EXAMPLES = ROOT / "examples"


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    folder = tmp_path_factory.mktemp("warehouse")
    ingest(Warehouse(str(folder)), [str(EXAMPLES)], Config())
    return all_rows(folder, EXAMPLES)


def test_the_shipped_nightly_config_is_quiet_on_local_spark(java, expected, tmp_path):
    status, said = run("nightly", "-c", ROOT / "conf" / "nightly.yaml", "--master", "local[2]", "-w", tmp_path)
    assert (status, len(said)) == (0, 2), said
    assert all_rows(tmp_path, EXAMPLES) == expected
    assert rows(tmp_path, "select status, master from nights") == [("ok", "local[2]")]


def test_spark_submit_stores_the_same_rows(java, expected, tmp_path):
    arguments = ("--master", "local[2]", ROOT / "jobs" / "ingest.py", EXAMPLES, "-w", tmp_path)
    status, said = run(*arguments, program="spark-submit", env=os.environ | {"PYSPARK_PYTHON": sys.executable})
    assert status == 0, said
    assert all_rows(tmp_path, EXAMPLES) == expected


def test_missing_java_is_one_line_and_a_night_with_nothing_new_needs_none(tmp_path):
    shutil.copytree(EXAMPLES / "marian-07", tmp_path / "logs")
    arguments, no_java = (tmp_path / "logs", "-w", tmp_path / "warehouse"), os.environ | {"JAVA_HOME": str(tmp_path)}
    status, said = run("ingest", *arguments, "--master", "local[2]", env=no_java)
    assert (status, len(said)) == (3, 1) and "Spark needs Java 17" in said[0]
    assert run("ingest", *arguments, env=no_java)[0] == 0
    assert run("ingest", *arguments, "--master", "local[2]", env=no_java)[0] == 0


@pytest.mark.parametrize("master", ["local[0]", "loacl", "127.0.0.1:7077", "spark://127.0.0.1", "spark://127.0.0.1:x"])
def test_a_mistyped_master_is_refused_at_once(master):
    with pytest.raises(LosswatchError, match="is not a Spark master"):
        Spark(master, {}).run([])


def test_a_setting_that_java_refuses_is_one_line(java, tmp_path):
    (tmp_path / "config.yaml").write_text("master: local\nspark: {spark.driver.memory: lots}\nwarehouse: warehouse")
    assert run("ingest", EXAMPLES, "-c", tmp_path / "config.yaml") == (
        3,
        ["losswatch: Spark did not start: Invalid maximum heap size: -Xmxlots. Check the `spark` settings."],
    )


def test_executors_that_lack_the_logs_or_the_warehouse_are_named(spark, tmp_path, monkeypatch):
    """A path that is relative stands in for one that only the driver has mounted."""
    with chdir(tmp_path):
        write_log(Path("train.log"), Spec(lines=10))
        listed = Listing({"train.log": Found("train.log", 1, 1)})
        with monkeypatch.context() as patch, pytest.raises(LosswatchError, match=r"executor cannot see train\.log"):
            patch.setattr(job, "discover", lambda *_: listed)
            ingest(Warehouse("warehouse"), [], Config(), Spark("local[2]", {}))
        monkeypatch.setattr(tables, "Site", lambda job, _, paths: Site(job, "warehouse", paths))
        with pytest.raises(LosswatchError, match=r"An executor cannot write warehouse/raw_"):
            ingest(Warehouse("warehouse"), ["train.log"], Config(), Spark("local[2]", {}))


def test_ctrl_c_while_java_starts_leaves_no_process(java, tmp_path):
    command = start("ingest", EXAMPLES, "-w", tmp_path, "--master", "local", start_new_session=True)

    def programs():
        listing = subprocess.run(["ps", "-A", "-ww", "-o", "pgid=,stat=,args="], capture_output=True, text=True).stdout
        own = [line.split() for line in listing.splitlines() if line.split()[0] == str(command.pid)]
        return [words for words in own if not words[1].startswith("Z")]

    try:
        wait_until(lambda: any("org.apache.spark.deploy.SparkSubmit" in words for words in programs()))
        command.send_signal(signal.SIGINT)
        assert "Traceback" not in "".join(finish(command)[1])
        wait_until(lambda: not programs())
    finally:
        with suppress(ProcessLookupError):
            os.killpg(command.pid, signal.SIGKILL)

import os
import signal
import subprocess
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
from tests.commands import call, finish, run, start, wait_until
from tests.ingested import Ingested, all_rows, rows
from tests.nightly.cluster import make_python
from tests.synthetic import Spec, write_log

EXAMPLES = ROOT / "examples"


def test_the_shipped_nightly_config_is_quiet_on_local_spark(java, tmp_path, tmp_path_factory):
    status, said = run("nightly", "-c", ROOT / "conf" / "nightly.yaml", "--master", "local[2]", "-w", tmp_path)
    assert (status, len(said)) == (0, 2), said
    in_process = Ingested(tmp_path_factory.mktemp("in-process"), {}, paths=[EXAMPLES])
    assert all_rows(tmp_path, EXAMPLES) == all_rows(in_process.warehouse.location, EXAMPLES)
    assert rows(tmp_path, "select status, master from nights") == [("ok", "local[2]")]


def test_missing_java_is_one_line_and_a_night_with_nothing_new_needs_none(tmp_path, monkeypatch):
    """The ingest between the two goes through the script for spark-submit."""
    monkeypatch.setenv("JAVA_HOME", str(tmp_path))
    arguments = (EXAMPLES / "marian-07", "-w", tmp_path)
    status, _, said = call("ingest", *arguments, "--master", "local[2]")
    assert (status, said.count("\n")) == (3, 1) and "Spark needs Java 17" in said
    assert run(ROOT / "jobs" / "ingest.py", *arguments, program="python")[0] == 0
    assert call("ingest", *arguments, "--master", "local[2]").status == 0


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


def test_executors_without_the_libraries_are_one_line(spark, tmp_path, monkeypatch):
    monkeypatch.setattr(spark.sparkContext, "pythonExec", str(make_python(tmp_path / "python", with_libraries=False)))
    status, _, said = call("ingest", EXAMPLES / "marian-07", "-w", tmp_path / "warehouse", "--master", "local[2]")
    assert (status, said.count("\n")) == (3, 1) and "the executors' Python has no module" in said
    assert rows(tmp_path / "warehouse", "from files") == []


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

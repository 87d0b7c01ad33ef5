"""`losswatch.open`, `losswatch.scan` and `losswatch.query`."""

import subprocess
import sys

import pytest

import losswatch
from losswatch.warehouse.store import Warehouse

ROWS = "select (select count(*) from steps), (select list(status order by name) from runs)"


def test_scan_gives_what_a_warehouse_gives(examples_home):
    scanned, opened = losswatch.scan(examples_home / "examples"), losswatch.open(examples_home / "warehouse")
    for sql in [ROWS, "describe steps", "show tables", losswatch.query("best_checkpoints", metric="loss")]:
        assert scanned.sql(sql).fetchall() == opened.sql(sql).fetchall() != []


def test_a_connection_keeps_to_its_version(tmp_path, monkeypatch):
    Warehouse(str(tmp_path)).append("sightings", [{"finding_id": "first"}])
    monkeypatch.setenv("LOSSWATCH_WAREHOUSE", str(tmp_path))
    earlier = losswatch.open()
    Warehouse(str(tmp_path)).append("sightings", [{"finding_id": "second"}])
    assert [len(db.sql("from sightings")) for db in (earlier, losswatch.open())] == [1, 2]


def test_failures_name_their_cause(tmp_path):
    with pytest.raises(losswatch.LosswatchError, match="no warehouse"):
        losswatch.open(tmp_path)
    with pytest.raises(losswatch.LosswatchError, match="absent: No such file"):
        losswatch.scan([tmp_path / "absent"])
    with pytest.raises(losswatch.LosswatchError, match="There are: attempt_changes"):
        losswatch.query("nothing")
    (tmp_path / "notes.log").write_text("no training here\n")
    with pytest.warns(UserWarning, match="notes.log"):
        assert losswatch.scan(tmp_path / "notes.log").sql("from runs").fetchall() == []


@pytest.mark.parametrize(
    ("code", "allowed"),
    [("import losswatch", []), ("main(['--help'])", []), ("main(['explain', 'marian-07'])", ["duckdb"])],
)
def test_quick_paths_import_nothing_heavy(examples_home, code, allowed):
    report = "print([name for name in ('duckdb', 'numpy', 'pyarrow', 'pandas', 'pyspark') if name in sys.modules])"
    script = f"import atexit, sys; atexit.register(lambda: {report})\nfrom losswatch.cli.main import main\n{code}"
    done = subprocess.run([sys.executable, "-c", script], cwd=examples_home, capture_output=True, text=True, check=True)
    assert done.stdout.splitlines()[-1] == str(allowed)

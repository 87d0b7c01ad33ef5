"""A warehouse of each released format opens whole. A sample is never written again once its format is released.

format-1/ holds a generated run of Marian, of OpenNMT-py with its config and of OpenNMT-tf, whose logs are gone.
format-1-nights.tar.xz holds nine runs' logs, from examples/ and generated, and the warehouse that two nights made of
them. Every finding was sent to $HOOK, the run `dropped` was forgotten, and all warnings and worse were acknowledged.
"""

import json
import shutil
import tarfile
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import pytest

from losswatch.config import Config
from losswatch.errors import LosswatchError
from losswatch.read.rows import SCHEMAS
from losswatch.warehouse import migrations, schema, store
from losswatch.warehouse.connect import connect
from losswatch.warehouse.store import Warehouse
from losswatch.warehouse.tables import KEPT, format_1_columns, raw_columns
from tests.commands import call
from tests.ingested import Ingested, rows, write_files
from tests.nightly.servers import webhook
from tests.synthetic import Spec, generate
from tests.warehouse.writers import contents

RUNS = [("marian", "finished", 2, 6000), ("opennmt-py", "crashed", 1, 4000), ("opennmt-tf", "finished", 1, 3000)]
CONTENT = """
select
    (select count(*) from steps), (select round(sum(loss), 2) from steps), (select count(*) from validations),
    (select value from config where origin = 'file' and key = 'dropout'),
    (select count(*) from findings where kind in ('crash', 'loss_shift')), (select note from acknowledged)
"""


RUN_IDS = {
    "crash": "7ce6da529a9a8bd1",
    "eole-72": "ac72d4745173cba5",
    "marian-03": "6a4556fcf90cf170",
    "marian-11": "8983da0396bebff4",
    "marian-54": "0c99ae9ee7d5ac27",
    "onmtpy-43": "8d72584dbbd44eae",
    "resumed": "770e5114dd0bdddf",
    "tf": "0fea56f0ac3630eb",
}
# Made up: in an exception and a note, in a config, and in a dump.
SECRETS = ["q8Zr2LxT0vB7nW4kYp9sDf3H", "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b", "Vt5mK2xQ8rJw1ZnC7bLe4HyU"]
FINDINGS = """
select name, kind, note is not null from findings join runs using (run_id) left join acknowledged using (finding_id)
"""


def rewrite(root, change):
    """Passes each part of a format-1 warehouse through `change`, and keeps its manifest true."""
    manifest = json.loads((root / "manifest.json").read_text())
    for part in manifest["parts"]:
        file = root / part["path"]
        pq.write_table(change(part["table"], pq.ParquetFile(file).read()), file)
        part["bytes"] = file.stat().st_size
    (root / "manifest.json").write_text(json.dumps(manifest))


def secrets_in(root):
    texts = [
        str(pq.ParquetFile(file).read().to_pydict()) if data.startswith(b"PAR1") else data.decode()
        for file, data in contents(root).items()
        if data
    ]
    return [secret for secret in SECRETS if any(secret in text for text in texts)]


@pytest.fixture
def team(tmp_path):
    """The sample with nights, as if it had been written where it is now."""
    with tarfile.open(Path(__file__).with_name("format-1-nights.tar.xz")) as sample:
        sample.extractall(tmp_path, filter="data")

    def moved(table, part):
        for name in {"path", "end_path"}.intersection(part.column_names):
            paths = pc.replace_substring_regex(part[name], "^/.*?/logs/", f"{tmp_path}/logs/")
            part = part.set_column(part.column_names.index(name), name, paths)
        return part

    rewrite(tmp_path / "warehouse", moved)
    return tmp_path


@pytest.fixture
def archive(tmp_path):
    shutil.copytree(Path(__file__).with_name("format-1"), tmp_path / "warehouse")
    return Ingested(tmp_path)


def assert_whole(connection):
    assert connection.execute("select name, status, attempts, last_step from runs order by all").fetchall() == RUNS
    assert connection.execute(CONTENT).fetchall() == [(130, 701.2, 39, "0.2", 2, "Batch halved")]


def test_it_opens_as_it_is(archive):
    before = contents(archive.warehouse.location)
    connection = connect(archive.warehouse.snapshot())
    assert_whole(connection)
    for name, table in schema.tables().items():
        for column in {column.name for column in table.columns} - set(format_1_columns().get(name, [])):
            assert connection.execute(f'select count("{column}") from {name}').fetchall() == [(0,)]
    for command in (["runs"], ["findings"], ["explain", "marian"], ["verify"]):
        assert call(*command, "-w", archive.warehouse.location).status == 0
    assert contents(archive.warehouse.location) == before


def test_appending_does_not_upgrade_it(archive, monkeypatch):
    monkeypatch.setattr(store, "_JOURNAL_ENTRIES", 1)
    archive.warehouse.append("acknowledgements", [{"finding_id": "f", "note": "new"}])
    assert archive.warehouse.snapshot().manifest.format_version == 1
    assert rows(archive.warehouse.location, "select count(*) from acknowledgements") == [(2,)]


def test_no_column_that_cannot_be_made_again_has_gone_without_a_migration():
    now = raw_columns() | {name: [column.name for column in table.columns] for name, table in schema.tables().items()}
    for table in (raw_columns().keys() | KEPT) & format_1_columns().keys() & now.keys():
        assert set(format_1_columns()[table]) <= set(now[table])


@pytest.mark.parametrize(("table", "command"), [("raw_progress", "detect"), ("steps", "sql")])
def test_part_that_lacks_a_column_is_an_error(archive, table, command):
    root = Path(archive.warehouse.location)
    rewrite(root, lambda name, part: part.drop_columns("loss") if name == table else part)
    before = contents(root)
    outcome = call(command, *(["from steps"] if command == "sql" else []), "-w", root)
    assert (outcome.status, outcome.err.count("\n")) == (3, 1)
    assert f"{next((root / table).iterdir())} lacks the column loss" in outcome.err
    assert contents(root).items() >= before.items()


@pytest.fixture(scope="module")
def modelled_again(tmp_path_factory):
    folder = tmp_path_factory.mktemp("modelled")
    shutil.copytree(Path(__file__).with_name("format-1"), folder / "warehouse")
    return Ingested(folder, {}, config=Config(quiet_after_hours=1.0))


def test_raw_column_that_is_renamed_without_a_migration_is_an_error(modelled_again, tmp_path, monkeypatch):
    shutil.copytree(modelled_again.warehouse.location, tmp_path / "warehouse")
    archive = Ingested(tmp_path)
    renamed = pa.schema(field.with_name("cost") if field.name == "loss" else field for field in SCHEMAS["progress"])
    monkeypatch.setitem(SCHEMAS, "progress", renamed)
    with pytest.raises(LosswatchError, match=r"raw_progress/.* lacks the column cost"):
        archive.night()


def test_migration_that_loses_rows_leaves_the_old_version_whole(archive, monkeypatch):
    def lossy(transaction):
        migrations.format_2.migrate(transaction)
        transaction.drop(transaction.parts("raw_scores")[0])

    monkeypatch.setitem(migrations.MIGRATIONS, 2, lossy)
    before = contents(archive.warehouse.location)
    with pytest.raises(LosswatchError, match="would leave 0 of the 39 rows of raw_scores"):
        archive.night()
    after = contents(archive.warehouse.location)
    assert {path: data for path, data in after.items() if data} == {path: data for path, data in before.items() if data}


def test_it_is_modelled_again_without_its_logs(modelled_again):
    assert modelled_again.result.runs_modelled == len(RUNS)
    assert_whole(modelled_again.connection)


def test_upgrade_masks_every_file_in_one_commit(team):
    warehouse = Warehouse(str(team / "warehouse"))
    before = warehouse.snapshot()
    assert secrets_in(warehouse.location) == SECRETS
    with warehouse.transaction() as transaction:
        after = transaction.snapshot
    assert (after.manifest.format_version, after.version) == (2, before.version + 1)
    assert secrets_in(warehouse.location) == []
    assert dict(rows(warehouse.location, "select name, run_id from runs")) == RUN_IDS
    assert call("verify", "-w", warehouse.location).status == 0


def test_a_finding_that_the_first_command_drops_comes_back_acknowledged(team, monkeypatch):
    """As a team's own findings do, if the upgrade is a `detect` without its config."""
    warehouse, crashes = team / "warehouse", f"{FINDINGS} where kind = 'crash' and severity != 'info'"
    before = rows(warehouse, crashes)
    (team / "other.yaml").write_text("disable: crash")
    assert call("detect", "-w", warehouse, "-c", team / "other.yaml").status == 0
    assert before and not rows(warehouse, crashes)
    with webhook() as hook:
        monkeypatch.setenv("HOOK", hook.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        assert call("nightly", "-c", team / "c.yaml").status == 0
    assert sorted(rows(warehouse, crashes)) == sorted(before)
    assert "crash" not in {finding["kind"] for message in hook.received for finding in message["findings"]}


@pytest.mark.parametrize("logs", ["present", "gone"])
def test_ids_acknowledgements_and_alerts_carry_over(team, monkeypatch, logs):
    warehouse = team / "warehouse"
    told, changes = set(rows(warehouse, FINDINGS)), set(rows(warehouse, "select run_id, key from changes"))
    assert sum(acknowledged for *_, acknowledged in told) == 7
    if logs == "gone":
        shutil.rmtree(team / "logs")
        (team / "c.yaml").write_text((team / "c.yaml").read_text().replace("[logs]", "[elsewhere]"))
        write_files(team / "elsewhere", {"new/train.log": generate(Spec(seed=9, lines=10)).text})
    with webhook() as hook:
        monkeypatch.setenv("HOOK", hook.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        night = call("nightly", "-c", team / "c.yaml")
    assert night.status == 0, night.err
    ids = dict(rows(warehouse, "select name, run_id from runs"))
    assert bool(ids.pop("new", None)) == (logs == "gone")
    assert ids == RUN_IDS
    found = set(rows(warehouse, FINDINGS))
    # A later release may add or drop a finding, and one that it adds is news.
    assert len(found & told) >= len(told) - 3
    assert not {(name, kind) for name, kind, _ in found - told} & {(name, kind) for name, kind, _ in told}
    sent = {(finding["name"], finding["kind"]) for message in hook.received for finding in message["findings"]}
    assert sent <= {(name, kind) for name, kind, _ in found - told}
    assert all(one["backlog"] != (one["name"] == "new") for message in hook.received for one in message["findings"])
    assert not [key for _, key in set(rows(warehouse, "select run_id, key from changes")) - changes if "-" in key]
    assert secrets_in(warehouse) == []

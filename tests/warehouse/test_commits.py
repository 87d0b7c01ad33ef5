"""What holds for a folder and for S3 alike."""

import json
from datetime import UTC, datetime, timedelta, timezone

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from losswatch.errors import LosswatchError
from losswatch.warehouse import store as store_module
from losswatch.warehouse.connect import connect
from losswatch.warehouse.location import resolve
from losswatch.warehouse.store import BusyError, Part, Warehouse
from tests.warehouse import writers
from tests.warehouse.writers import advance, listed, notes, numbers, stage, stored, whole_number


def test_nothing_shows_before_the_commit(warehouse):
    assert not warehouse.exists()
    advance(warehouse)
    stamp = warehouse.snapshot().stamp
    with warehouse.transaction() as transaction:
        stage(transaction)
        assert (whole_number(warehouse), warehouse.snapshot().stamp) == (1, stamp)
        assert transaction.commit().version == 2
    assert whole_number(warehouse) == 2
    assert warehouse.snapshot().stamp != stamp


def test_failed_transaction_leaves_nothing(warehouse):
    advance(warehouse)
    before = stored(warehouse)
    with pytest.raises(KeyboardInterrupt), warehouse.transaction() as transaction:
        stage(transaction)
        raise KeyboardInterrupt
    assert (whole_number(warehouse), stored(warehouse)) == (1, before)
    assert not transaction.scratch.exists()


def test_missing_warehouse_says_how_to_make_one(warehouse):
    with pytest.raises(LosswatchError, match=r"no warehouse at .*losswatch ingest"):
        warehouse.snapshot()


def test_second_writer_is_told_who_writes(warehouse):
    with warehouse.transaction():
        with pytest.raises(BusyError, match=r"being written by process \d+ on"):
            Warehouse(warehouse.location).transaction(wait_seconds=0.1).__enter__()
        warehouse.append("events", [{"text": "needs no lock"}])
    assert notes(warehouse) == ["needs no lock"]
    assert advance(warehouse).version == 1


def test_racing_writers_lose_nothing_and_readers_see_whole_commits(warehouse):
    processes = [writers.start(writers.advance_often, warehouse.location, name, 3) for name in "abc"]
    seen = []
    while any(process.is_alive() for process in processes):
        if warehouse.exists():
            seen.append(whole_number(warehouse))
    assert [writers.exit_status(process) for process in processes] == [0, 0, 0]
    assert seen == sorted(seen)
    assert whole_number(warehouse) == 9
    assert notes(warehouse) == [f"{name}{turn}" for name in "abc" for turn in range(3)]


def test_replaced_files_outlast_a_commit(warehouse):
    first = advance(warehouse)
    advance(warehouse)
    assert numbers(connect(first)) == [1, 1]


def test_open_connection_keeps_its_files_past_the_grace_period(warehouse, no_grace):
    advance(warehouse)
    warehouse.append("events", [{"text": "old"}])
    connection = connect(warehouse.snapshot())
    for _ in range(3):
        advance(warehouse)
    assert numbers(connection) == [1, 1]
    assert connection.execute("select text from events").fetchall() == [("old",)]
    del connection
    assert {part.path for part in advance(warehouse).manifest.parts} == stored(warehouse)


def test_purge_removes_every_replaced_file_at_once(warehouse):
    advance(warehouse)
    advance(warehouse)
    assert {part.path for part in advance(warehouse, purge=True).manifest.parts} == stored(warehouse)


def test_files_of_lost_and_retried_tasks_are_swept(warehouse):
    with warehouse.transaction() as transaction:
        stage(transaction)
        for ending in ("", ".try-2"):
            file_system, path = resolve(transaction.url(transaction.new_path("raw_steps")) + ending)
            with file_system.open_output_stream(path) as file:
                file.write(b"PAR1")
        assert len(stored(warehouse)) == 4
        transaction.commit()
    assert stored(warehouse) == listed(warehouse)


def test_part_that_never_arrived_is_not_committed(warehouse):
    advance(warehouse)
    with pytest.raises(LosswatchError, match="missing or incomplete"), warehouse.transaction() as transaction:
        transaction.add(Part("steps", "shard", transaction.new_path("steps"), 1, 100))
        transaction.commit()
    assert warehouse.snapshot().version == 1


def test_appended_rows_count_once_and_stay_in_few_files(warehouse, monkeypatch, no_grace):
    monkeypatch.setattr(store_module, "_JOURNAL_ENTRIES", 2)
    stamps = set()
    for number in range(7):
        warehouse.append("events", [{"text": str(number)}])
        assert notes(warehouse) == list(map(str, range(number + 1)))
        stamps.add(warehouse.snapshot().stamp)
    assert len(stamps) == 7
    assert len(warehouse.snapshot().parts("events")) == 2


@settings(max_examples=6)
@given(st.lists(st.sampled_from(["commit", "abort", "append", "read"]), min_size=4, max_size=10))
def test_every_reader_keeps_seeing_what_it_opened(tmp_path_factory, no_grace, actions):
    warehouse = Warehouse(str(tmp_path_factory.mktemp("history")))
    advance(warehouse)
    commits, appends, readers = 1, 0, []
    for action in [*actions, "read"]:
        if action == "append":
            appends += 1
            warehouse.append("events", [{"text": "x"}])
        elif action == "read":
            readers.append((connect(warehouse.snapshot()), commits, appends))
        else:
            with warehouse.transaction() as transaction:
                stage(transaction)
                if action == "commit":
                    commits += 1
                    transaction.commit()
    for connection, number, rows in readers:
        assert numbers(connection) == [number, number]
        assert len(connection.execute("from events").fetchall()) == rows


def test_appended_values_keep_their_meaning(folder):
    noon = datetime(2024, 5, 1, 12, tzinfo=UTC)
    row = {"path": 'it\'s "é"\n\\', "logged_at": noon.astimezone(timezone(timedelta(hours=2))), "loss": float("inf")}
    folder.append("steps", [row])
    found = connect(folder.snapshot()).execute("select path, logged_at, loss, step from steps").fetchall()
    assert found == [(row["path"], noon.replace(tzinfo=None), float("inf"), None)]
    with pytest.raises(ValueError, match="no column los"):
        folder.append("steps", [{"los": 1}])


def test_manifest_of_format_1_is_read(tmp_path):
    path = "steps/000003-0a1b2c3d-0123456789abcdef.parquet"
    manifest = {
        "format": "losswatch",
        "format_version": 1,
        "id": "5f",
        "version": 3,
        "committed_at": "2024-05-01T12:00:00+00:00",
        "purged_version": 0,
        "state": {"a": 1},
        "parts": [{"table": "steps", "shard": "s", "path": path, "rows": 7, "bytes": 90}],
        "retired": [{"path": path.replace("000003", "000002"), "version": 3, "at": 1714564800}],
    }
    (tmp_path / "manifest.json").write_text(json.dumps(manifest))
    snapshot = Warehouse(str(tmp_path)).snapshot()
    assert snapshot.parts("steps") == [Part("steps", "s", path, 7, 90)]
    assert (snapshot.manifest.format_version, snapshot.version, snapshot.state) == (1, 3, {"a": 1})

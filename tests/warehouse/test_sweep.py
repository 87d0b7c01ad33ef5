"""The sweep deletes leftovers and never an only copy: not after a restore, with no lock, or with a wrong clock."""

import fcntl
import os
import shutil
import signal
import time
from dataclasses import replace
from pathlib import Path

import pytest

from losswatch.errors import LosswatchError
from losswatch.warehouse import claims, history, sweep
from losswatch.warehouse.layout import part_path
from losswatch.warehouse.store import DamageError
from losswatch.warehouse.verify import verify
from tests.warehouse import writers
from tests.warehouse.writers import advance, listed, notes, stage, store, stored, whole_number


@pytest.fixture
def no_lock(monkeypatch):
    """As between two nodes of a file system whose locks are local to each."""
    monkeypatch.setattr(fcntl, "flock", lambda *arguments: None)


def ingest_like(warehouse):
    """A commit that adds raw rows and replaces the list of sources. Returns the raw part."""
    with warehouse.transaction() as transaction:
        stage(transaction)
        for part in transaction.parts("index_sources"):
            transaction.drop(part)
        store(transaction, "index_sources", "select 1 as source")
        part = store(transaction, "raw_steps", "select 1 as source")
        transaction.commit()
    return part.path


def plant(folder, table, version):
    """A part that nothing accounts for."""
    file = Path(folder.location, path := part_path(table, version, "0a1b2c3d"))
    file.parent.mkdir(exist_ok=True)
    file.write_bytes(b"PAR1")
    return path


def kill_a_writer(warehouse):
    before = stored(warehouse)
    assert writers.exit_status(writers.start(writers.die_before_commit, warehouse.location)) == -signal.SIGKILL
    assert stored(warehouse) > before


@pytest.mark.parametrize(("place", "behind"), [("folder", 1), ("folder", history.RECORDS_KEPT + 2), ("bucket", 1)])
def test_restored_manifest_is_rolled_forward(request, no_grace, place, behind):
    warehouse = request.getfixturevalue(place)
    raw, backup = {ingest_like(warehouse)}, warehouse.storage.read("manifest.json")
    raw |= {ingest_like(warehouse) for _ in range(behind)}
    warehouse.storage.write("manifest.json", backup)
    assert whole_number(warehouse) == 1 + behind
    assert list(verify(warehouse).manifests) == ["manifest.json"]
    advance(warehouse, purge=True)
    assert {part.path for part in warehouse.snapshot().parts("raw_steps")} == raw <= stored(warehouse)


def test_backup_that_is_copied_over_the_folder_loses_nothing(folder, no_grace, tmp_path):
    raw = {ingest_like(folder)}
    with folder.transaction() as transaction:
        raw.add(store(transaction, "raw_steps", "select 1 as source").path)
        shutil.copytree(folder.location, tmp_path / "backup")  # it holds this writer's claim
        transaction.commit()
    raw |= {ingest_like(folder) for _ in range(2)}
    shutil.copytree(tmp_path / "backup", folder.location, dirs_exist_ok=True)
    raw |= {ingest_like(folder) for _ in range(8)}
    assert {part.path for part in folder.snapshot().parts("raw_steps")} == raw <= stored(folder)


def test_old_manifest_with_no_records_stops_every_writer(folder, no_grace):
    ingest_like(folder)
    backup = folder.storage.read("manifest.json")
    ingest_like(folder)
    shutil.rmtree(Path(folder.location, "_commits"))
    folder.storage.write("manifest.json", backup)
    before = stored(folder)
    with pytest.raises(DamageError, match=r"manifest\.json is older than the warehouse"):
        advance(folder)
    assert stored(folder) == before


def test_manifest_that_has_lost_an_entry_stops_every_writer(folder):
    raw, manifest = ingest_like(folder), folder.snapshot().manifest
    history.publish(folder.storage, replace(manifest, parts=tuple(p for p in manifest.parts if p.path != raw)))
    with pytest.raises(DamageError, match=f"no longer lists {raw}"):
        advance(folder)
    assert raw in stored(folder)


def test_files_of_another_history_stay_and_stop_a_purge(folder, no_grace, monkeypatch):
    monkeypatch.setattr(sweep, "LINGER_SECONDS", -1)
    advance(folder)
    strays = {plant(folder, table, 1) for table in ("index_sources", "raw_progress", "alerts")}
    advance(folder)
    with pytest.raises(LosswatchError, match="Nothing was erased"):
        advance(folder, purge=True)
    assert set(verify(folder).strays) == strays <= stored(folder)


@pytest.mark.parametrize("end", ["a week", "a purge"])
def test_raw_rows_of_a_late_task_go_in_the_end(folder, end):
    advance(folder)
    late = plant(folder, "raw_progress", 1)
    advance(folder)
    assert late in stored(folder)
    if end == "a week":
        os.utime(Path(folder.location, late), (time.time() - sweep.LINGER_SECONDS - 60,) * 2)
    advance(folder, purge=end == "a purge")
    assert late not in stored(folder)


@pytest.mark.parametrize("skew", [0, 10**8, -(10**8)])
def test_second_writer_leaves_the_first_ones_files_alone(folder, no_lock, monkeypatch, skew):
    advance(folder)
    with folder.transaction() as first:
        stage(first)
        (first.scratch / "unfinished").touch()
        now = time.time()
        monkeypatch.setattr(time, "time", lambda: now + skew)
        with folder.transaction() as second:
            stage(second)
        assert (first.scratch / "unfinished").exists()
        first.commit()
    assert whole_number(folder) == 2


def test_of_two_writers_that_commit_at_once_one_is_refused(folder, no_lock, monkeypatch):
    advance(folder)
    create = folder.storage.create

    def overtaken_at_the_last_moment(path, data):
        monkeypatch.setattr(folder.storage, "create", create)
        for _ in range(commits):
            advance(folder)
        return create(path, data)

    for commits in (1, history.RECORDS_KEPT + 1):
        before = whole_number(folder)
        monkeypatch.setattr(folder.storage, "create", overtaken_at_the_last_moment)
        with pytest.raises(LosswatchError, match="Another writer changed"):
            advance(folder)
        assert whole_number(folder) == before + commits
        assert stored(folder) == listed(folder)


def test_racing_writers_with_no_lock_lose_no_commit_that_they_reported(folder, no_grace):
    advance(folder)
    racers = [writers.start(writers.race_without_lock, folder.location, name, 3) for name in "abc"]
    assert [writers.exit_status(racer) for racer in racers] == [0, 0, 0]
    assert whole_number(folder) >= 1 + 9
    assert notes(folder) == [f"{name}{turn}" for name in "abc" for turn in range(3)]
    assert not verify(folder).strays


def test_killed_writers_files_go_at_once_on_its_machine(folder):
    advance(folder)
    kill_a_writer(folder)
    with folder.transaction():
        assert stored(folder) == listed(folder)


def test_killed_writers_files_go_with_the_next_commit_elsewhere(folder, monkeypatch):
    advance(folder)
    kill_a_writer(folder)
    monkeypatch.setattr(claims, "_this_machine", lambda: "0" * 16)
    with folder.transaction():
        assert stored(folder) > listed(folder)
    assert not verify(folder).strays
    assert {part.path for part in advance(folder, purge=True).manifest.parts} == stored(folder)

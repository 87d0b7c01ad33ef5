"""A writer that dies or runs out of space, at each step in turn, leaves the last commit whole."""

import signal
from itertools import count

import pytest

from losswatch.warehouse import lease
from losswatch.warehouse.connect import connect
from losswatch.warehouse.store import Warehouse
from tests.warehouse import writers
from tests.warehouse.writers import advance, exit_status, listed, notes, numbers, start, stored, whole_number


def interrupt(warehouse, moment, fault):
    """Gives the faulty writer's exit status and whether its commit stands."""
    before = warehouse.snapshot().state["number"] if warehouse.exists() else 0
    status = exit_status(start(writers.advance_with_fault, warehouse.location, moment, fault))
    after = whole_number(warehouse) if warehouse.exists() else 0
    assert after in (before, before + 1)

    advance(warehouse)
    connection = connect(warehouse.snapshot())
    assert numbers(connection) == [after + 1, after + 1]
    noted = connection.execute(f"from events where text = 'note {moment}'").fetchall()
    assert len(noted) in ([1] if after > before else [0, 1])
    assert stored(warehouse) <= listed(warehouse)
    return status, after > before


def outcomes(warehouse_at, fault):
    seen = set()
    for moment in count():
        status, committed = interrupt(warehouse_at(moment), moment, fault)
        if status == 0:
            assert committed
            return seen
        assert status in (-signal.SIGKILL, 3, writers.FAULT_SURVIVED)
        seen.add((status, committed))


def test_kill_at_any_file_operation(tmp_path, no_grace):
    seen = outcomes(lambda moment: Warehouse(str(tmp_path / str(moment))), "kill")
    assert seen == {(-signal.SIGKILL, False), (-signal.SIGKILL, True)}


def test_kill_at_any_request(bucket, monkeypatch):
    monkeypatch.setattr(lease, "EXPIRY_SECONDS", -1)
    advance(bucket)
    assert outcomes(lambda moment: bucket, "kill") == {(-signal.SIGKILL, False), (-signal.SIGKILL, True)}


def test_full_disk_at_any_file_operation_is_a_message(folder, no_grace):
    advance(folder)
    seen = outcomes(lambda moment: folder, "full")
    assert (3, False) in seen
    assert seen <= {(3, False), (3, True), (writers.FAULT_SURVIVED, True)}


@pytest.mark.parametrize("limit", [0, 100, 10_000])
def test_write_cut_short(folder, limit):
    advance(folder)
    folder.append("events", [{"text": "kept"}])
    assert exit_status(start(writers.commit_within_file_size, folder.location, limit)) == 3
    assert (whole_number(folder), folder.snapshot().state, notes(folder)) == (1, {"number": 1}, ["kept"])
    advance(folder)
    assert stored(folder) == listed(folder)

"""--fail-on, and acknowledging from the command line."""

import pytest

from tests import ROOT
from tests.commands import call
from tests.ingested import Ingested, write_files
from tests.nightly.logs import OUT_OF_MEMORY, process


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    logs = {f"{name}/train.log": process(name, 0, 0, 2500, OUT_OF_MEMORY) for name in ("big", "small")}
    return Ingested(tmp_path_factory.mktemp("gates"), logs).warehouse.location


@pytest.mark.parametrize("wrong", [("--run", "medium"), ("--toolkit", "marian"), ("--kind", "unheard_of")])
def test_a_gate_that_checks_nothing_fails(warehouse, wrong):
    assert call("findings", "-w", warehouse, *wrong).status == 0
    assert call("findings", "-w", warehouse, *wrong, "--fail-on", "critical").status == 2


def test_a_gate_passes_when_the_runs_have_no_such_finding(warehouse):
    for unmet in [("--kind", "divergence"), ("--since", "2999-01-01")]:
        assert call("findings", "-w", warehouse, *unmet, "--fail-on", "info").status == 0


def test_a_gate_on_a_folder_without_logs_fails(tmp_path):
    status, _, said = call("scan", tmp_path, "--fail-on", "critical")
    assert status == 3 and "checked nothing" in said


def test_gate_takes_no_part_of_a_name_for_a_run(warehouse):
    for part in ("bi", "mall"):
        status, _, said = call("gate", part, "--finished", "-w", warehouse)
        assert status == 2 and "only part of a run's name" in said


def test_gate_fails_a_diverged_run_and_reads_a_runs_own_folder_as_it_is_now(tmp_path, monkeypatch):
    log = (ROOT / "examples" / "marian-11" / "train.log").read_text()
    diverged = (ROOT / "examples" / "marian-54" / "train.log").read_text()
    archive = Ingested(tmp_path, {"new/train.log": log[: log.index("Up. 500 ")], "nan/train.log": diverged})
    outcome = call("gate", "nan", "--finished", "-w", archive.warehouse.location)
    assert outcome.status == 1 and "its status is finished, at step 2,300, and it diverged" in outcome.out
    write_files(archive.logs, {"new/train.log": log})
    gate = ("gate", "new", "--finished", "--at-most", "ce-mean-words=1.2", "--at-least", "eval_bleu=50")
    monkeypatch.chdir(archive.logs)
    assert call(*gate, "-w", archive.warehouse.location).status == 0
    (tmp_path / "new").mkdir()
    monkeypatch.chdir(tmp_path)
    assert call(*gate, "-w", archive.warehouse.location).out.count("FAIL") == 3


def test_a_gate_passes_over_acknowledged_findings(warehouse):
    def gate(*filters):
        return call("findings", "-w", warehouse, *filters, "--fail-on", "critical").status

    big, _ = call("findings", "-w", warehouse, "--format", "json").json()
    for wrong in [(), (big["finding_id"], "nonsense"), ("",), ("--run", "medium")]:
        assert call("acknowledge", "-w", warehouse, *wrong).status == 2
    assert gate("--run", "big") == 1
    assert call("acknowledge", "-w", warehouse, big["finding_id"][:8], "--note", "Known").status == 0
    assert (gate("--run", "big"), gate()) == (0, 1)
    listed = call("findings", "-w", warehouse, "--format", "json").json()
    assert [(row["acknowledged"], row["note"]) for row in listed] == [(True, "Known"), (False, None)]
    assert f"[{big['finding_id'][:8]}, acknowledged]" in call("findings", "-w", warehouse).out
    assert call("acknowledge", "-w", warehouse, "--kind", "crash", "--withdraw").status == 0
    assert gate("--run", "big") == 1

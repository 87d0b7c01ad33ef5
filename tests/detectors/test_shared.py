"""Accuracy on the planted runs and public logs. With `pytest -s`, prints the figures that docs/findings.md reports."""

import csv
import runpy
from collections import Counter

import pytest

from tests.detectors.given import rows
from tests.detectors.injected import FAULTS, inject
from tests.ingested import public_archive

# The kinds that answer a label of EVENTS.tsv, by a word in the label.
FAULT_KINDS = {
    "interleaved": {"concurrent_writers"},
    "crash": {"crash"},
    "throughput": {"slowdown"},
    "overfit": {"overfitting", "useless_model"},
    "divergence": {"divergence"},
    "learning": {"not_learning"},
    "loss spike": {"loss_spike"},
    "loss jump": {"loss_shift", "periodic_loss"},
    "loss-jump": {"loss_shift", "loss_spike"},
    "loss drop": {"loss_shift"},
    "stall": {"stall"},
    "config change": {"ignored_setting"},
}
HARMLESS = ("artefact", "batch change across files", "batch-change", "restart", "foreign error", "loss-spike")
HEALTHY = ("healthy", "noisy", "noisy loss", "planned batch ramp")
CURVE_KINDS = {"loss_shift", "loss_spike", "periodic_loss", "divergence", "not_learning", "slowdown", "stall"}
RUN_AT = """
select run_id from (
    select run_id, path, line from steps union all select run_id, path, line from events
    union all select run_id, path, line from attempts
) where path = $path order by abs(line - $line) limit 1
"""


@pytest.fixture(scope="module")
def connection(shared, tmp_path_factory):
    return public_archive(shared, tmp_path_factory).connection


@pytest.fixture(scope="module")
def findings(connection):
    return rows(connection, "from findings order by step")


@pytest.fixture(scope="module")
def labels(shared, connection, findings):
    with (shared / "logs" / "EVENTS.tsv").open() as file:
        labels = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    for label in labels:
        place = {"path": str(shared / "logs" / label["file"]), "line": int(label["line"] or 10**9)}
        (label["run_id"],) = connection.execute(RUN_AT, place).fetchone() or (None,)
        label["findings"] = [finding for finding in findings if finding["run_id"] == label["run_id"]]
    return [label for label in labels if label["run_id"]]


def warnings_in(findings, part, kind=None):
    return [f for f in findings if part in f["path"] and f["severity"] != "info" and kind in (None, f["kind"])]


def test_planted_faults(shared, findings):
    scores = runpy.run_path(str(shared / "score.py"))["score"](shared / "planted" / "TRUTH.tsv", findings)
    print(scores)
    assert min(scores["shift_f1"], scores["cause_accuracy"], scores["overall_f1"]) >= 0.95
    assert scores["healthy_warned"] == 0


@pytest.mark.parametrize(
    ("run", "switches", "sizes"),
    [("onmttf-12", [438, 2122, 2287, 3965], "640 -> 64"), ("onmttf-25", [1175, 1274, 1778, 1877], "96 -> 2")],
)
def test_the_founding_case(connection, findings, run, switches, sizes):
    (shift,) = warnings_in(findings, f"/{run}/", "loss_shift")
    assert (shift["steps"], shift["metric"], shift["likely_cause"]) == (switches, "validation_loss", "batch")
    assert f"batch_size goes {sizes}" in shift["summary"]
    (listed,) = rows(connection, f"from loss_shifts_at_batch_changes where finding_id = '{shift['finding_id']}'")
    assert f"train.batch_size {sizes}" in listed["batch_change"]


def test_a_jump_at_a_batch_change_that_new_data_explains(findings):
    (shift,) = warnings_in(findings, "train_bt_encs_biclean.13.log", "loss_shift")
    assert shift["steps"][:2] == pytest.approx([808000, 879500], abs=500)
    assert {"batch", "data"} <= set(shift["aligned_with"])
    assert shift["likely_cause"] == "data"
    assert "training data changed" in shift["summary"]


def test_a_jump_at_every_epoch_is_one_finding(findings):
    (jumps,) = warnings_in(findings, "en-nl/prod/student/train.log")
    assert (jumps["kind"], len(jumps["steps"]), jumps["aligned_with"]) == ("periodic_loss", 12, ["batch", "epoch"])


def test_labelled_faults_are_found(labels):
    faults = [(label, kinds) for label in labels for word, kinds in FAULT_KINDS.items() if word in label["event"]]
    missed = [label for label, kinds in faults if not kinds & {finding["kind"] for finding in label["findings"]}]
    print(f"Found {len(faults) - len(missed)} of {len(faults)}; missed", [(m["file"], m["step"]) for m in missed])
    assert len(missed) <= 0.1 * len(faults)


def test_runs_labelled_healthy_raise_no_warning(labels):
    healthy = [label for label in labels if label["event"] in HEALTHY]
    print(len({label["run_id"] for label in healthy}), "healthy runs")
    assert healthy
    # The run labelled "noisy loss" swings by 77% with each epoch, which deserves its warning.
    warned = [(label["event"], f["kind"]) for label in healthy for f in warnings_in(label["findings"], "")]
    assert [pair for pair in warned if pair[1] != "config"] == [("noisy loss", "periodic_loss")]


def test_harmless_events_raise_no_warning_where_they_happen(labels):
    harmless = [label for label in labels if label["event"] in HARMLESS and label["step"].isdigit()]
    print(len(harmless), "harmless events")
    assert harmless
    for label in harmless:
        # One restart is a fine-tune on other data, whose validation loss does jump from its parent's.
        warned = [f for f in warnings_in(label["findings"], "") if "branches from its parent" not in f["summary"]]
        steps = [step for f in warned if f["kind"] in CURVE_KINDS for step in f["steps"]]
        assert int(label["step"]) not in [pytest.approx(step, rel=0.02) for step in steps], label


def test_faults_injected_into_healthy_public_runs(connection, labels):
    long_runs = {
        run["run_id"] for run in rows(connection, "select run_id from steps group by 1 having count(*) >= 100")
    }
    healthy = {label["run_id"] for label in labels if label["event"] == "healthy"} & long_runs
    tried, right = Counter(), Counter()
    for copy in inject(connection, sorted(healthy)):
        fault = FAULTS[copy["fault"]]
        found = [f for f in copy["warnings"] if f["kind"] in fault.kinds and fault.cause in (None, f["likely_cause"])]
        tried[copy["fault"]] += 1
        right[copy["fault"]] += len(found) == len(copy["warnings"]) == min(len(fault.kinds), 1)
    print({fault: f"{right[fault]} of {tried[fault]}" for fault in FAULTS})
    assert right.total() >= 0.88 * tried.total() > 0

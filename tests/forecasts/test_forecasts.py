from datetime import timedelta

import pytest
from pytest import approx

from losswatch.config import load_config
from losswatch.pipeline.forecasts import no_rows
from losswatch.pipeline.forgetting import forget
from tests.commands import call
from tests.forecasts.logs import NOW, falling, finished, log
from tests.ingested import Ingested, rows
from tests.synthetic import Spec, generate

PLANNED = {"after_batches": 40_000}
STALLED = [*falling(2, 8), 2.3, 2.31, 2.32]
FILES = {
    **{f"done-{n}/train.log": finished(falling(2 + n / 20, 40), **PLANNED) for n in range(8)},
    "loser/train.log": log(falling(2.33, 10), **PLANNED),
    "winner/train.log": log(falling(1.9, 10), **PLANNED),
    "young/train.log": log(falling(2.4, 2), **PLANNED),
    "longer/train.log": log(falling(2.01, 20), after_batches=200_000),
    "crashed/train.log": log(falling(2.31, 10), ending="Error: CUDA error 2 'out of memory'", **PLANNED),
    "alone/train.log": log(falling(2, 10), data="b", bleu=40, **PLANNED),
    "short/train.log": log(falling(2, 4), data="c", **PLANNED),
    "endless/train.log": log(falling(2, 10), data="d"),
    "stalled/train.log": log(STALLED, data="e", early_stopping=5),
    "gaining/train.log": log(falling(2, 11), data="f", early_stopping=5),
    "prod/train.log": finished(falling(2, 40), data="g", bleu=40, **PLANNED),
    "better/train.log": finished(falling(1, 40), data="g", bleu=50, **PLANNED),
    "candidate/train.log": log(falling(3, 20), data="g", bleu=40, **PLANNED),
    "between/train.log": log(falling(1.8, 20), data="g", bleu=41, **PLANNED),
    **{f"wild-{n}/train.log": finished([1e5, 9e4, 8e4, 10.0**-n, 1e-300], data="h", seed=n) for n in (1, 100, 200)},
    "wild/train.log": log([1e5, 1, 1e-300], data="h", after_batches=0, early_stopping=2**62),
    "far/train.log": log(falling(2, 12), data="i", after_batches=2**63 - 1),
    "other/train.log": generate(Spec("opennmt-py-2", lines=100, ending="out_of_memory")).text,
}
CONFIG = "baselines: [prod, nowhere]\ndetectors: [own]"


@pytest.fixture(scope="module")
def team(tmp_path_factory):
    folder = tmp_path_factory.mktemp("team")
    (folder / "own").mkdir()
    (folder / "own" / "promising.sql").write_text("select run_id, basis as summary from forecasts where value > 28")
    (folder / "losswatch.yaml").write_text(CONFIG)
    config = load_config(folder / "losswatch.yaml")
    archive = Ingested(folder, FILES, modified=NOW, now=NOW, config=config)
    return archive


def forecast(team, run, columns, metric="loss"):
    return team.under(run, columns, f"(from forecasts where metric = '{metric}')")


def test_a_forecast_is_learned_from_finished_peers(team):
    for run, floor in (("loser", 2.33), ("crashed", 2.31)):
        ((value, low, high, basis, peers),) = forecast(team, run, "value, low, high, basis, peers")
        truth = falling(floor, 40)[-1]
        assert (value, basis, peers) == (approx(truth, rel=0.005), "peers", 8)
        assert low < truth < high < 1.02 * low


def test_a_curve_is_extrapolated_without_peers_of_its_length(team):
    ((value, low, high, so_far, basis),) = forecast(team, "alone", "value, low, high, best_so_far, basis")
    truth = falling(2, 40)[-1]
    assert basis == "curve" and low < truth < high < so_far
    assert abs(value - truth) < (so_far - truth) / 2
    assert forecast(team, "longer", "basis") == [("curve",)]


def test_the_runs_own_metric_has_a_row_beside_the_loss(team):
    ((value, low, high, so_far),) = forecast(team, "alone", "value, low, high, best_so_far", "bleu-detok")
    assert so_far <= low < 40 - 5 * falling(2, 40)[-1] < high and low < value < high
    (loss,), (perplexity,) = forecast(team, "other", "exp(value)"), forecast(team, "other", "value", "perplexity")
    assert loss == approx(perplexity)


def test_finished_runs_and_thin_evidence_get_none(team):
    assert [forecast(team, run, "value") for run in ("done-0", "young", "short")] == [[], [], []]


def test_extreme_numbers_give_finite_forecasts(team):
    assert forecast(team, "wild", "basis") + forecast(team, "far", "basis") == [("peers",), ("curve",)]
    assert team.rows("from forecasts where not (low <= value and value <= high and isfinite(high))") == []


def test_the_end_and_the_time_to_it(team):
    ends = "end_step, hours_left, gpu_hours_left, ends_at"
    in_50_minutes = NOW.replace(tzinfo=None) + timedelta(minutes=50)
    assert forecast(team, "loser", ends) == [(40_000, approx(5 / 6), approx(5 / 3), in_50_minutes)]
    assert forecast(team, "crashed", "end_step, ends_at") == [(40_000, None)]
    assert forecast(team, "endless", ends) == [(None,) * 4]


def test_early_stopping_is_expected_later_while_a_run_gains(team):
    assert forecast(team, "stalled", "end_step, value = best_so_far") == [(13_000, True)]
    ((end,),) = forecast(team, "gaining", "end_step")
    assert end > 1.5 * 16_000
    left = call("sql", "time_left", "-w", team.warehouse.location, "--format", "json").json()
    (row,) = [row for row in left if row["name"] == "gaining"]
    assert (row["end_step"], row["hours_to_early_stop"]) == (end, approx(5 * 100 / 3600))
    assert row["ends_at"] is None, "By the real clock it lies in the past"


def test_behind_is_info_in_a_sweep_and_a_warning_against_a_baseline(team):
    found = "select name, severity, summary from findings inner join runs using (run_id) where kind = 'behind'"
    said = {name: (severity, summary) for name, severity, summary in team.rows(found)}
    assert {name: said[name][0] for name in said} == {"loser": "info", "between": "info", "candidate": "warning"}
    assert (
        "the best finished run of its task, done-0, has 2.05. Stopping it would save about 1.67 GPU-h"
        in said["loser"][1]
    )
    assert "the baseline, prod, has 29.8" in said["candidate"][1]


def test_explain_and_summary_tell_the_forecast(team):
    explained = " ".join(call("explain", "crashed", "-w", team.warehouse.location).out.split())
    assert "If resumed, it should reach a loss of 2.35" in explained and "going by 8 finished runs" in explained
    assert ", heading for " in call("summary", "-w", team.warehouse.location).out


def test_a_baseline_that_is_no_run_is_named(team):
    assert [trouble.path for trouble in team.result.troubles if "no run has" in trouble.reason] == ["nowhere"]


def test_a_users_detector_can_read_the_forecasts(team):
    assert team.under("alone", "summary", "(from findings where kind = 'promising')") == [("curve",)]


def test_the_inputs_without_rows_have_the_stored_columns(team):
    for table in ("outlooks", "score_curves"):
        snapshot = team.result.snapshot
        stored = team.connection.read_parquet(snapshot.local_paths(snapshot.parts(f"detect_{table}")))
        assert stored.columns == team.connection.sql(no_rows(table)).columns


def test_nights_give_the_forecasts_of_one_ingest_and_forget_takes_a_runs_away(team, tmp_path):
    def forecasts(archive):
        return archive.rows(
            "select name, forecasts.* exclude (run_id) from forecasts join runs using (run_id) order by all"
        )

    halves = {name: text[: len(text) // 2] for name, text in FILES.items()}
    nights = Ingested(tmp_path, halves, modified=NOW, now=NOW)
    nights.night(FILES, NOW, now=NOW)
    assert forecasts(nights) == forecasts(team)
    forget(nights.warehouse, ["done-0", "alone"])
    assert rows(nights.warehouse.location, "select max(peers), count(*) from forecasts") == [
        (7, len(forecasts(team)) - 2)
    ]


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        ("prod --finished --at-least BLEU=29.7 --at-most loss=2.05", 0, "its best bleu-detok is 29.756"),
        ("prod --finished --at-least bleu=30", 1, "FAIL  prod: bleu at least 30"),
        ("prod --at-most perplexity=7.8", 0, "its best perplexity is 7.758"),
        ("loser --finished", 1, "its status is running, at step 10,000"),
        ("done-1 --at-least bleu=1", 1, "done-1 has no bleu, only loss"),
        ("better --no-worse-than prod", 0, "is 44.756, against 29.756"),
        ("done-1 --no-worse-than done-0", 1, "is 2.0988, against 2.0488"),
        ("done-1 --no-worse-than done-0 --margin 0.05", 0, "by more than 0.05"),
        ("candidate --no-worse-than prod --metric loss", 1, "its best loss is 3.0952"),
        ("prod --no-worse-than done-0", 2, "do not compare"),
        ("prod --no-worse-than prod", 2, "the run itself"),
        ("prod --no-worse-than done-0 --metric chrf", 2, "The baseline done-0 has no chrf"),
        ("prod", 2, "State a condition"),
        ("prod --finished --margin 1", 2, "belong to --no-worse-than"),
        ("prod --at-least bleu>=30", 2, "such as bleu=30"),
        ("prod --at-most loss=nan", 2, "such as loss=1.8"),
        ("nothing --finished", 2, "no run in"),
    ],
)
def test_gate(team, arguments, status, said):
    outcome = call("gate", *arguments.split(), "-w", team.warehouse.location)
    assert outcome.status == status and said in outcome.out + outcome.err, outcome


def test_gate_reads_logs_without_a_warehouse(team, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    outcome = call("gate", team.logs / "better", "--no-worse-than", team.logs / "prod", "--format", "json")
    assert [verdict["met"] for verdict in outcome.json()] == [True]
    assert call("gate", tmp_path, "--finished").status == 3

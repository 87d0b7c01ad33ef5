"""The ready-made queries and the views behind them, on given rows."""

from datetime import datetime

import pytest
from hypothesis import given as for_any
from hypothesis import settings
from hypothesis import strategies as st
from pytest import approx

from losswatch.analysis.queries import queries
from losswatch.errors import UsageError
from tests.analysis.given import Given


@pytest.fixture
def given():
    return Given()


def test_every_query_asks_a_question_and_runs_on_empty_tables(given):
    assert len(queries()) >= 12
    for query in queries().values():
        assert "?" in query.description
        assert given.connection.execute(query.sql()).fetchall() == []


@pytest.mark.parametrize("values", [{"line": 3}, {"lines": "many"}, {"lines": 0}, {"lines": "2.5"}, {"lines": "nan"}])
def test_a_wrong_parameter_is_refused(values):
    with pytest.raises(UsageError, match="lines"):
        queries()["batch_changes"].sql(values)


@settings(max_examples=20)
@for_any(st.text("'\";-$\\%_\n run{}", min_size=1))
def test_a_parameter_stays_text(name):
    given = Given().run(f"x{name}").run("0")
    given.add("changes", f"x{name}", origin="config").add("changes", "0", origin="config")
    assert given.ask("attempt_changes", "name", run=f"x{name}") == [(f"x{name}",)]


def test_batch_changes_keep_to_the_surviving_lines_between_changes(given):
    given.run("a", attempt={"nominal_batch": 400}).add("attempts", "a", attempt=2, first_step=1100, nominal_batch=100)
    given.steps("a", 10, loss=lambda step: 2.0 if step > 500 else 9.0, tokens_per_update=380.0)
    given.steps("a", 2, start=1000, loss=50.0, superseded=True)
    given.steps("a", 9, start=1000, attempt=2, loss=lambda step: 3.0 if step <= 1300 else 1.5, tokens_per_update=95.0)
    given.scores("a", "loss", {500: 4, 1000: 2, 1100: 77}).scores("a", "loss", {1200: 2.2}, attempt=2)
    given.add(
        "changes",
        "a",
        {"step": 1000, "what": "restart", "key": "attempt", "before": "1", "after": "2"},
        {"step": 1000, "what": "batch", "key": "mini-batch", "before": "400", "after": "100"},
        {"step": 1300, "what": "batch", "key": "tokens_per_update", "before": "95", "after": "96"},
        attempt=2,
    )
    given.add("findings", "a", kind="loss_shift", severity="warning", step=200, steps=[200, 1000])
    columns = "step change nominal_before nominal_after tokens_after loss_before loss_after valid_loss_percent finding"
    assert given.ask("batch_changes", columns) == [
        (1000, "mini-batch 400 -> 100", 400, 100, 95, 2, 3, 10, "loss_shift"),
        (1300, "tokens_per_update 95 -> 96", None, None, 96, 3, 1.5, None, None),
    ]
    assert given.ask("batch_changes", "loss_before", lines=10)[0] == (5.5,)


def test_batch_changes_take_their_figures_and_their_outcome_from_the_finding(given):
    for name in ("rose", "nan", "switched", "waves"):
        given.run(name).steps(name, 20, loss=lambda step, name=name: "nan" if name == "nan" and step > 1000 else 2.0)
        given.add("changes", name, step=1000, what="batch", key="tokens_per_update", before="400", after="100")
    given.add("changes", "switched", step=1500, what="batch", key="tokens_per_update", before="100", after="400")
    shift = {"kind": "loss_shift", "step": 1000, "metric": "loss", "direction": "up", "before": 2.0, "after": 2.1}
    given.add("findings", "rose", **shift, finding_id="1")
    given.add("findings", "switched", **shift, finding_id="2", steps=[1000, 1500], likely_cause="batch")
    given.add("findings", "waves", **shift | {"kind": "periodic_loss"}, finding_id="4")
    given.add("findings", "nan", kind="divergence", step=1100, finding_id="3")
    found = given.ask("batch_changes", "name finding outcome loss_percent")
    assert found[0][:3] == ("nan", "divergence", "harmed")
    assert found[1:] == [
        ("rose", "loss_shift", "harmed", 5),
        ("switched", "loss_shift", "harmed", 5),
        ("switched", "loss_shift", "helped", 0),
        ("waves", "periodic_loss", "swings", 5),
    ]


def test_the_best_checkpoint_is_a_file_that_was_not_overwritten(given):
    saves = {
        "kept": {"m.npz.best-bleu.npz": [100, 199], "m.npz.best-loss.npz": [200], "m.npz": [200, 300]},
        "overwritten": {"m.npz": [200, 300]},
        "numbered": {"m_step_200.pt": [200], "m_step_300.pt": [300]},
    }
    for name, files in saves.items():
        given.run(name, best_metric="bleu").scores(name, "bleu", {100: 20, 200: 30, 300: "nan"})
        given.add("events", name, *({"detail": f, "step": s} for f, steps in files.items() for s in steps), kind="save")
    assert given.ask("best_checkpoints", "name best_step checkpoint checkpoint_step") == [
        ("kept", 200, "m.npz.best-bleu.npz", 200),
        ("numbered", 200, "m_step_200.pt", 200),
        ("overwritten", 200, "m.npz", 300),
    ]


def test_hours_after_best(given):
    given.run("late", attempt={"devices": 4}, best_step=700, hours=10.0).steps("late", 10, seconds=3600.0)
    given.run("timely", best_step=200, hours=2.0).steps("timely", 2, seconds=3600.0)
    rows = given.ask("hours_after_best", "name hours_after_best percent_of_run device_hours_after_best")
    assert rows == [("late", 3, 30, 12), ("timely", 0, 0, 0)]


def test_throughput_leaves_out_pauses(given):
    for name, devices, rate in [("a", 1, 1000.0), ("b", 4, 3000.0)]:
        given.run(name, {"devices": devices, "sync_mode": "synchronous", "nominal_batch": 400, "batch_unit": "tokens"})
        given.steps(name, 2, tgt_tok_s=rate, tokens_per_update=300.0)
        given.steps(name, 3, start=200, tgt_tok_s=1.0, pause="validation")
    assert given.ask("throughput_by_devices", "devices tgt_tok_s_per_device") == [(1, 1000), (4, 750)]
    assert given.ask("nominal_against_measured", "measured_batch percent_filled", run="b") == [(300, 75)]


def test_crash_causes_group_messages_that_differ_in_details(given):
    endings = [
        ("error", "Error: File 'a.txt' does not exist"),
        ("error", "Error: File 'b.txt' does not exist"),
        ("signal", "a.sh: line 2: 77 Killed marian -c a"),
        ("signal", "other.sh: line 28:  1234 Killed th train.lua"),
        ("error", "Error: Segmentation fault"),
        ("finished", "Training finished"),
    ]
    for number, (kind, text) in enumerate(endings):
        given.run(f"r{number}", attempt={"ended_by": kind, "end_text": text})
    assert given.ask("crash_causes", "ended_by attempts") == [("error", 2), ("signal", 2), ("error", 1)]


def test_settings_against_divergence_and_scores(given):
    for number, precision in enumerate(["fp16"] * 3 + ["fp32"] * 4):
        name = f"r{number}"
        given.run(name, {"precision": precision, "width": 512}, best_metric="bleu", best_value=float(number))
        given.connection.execute("update runs set best_step = 900")
        given.scores(name, "bleu", {900: number, 1100: 99})
    for name in ["r0", "r1"]:
        given.add("findings", name, kind="divergence", severity="critical")
    assert given.ask("divergence_by_setting", "setting value diverged percent percent_otherwise") == [
        ("precision", "fp16", 2, 66.7, 0)
    ]
    assert given.ask("scores_by_setting", "value median_score best_run", setting="precision") == [
        ("fp32", 4.5, "r6"),
        ("fp16", 1, "r2"),
    ]
    assert given.ask("common_findings", "kind runs") == [("divergence", 2)]


def test_scores_at_step_leave_out_runs_that_fell_short(given):
    for name, last_step, loss in [("short", 900, 1), ("worse", 2000, 3), ("better", 2000, 2), ("nan", 2000, "nan")]:
        given.run(name, last_step=last_step).scores(name, "loss", {400: 9, 800: loss, 1200: 0})
    assert given.ask("scores_at_step", "name scored_step") == [("better", 800), ("worse", 800), ("nan", 800)]


def test_wall_time_adds_up(given):
    given.run("a", attempt={"seconds": 3600.0, "startup_seconds": 100.0})
    extra = {100: ("start", 80), 500: ("validation", 720), 800: ("save", 360)}
    given.steps(
        "a",
        18,
        pause=lambda step: extra.get(step, (None,))[0],
        seconds=lambda step: 100.0 + extra.get(step, (None, 0))[1],
        superseded=lambda step: step > 1600,
    )
    shares = "training_percent startup_percent validation_percent saving_percent other_percent"
    assert given.ask("time_split", shares) == [(50, 5, 20, 10, 15)]
    assert given.ask("repeated_work", "from_step to_step hours") == [(1600, 1800, approx(200 / 3600))]


def test_time_is_not_split_when_every_window_has_a_pause(given):
    given.run("a", attempt={"seconds": 3600.0}).steps("a", 4, pause="validation", seconds=900.0)
    assert given.ask("wall_time", "training_hours validation_hours other_hours") == [(None, None, 1)]


def test_time_left_to_a_step_an_epoch_and_early_stopping(given):
    now = datetime(2124, 1, 1)
    given.run(
        "a",
        {"early_stopping": 5, "valid_every": 100},
        status="running",
        last_step=400,
        planned_steps=2400,
        ended_at=now,
    )
    given.run("b", status="killed", last_step=400).add("config", "b", key="after", value="3e")
    given.run("done", status="finished", last_step=400, planned_steps=2400)
    for name in ["a", "b", "done"]:
        given.steps(name, 4, seconds=360.0, sentences_per_update=10.0, epoch=1.0)
    given.scores("a", "loss", {400: 2}, stalled=3).add("events", "b", kind="epoch", number=8000)
    assert given.ask("time_left", "name end_step hours_left ends_at hours_to_early_stop") == [
        ("a", 2400, approx(2), datetime(2124, 1, 1, 2), approx(0.2)),
        ("b", 2400, approx(2), None, None),
    ]


def test_each_route_to_an_epoch(given):
    given.run("count", last_step=1000).steps("count", 10, sentences_per_update=50.0)
    given.add("events", "count", kind="epoch", number=20_000)
    given.run("numbers", last_step=1000).steps("numbers", 200, every=5, epoch=lambda step: (step - 1) // 300 + 1.0)
    given.run("logical", last_step=1000).steps("logical", 10, epoch=lambda step: step / 100)
    given.add("config", "logical", key="logical-epoch", value='["1Mt", 0]')
    given.run("passes", last_step=1000).run("read ahead", last_step=1000)
    passes = [{"step": step, "number": number} for step, number in [(0, 1), (0, 2), (0, 3), (100, 4), (600, 6)]]
    given.add("events", "passes", *passes, kind="corpus_pass", detail="a")
    given.add("events", "read ahead", *passes[:4], kind="corpus_pass", detail="a")
    given.run("single", attempt={"last_step": 170, "ended_by": "finished"}, last_step=170)
    given.add("config", "single", key="train.single_pass", value="true")
    assert given.ask("steps_per_epoch", "name steps_per_epoch epochs_done") == [
        ("count", 400, 2.5),
        ("numbers", 300, approx(3.33, abs=0.02)),
        ("passes", 250, 4),
        ("single", 170, 1),
    ]


def test_epochs_from_a_given_corpus_count_each_attempt_at_its_own_size(given):
    given.run("a", last_step=2000).add("attempts", "a", attempt=2)
    given.steps("a", 10, tokens_per_update=400.0).steps("a", 10, start=1000, attempt=2, tokens_per_update=100.0)
    assert given.ask("steps_per_epoch", "steps_per_epoch epochs_done", corpus_tokens=100_000) == [(1000, 5)]
    assert given.ask("steps_per_epoch", "name", corpus_sentences=5000) == []


def test_tokens_seen_skip_what_was_thrown_away_and_bridge_a_resume(given):
    given.run("a", first_step=100, last_step=300)
    given.steps("a", 3, tokens_per_update=10.0, seconds=3600.0, superseded=lambda step: step > 250)
    given.steps("a", 1, start=200, attempt=2, updates=None, seconds=3600.0)
    assert given.ask("loss_curves", "step tokens_seen hours") == [(100, 1000, 1), (200, 2000, 2), (300, 3000, 4)]
    assert given.ask("loss_curves", "step", points=2) == [(200,), (300,)]


def test_unread_files(given):
    given.connection.execute("""insert into files (path, status, unread_progress_lines) values
        ('a', 'parsed', 0), ('b', 'skipped', 0), ('c', 'parsed', 2), ('d', 'failed', 0)""")
    assert given.ask("unread_files", "path") == [("d",), ("c",), ("b",)]


def test_a_save_from_after_a_divergence_is_no_best_checkpoint(given):
    for name, files in {"lost": {"m.npz": 300}, "saved": {"m_step_50.pt": 50, "m_step_210.pt": 210}}.items():
        given.run(name, best_metric="bleu").scores(name, "bleu", {200: 30, 300: 0})
        given.add("events", name, *({"detail": file, "step": step} for file, step in files.items()), kind="save")
        given.add("findings", name, kind="divergence", severity="critical", step=210)
    assert given.ask("best_checkpoints", "name checkpoint") == [("lost", None), ("saved", "m_step_50.pt")]


def test_a_useless_model_has_no_best_checkpoint(given):
    given.run("useless", best_metric="bleu").scores("useless", "bleu", {100: 0.1})
    given.add("events", "useless", kind="save", detail="m_step_100.pt", step=100)
    given.add("findings", "useless", kind="useless_model", severity="critical")
    assert given.ask("best_checkpoints", "best_step checkpoint") == [(100, None)]

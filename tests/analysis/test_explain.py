"""`losswatch explain`."""

import math
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from hypothesis import given as for_any
from hypothesis import strategies as st
from pytest import approx

from losswatch.analysis.story import story
from losswatch.terminal.history import history
from losswatch.terminal.plots import bars
from losswatch.terminal.story import print_story
from tests.analysis.given import Given
from tests.synthetic import Spec, generate


def test_the_forum_question(cli, tmp_path):
    lines = ["[2021-03-01 10:00:00,000 INFO] Start training loop and validate every 10000 steps..."]
    for number in range(1, 6):
        stamp = datetime(2021, 3, 1, 10) + timedelta(seconds=2233 * number)
        lines.append(
            f"[{stamp},000 INFO] Step {number}000/100000; acc:  41.20; ppl: 25.10; xent: 3.22; lr: 0.00020; "
            f"9000/10052 tok/s; {2233 * number:6} sec"
        )
    (tmp_path / "train.log").write_text("\n".join(lines) + "\n")
    (tmp_path / "config.yml").write_text(
        "save_model: run\nbatch_type: tokens\nbatch_size: 4096\naccum_count: [8]\nworld_size: 1\ngpu_ranks: [0]\n"
        "report_every: 1000\ntrain_steps: 100000\nvalid_steps: 10000\n"
    )
    status, out, err = cli("explain", tmp_path / "train.log", "--corpus-tokens", 224_460_000)
    assert (status, err) == (0, "")
    for sentence in [
        "1,000 steps in 2,233 s at 10,052 target tok/s is 22,446 tokens a step",
        "4,096 tokens x 8 accumulated x 1 device = 32,768 tokens",
        "9,000 source tok/s, 10,052 target tok/s",
        "an epoch is about 10,000 steps, and 0.5 are done",
        "95,000 steps, or 58.9 h",
    ]:
        assert sentence in out


def test_the_story_as_data(cli):
    (run,) = cli("explain", "marian-94", "--format", "json").json()
    assert (run["status"], run["last_step"], run["end_step"]) == ("killed", 1930, 2200)
    assert run["steps_per_epoch"] == approx(40_000 / run["sentences_per_update"], rel=0.02)
    parts = ["startup", "training", "validation", "saving", "other"]
    assert sum(run[f"{part}_hours"] for part in parts) == approx(run["hours"])
    assert cli("explain", run["run_id"][:9], "--format", "json").json() == [run]


def test_history_is_in_order(cli):
    out = cli("explain", "marian-07").out
    places = [out.index(text) for text in ["attempt 1 ", "1,500  attempt 2", "mini-batch 43 -> 11", "Best checkpoint"]]
    assert places == sorted(places)


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["marian-0"], 2, "\n  marian-03\n  marian-07"),
        (["marain-07"], 2, "Did you mean marian-07?"),
        ([" "], 2, "RUN is empty"),
        (["marian-07", "-w", "nowhere"], 2, "there is no warehouse"),
        (["examples/marian-07/config.yml", "-w", "nowhere"], 3, "holds no training run"),
    ],
)
def test_a_run_that_cannot_be_told(cli, arguments, status, words):
    outcome = cli("explain", *arguments)
    assert (outcome.status, outcome.out) == (status, "")
    assert words in outcome.err


def test_a_log_of_two_runs(cli, tmp_path):
    log = tmp_path / "train.log"
    starts = {10: datetime(2023, 1, 1), 20: datetime(2023, 2, 1)}
    log.write_text("".join(generate(Spec(seed=n, lines=n, start=start)).text for n, start in starts.items()))
    assert [run["last_step"] for run in cli("explain", log, "--format", "json").json()] == [1000, 2000]
    assert [run["last_step"] for run in cli("explain", f"{log}#2", "--format", "json").json()] == [2000]
    assert not list(Path(tmp_path).glob("warehouse"))


def test_a_resume_that_names_no_step_is_still_a_resume():
    given = Given().run("a").add("attempts", "a", attempt=2, first_step=600)
    given.add("changes", "a", attempt=2, step=500, what="restart", key="attempt")
    assert [attempt["resumed_from"] for attempt in story(given.connection)["attempts"]] == [None, 500]


def test_a_run_of_which_nothing_is_known_keeps_its_text_harmless(capsys):
    given = Given().run("a\x1b[2J", attempt={"first_step": None}, status="crashed")
    print_story(story(given.connection), given.connection)
    out = capsys.readouterr().out
    assert out.startswith("a\\x1b[2J\n  marian, crashed before its first step")
    assert "None" not in out


@for_any(st.lists(st.floats(), min_size=1), st.integers(1, 5))
def test_a_larger_value_never_has_a_shorter_bar(values, rows):
    finite = [value for value in values if math.isfinite(value)] or [0]
    columns = list(zip(*bars(values, min(finite), max(finite), rows), strict=True))
    heights = [
        sum(map(" ▁▂▃▄▅▆▇█".index, column))
        for value, column in sorted(pair for pair in zip(values, columns, strict=True) if math.isfinite(pair[0]))
    ]
    assert heights == sorted(heights)
    assert all(heights)
    assert [column[-1] == "x" for column in columns] == [not math.isfinite(value) for value in values]


def test_plain_resumes_in_a_row_are_told_as_one():
    given = Given().run("a")
    for attempt in range(2, 10):
        steps = {"resumed_from": attempt * 100, "first_step": attempt * 100 + 10, "last_step": attempt * 100 + 100}
        ending = {5: "time_limit", 7: "error"}.get(attempt)
        given.add("attempts", "a", attempt=attempt, seconds=3600.0, ended_by=ending, **steps)
    entries = history(story(given.connection))
    assert [entry.label for entry in entries] == ["attempt 1", "attempts 2-6", "attempt 7", "attempt 8", "attempt 9"]
    assert entries[1].lines == [
        "Resumed 5 times with no change, and reached step 700 in 5.0 h. Of these, 1 hit the time limit."
    ]


def test_the_id_of_a_finding_or_of_its_incident_names_its_run(cli):
    (finding,) = cli("findings", "--kind", "divergence", "--format", "json").json()
    for key in ("finding_id", "incident_id"):
        assert cli("explain", finding[key][:8]).out.startswith("marian-54\n")

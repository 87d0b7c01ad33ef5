"""Logs as a person types them from a template: round numbers, even stamps and a header of a few lines."""

import re

import pytest

from tests.ingested import Ingested
from tests.models.test_runs import TIME_LIMIT, TRACEBACK

MARIAN_HEADER = "[2024-01-01 10:00:00] [marian] Marian v1.12.0 a\n[2024-01-01 10:00:00] [config] model: m.npz\n"
SAVE = "[2024-01-01 10:01:00,000 INFO] Saving checkpoint {}_step_500.pt\n"


def opennmt(ppl, seconds=10):
    return "".join(
        f"[2024-01-01 10:00:{seconds * n:02},000 INFO] Step {n}00/9000; acc: 40.0; ppl: {ppl}; lr: 0.00100; "
        f"4000/4000 tok/s; {10 * n} sec\n"
        for n in range(1, 6)
    )


def marian(costs):
    return MARIAN_HEADER + "".join(
        f"[2024-01-01 10:{n:02}:00] Ep. 1 : Up. {n}00 : Sen. {n}000 : Cost {cost} : Time 60.00s : 5000.00 words/s\n"
        for n, cost in enumerate(costs, 1)
    )


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    files = {
        "even/train.log": opennmt(20),
        "frozen/train.log": opennmt(21, seconds=0),
        "endings/a/train.log": opennmt(22) + TRACEBACK,
        "endings/b/train.log": opennmt(22) + TIME_LIMIT,
        "stderr/train.log": opennmt(23) + TRACEBACK,
        "stderr/slurm-1.out": opennmt(23) + TRACEBACK + TIME_LIMIT,
        "models/a/train.log": opennmt(24) + SAVE.format("a"),
        "models/b/train.log": opennmt(24) + SAVE.format("b"),
        "short/train.log": re.sub(r"(Cost 4.*)5000", r"\g<1>1250", marian([3.0] * 5 + [4.0] * 5)),
        "excerpt/train.log": marian([3.0] * 20 + [4.0] * 20),
    }
    return Ingested(tmp_path_factory.mktemp("typed"), files)


@pytest.mark.parametrize("folder", ["even", "frozen"])
def test_whole_seconds_give_the_size_of_an_update(archive, folder):
    assert archive.under(folder, "tokens_per_update", "(from steps where step > 100)") == [(400,)] * 4


def test_logs_that_end_differently_are_no_copies(archive):
    assert archive.under("endings", "status", "runs") == [("crashed",), ("killed",)]


def test_a_copy_may_go_on_after_the_ending(archive):
    assert archive.under("stderr", "attempts", "runs") == [(1,)]


def test_logs_of_different_models_are_no_copies(archive):
    assert archive.under("models", "model_path", "runs") == [("a",), ("b",)]


def test_part_of_a_dump_does_not_make_the_cost_a_sum(archive):
    assert archive.under("excerpt", "loss_unit", "runs") == [(None,)]
    assert archive.under("excerpt", "before, after", "(from findings where metric = 'loss')") == [(3.0, 4.0)]


def test_a_change_of_batch_shows_in_ten_lines(archive):
    assert archive.under("short", "step, before, after", "changes") == [(500, "3000", "750")]
    assert archive.under("short", "kind, likely_cause", "(from findings where metric = 'loss')") == [
        ("loss_shift", "batch")
    ]


def test_an_edited_log_replaces_its_earlier_reading(tmp_path):
    archive = Ingested(tmp_path, {"train.log": marian([3.25, 2.75, 2.25])})
    archive.night({"train.log": marian([3.25, 2.5, 2.25])})
    assert archive.column("select loss from steps order by step") == [3.25, 2.5, 2.25]

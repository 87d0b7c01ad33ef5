"""Every toolkit's numbers against the true values behind a generated log, across a rollback and a batch change."""

import re

import numpy as np
import pytest

from tests.ingested import Ingested
from tests.synthetic import TOOLKITS, Restart, Spec, generate

RESTARTS = (Restart(4500, rollback=500), Restart(8000, batch=0.25))
RUNS = {toolkit: generate(Spec(toolkit, seed=3, lines=120, restarts=RESTARTS)) for toolkit in TOOLKITS}


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    pasted = generate(Spec("marian-1.6", seed=4, lines=30)).text.splitlines(keepends=True)
    files = {f"{toolkit}/train.log": run.text for toolkit, run in RUNS.items()}
    files["pasted/train.log"] = "".join(
        line for line in pasted if not any(f"Up. {n}00 " in line for n in range(12, 19))
    )
    shared = generate(Spec("marian-1.6", seed=5, lines=30)).text
    files["shared/train.log"] = re.sub(
        r"Up\. (\d+)", lambda up: f"Up. {int(up[1]) + 100 * (int(up[1]) > 1500)}", shared
    )
    epoch = "[2021-03-04 05:06:07] Seen 100 samples\n[2021-03-04 05:06:07] Starting epoch 9\n"
    line = "[2021-03-04 05:06:07] Ep. {} : Up. {} : Sen. {} : Cost 3.10 : Time 0.50s : 900.00 words/s\n"
    files["tiny/train.log"] = (
        "[2021-03-04 05:06:07] Training started\n" + line.format(1, 2, 50) + 2 * epoch + line.format(3, 12, 100)
    )
    return Ingested(tmp_path_factory.mktemp("numbers"), files)


def column(archive, toolkit, name):
    return np.array([value for (value,) in archive.under(toolkit, name, "steps", "attempt, step")], float)


@pytest.mark.parametrize("toolkit", TOOLKITS)
def test_steps(archive, toolkit):
    truth = RUNS[toolkit].steps
    for name in ("attempt", "step", "superseded"):
        assert column(archive, toolkit, name).tolist() == truth[name].tolist(), name
    if toolkit not in ("marian-1.6", "opennmt-tf-1"):
        assert column(archive, toolkit, "loss") == pytest.approx(truth["loss"], abs=0.006)


@pytest.mark.parametrize("toolkit", sorted(set(TOOLKITS) - {"opennmt-lua"}))
def test_tokens_per_update(archive, toolkit):
    measured, truth = column(archive, toolkit, "tokens_per_update"), RUNS[toolkit].steps["tokens_per_update"]
    known = ~np.isnan(measured)
    assert known.sum() >= len(truth) - 3
    assert measured[known] == pytest.approx(truth[known], rel=0.02)


@pytest.mark.parametrize("toolkit", ["marian", "opennmt-py", "eole"])
def test_the_counts_agree_with_the_rate(archive, toolkit):
    ratios = column(archive, toolkit, "if(pause = 'start', 1, tokens_per_update * updates / seconds / tgt_tok_s)")
    assert ratios == pytest.approx(1, abs=0.02)


@pytest.mark.parametrize("toolkit", ["marian", "marian-1.6", "opennmt-py", "eole"])
def test_sentences_add_up_across_epochs(archive, toolkit):
    truth = np.diff(RUNS[toolkit].steps["total_sentences"])
    within = np.diff(RUNS[toolkit].steps["attempt"]) == 0
    assert column(archive, toolkit, "sentences_per_update * updates")[1:][within] == pytest.approx(truth[within])


@pytest.mark.parametrize("toolkit", TOOLKITS)
def test_validations_get_their_steps(archive, toolkit):
    scored = archive.under(toolkit, "attempt, step", "validations")
    assert scored == sorted((attempt, step) for attempt, step, _, _ in RUNS[toolkit].validations)


def test_several_epochs_in_one_window(archive):
    assert archive.under("tiny", "sentences_per_update", "steps", "step") == [(25,), (25,)]


def test_a_window_of_more_updates_than_are_ever_printed_gives_no_batch_size(archive):
    """Where two jobs write to one log, the clock does not show that a line went to the other."""
    sizes = dict(archive.under("shared", "step, tokens_per_update", "steps"))
    assert sizes[1700] is None and sizes[1800] == pytest.approx(sizes[1500], rel=0.1)


def test_missing_lines_give_no_batch_size(archive):
    sizes = dict(archive.under("pasted", "step, tokens_per_update", "steps"))
    assert sizes[1900] is None and sizes[2000] == pytest.approx(sizes[1100], rel=0.1)

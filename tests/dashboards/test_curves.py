import math

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from losswatch.dashboards.charts.style import vertical
from losswatch.dashboards.curves import Track


def drawn(site, losses, window=None, buckets=400, reach=0, attempts=1):
    """The points of a loss curve that has these values at steps 0, 1, 2 and so on."""
    steps, size = np.arange(len(losses)), len(losses)
    progress = pa.table(
        {"step": steps, "along": steps * 1.0, "loss": np.array(losses, float), "attempt": steps * attempts // size + 1}
        | {"superseded": pa.repeat(False, size), "pause": pa.nulls(size, pa.string())}
        | {"slope": pa.repeat(1.0, size)}
    )
    scores = progress.select(["pause", "attempt", "step", "superseded", "along", "loss"]).rename_columns(
        {"pause": "curve", "loss": "value"}
    )
    low, high = window or (0, size)
    choices = {"curves": ["loss"], "low": low, "high": high, "reach": reach, "buckets": buckets}
    return site.data().table("curves", progress=progress, scores=scores.slice(0, 0), **choices).to_pydict()


def test_one_line_in_a_million_survives_and_zooming_restores_its_neighbours(site):
    losses = np.random.default_rng(0).normal(2, 0.01, 1_000_000)
    losses[[123_456, 654_321, 777_777]] = 9, 0.5, np.nan
    points = drawn(site, losses)
    kept = dict(zip(points["step"], points["value"], strict=True))
    assert len(kept) <= 801
    assert (kept[123_456], kept[654_321], kept[777_777]) == (9, 0.5, None)
    assert drawn(site, losses, (123_200, 123_700))["value"] == list(losses[123_200:123_701])


@settings(max_examples=15)
@given(st.lists(st.floats(-1e9, 1e9), min_size=1, max_size=60), st.integers(1, 8))
def test_every_bucket_keeps_its_extremes_and_nothing_is_invented(site, losses, buckets):
    points = drawn(site, losses, buckets=buckets)
    assert points["value"] == [losses[int(step)] for step in points["step"]]
    assert len(points["step"]) <= 2 * buckets
    for bucket in {int(step / len(losses) * buckets) for step in range(len(losses))}:
        inside = [loss for step, loss in enumerate(losses) if int(step / len(losses) * buckets) == bucket]
        assert {min(inside), max(inside)} <= set(points["value"])


def test_smoothing_skips_nan_and_keeps_a_jump_at_a_restart_sharp(site):
    assert drawn(site, [1, 3, np.nan, 7, 7, 10], reach=1, attempts=2)["smoothed"] == [2, 2, None, 7, 8, 8.5]


def test_steps_that_a_resume_threw_away_are_a_branch_of_their_own(site):
    points = Track(site.data(), site.run_id("resumed"), "Steps").points(["loss"], (70_000, 110_000)).to_pylist()
    assert [point["step"] for point in points if point["branch"]] == list(range(80_100, 100_001, 100))
    assert [point["step"] for point in points if not point["superseded"]] == list(range(70_000, 110_001, 100))


@pytest.mark.parametrize("axis", ["Steps", "Tokens", "Hours"])
def test_scores_and_marks_line_up_with_the_training_curve(site, axis):
    track = Track(site.data(), site.run_id(site.odd_name), axis)
    points = track.points(list(track.contents()), track.extent()).to_pylist()
    training = {point["step"]: point["along"] for point in points if point["curve"] == "loss"}
    assert list(training.values()) == sorted(set(training.values()))
    marks = track.marks()
    assert {mark["lane"] for mark in marks} == {"Findings", "Changes", "Restarts", "Best checkpoint"}
    for placed in (*marks, *points):
        assert placed["along"] == pytest.approx(training[placed["step"]], rel=0.02)


def test_steps_are_spread_over_the_epoch_that_their_line_names(site):
    run_id = site.run_id("resumed")
    printed = dict(site.rows("select step, epoch from steps where run_id = ? and not superseded", run_id))
    track = Track(site.data(), run_id, "Epochs")
    points = [point for point in track.points(["loss"], track.extent()).to_pylist() if not point["superseded"]]
    assert [point["along"] for point in points] == sorted({point["along"] for point in points})
    assert {math.ceil(point["along"]) - printed[point["step"]] for point in points} == {0}


@given(st.floats(1e-6, 1e6), st.floats(1.001, 1e6))
def test_a_log_axis_has_labels_near_both_ends(low, ratio):
    ticks = vertical([low, low * ratio], log=True, ticks=4)["axis"]["values"]
    shares = [math.log(tick / low, ratio) for tick in ticks]
    assert -0.03 < shares[0] < 0.25 and 0.75 < shares[-1] < 1.03

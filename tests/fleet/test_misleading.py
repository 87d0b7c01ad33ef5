"""A small cluster whose hosts, scores and endings would mislead if they were taken at face value."""

import pytest

from losswatch.analysis.summary import summarise
from tests.commands import call
from tests.fleet.logs import job
from tests.ingested import Ingested

SLOW = ["old1", "old2", "old3", "old4"]


@pytest.fixture(scope="module")
def cluster(tmp_path_factory, config):
    files = {}
    for number in range(8):
        name, hosts = f"r{number}", [*(SLOW * 3)[number : number + 3], f"new{number % 2}"]
        options = {
            "valid": "/data/dev",
            "early_stopping": 3,
            "train_sets": f"[/data/{number // 4}.src, /data/{number // 4}.tgt]",
        }
        files[f"{name}/train.log"] = "".join(
            job(
                name,
                10 * number + n,
                (1000 * n, 1000 * n + 1000),
                host,
                "killed" if n < 3 else "stalled",
                bleu=(30 - number / 10) * (1 if n == 0 else 0.9),
                speed=0.6 if host in SLOW else 1,
                **options,
            )
            for n, host in enumerate(hosts)
        )
    for number in range(4):
        name, tuned = f"tuned/r{number}", number % 2
        options = {"valid": "/data/tuned/dev", "train_sets": f"[/data/{tuned}.src, /data/{tuned}.tgt]"}
        log = job(name, 90 + number, bleu=30 + 3 * tuned + number / 100, **options)
        start = f"Initializing model weights with the pre-trained model /models/base{number}.npz"
        files[f"{name}/train.log"] = log.replace("Training started", start if tuned else "Training started")
    files["late/train.log"] = job("late", 95, ending="killed") + job("late", 96, (2000, 4000), nan=True)
    files["twice/first.log"] = job("twice", 100)
    files["twice/second.log"] = job("twice", 100 + 1.5 / 24, (1000, 2000), ending="file")
    files["again/train.log"] = job("again", 110) + job("again", 110 + 2 / 24, (2000, 3000), ending="file")
    return Ingested(tmp_path_factory.mktemp("cluster"), files, config=config)


def test_slow_hosts_do_not_hide_one_another(cluster):
    (summary,) = cluster.column("select summary from incidents where kind = 'slow_host'")
    assert "slower on old1, old2, old3, old4 than" in summary
    assert int(summary.split("%")[0].split()[-1]) == pytest.approx(40, abs=5)


def test_runs_that_stop_early_are_not_told_to_turn_that_on(cluster):
    advice = {change["kind"]: change["advice"] for change in summarise(cluster.result.snapshot)["changes"]}
    assert advice["after_best"].startswith("Early stopping spent these hours")


def test_the_leaderboard_shows_which_runs_share_their_training_data(cluster):
    rows = call("leaderboard", "-w", cluster.warehouse.location, "--format", "json").json()
    assert [row["settings"] for row in rows[:8]] == ["train_data=#1"] * 4 + ["train_data=#2"] * 4


def test_a_second_job_that_dies_after_the_first_has_finished_does_not_crash_the_run(cluster):
    assert cluster.under("twice", "status, last_step", "runs") == [("finished", 2000)]
    assert cluster.under("again", "status, last_step", "runs") == [("crashed", 3000)]


def test_the_gain_of_fine_tuning_is_not_credited_to_its_data(cluster):
    select = "select setting, verdict from setting_effects where task like '%tuned%'"
    assert cluster.rows(select) == [("train_data", "confounded")]


def test_a_score_before_a_divergence_has_a_caveat(cluster):
    (row,) = call("leaderboard", "-w", cluster.warehouse.location, "--run", "late", "--format", "json").json()
    assert (row["score"], row["caveat"]) == (30, "then diverged")

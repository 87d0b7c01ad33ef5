from datetime import timedelta

import pytest

from tests.forecasts.logs import NOW, falling, finished, log
from tests.ingested import Ingested
from tests.synthetic import Spec, generate

MINUTE, HOUR = timedelta(minutes=1), timedelta(hours=1)
CURVE = falling(2, 6)


def toolkit_log(toolkit):
    """It ends within the hours that a time zone can account for."""
    return generate(Spec(toolkit, lines=35, start=NOW.replace(tzinfo=None), ending="killed")).text


FILES = {
    "quick": log(CURVE, more=2),
    "planned": log(falling(2.1, 6), more=2, after_batches=7000),
    "west": log(falling(2.2, 6), more=2, ends=NOW - 8 * HOUR),
    "east": log(falling(2.3, 6), more=2, ends=NOW + 9 * HOUR),
    "slow": log(falling(2.4, 6), gap=3000),
    "long validations": log(falling(2.5, 6), pause=900, more=2),
    "first validation": log([2.6]).rsplit("[20", 1)[0],
    "copied archive": log(falling(2.7, 6), ends=NOW - 100 * HOUR),
    "finished": log(falling(2.8, 6), ending="Training finished"),
    "crashed": log(falling(2.9, 6), ending="Error: CUDA error 2 'out of memory'"),
    "started over": log(falling(3, 6), ends=NOW - HOUR) + log(falling(3.1, 6), ending="Training finished"),
    "deleted": log(falling(3.2, 6), more=2),
    "eole": toolkit_log("eole"),
    "tf": toolkit_log("opennmt-tf"),
}
QUICK = {"quick", "planned", "west", "east"}


def hangs(archive):
    found = "select folder_of(runs.path) from findings join runs using (run_id) where kind = 'hang' and severity = ?"
    return {folder.rsplit("/", 1)[1] for folder in archive.column(found, "warning")}


def state(archive):
    return archive.tables(), archive.rows("from forecasts order by all")


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    """What one warehouse shows as its clock alone moves on, by the minutes of silence."""
    archive = Ingested(tmp_path_factory.mktemp("hangs"))
    archive.night({f"{name}/train.log": text for name, text in FILES.items()}, NOW, now=NOW)
    (archive.logs / "deleted" / "train.log").unlink()
    moments = {}
    for minutes in (0.5, 2, 9, 11, 50, 130, 12 * 60, 40 * 60):
        result = archive.night(now=NOW + minutes * MINUTE)
        ends = archive.under("planned", "ends_at", "forecasts")
        moments[minutes] = {"hangs": hangs(archive), "result": result, "ends": ends}
    return archive, moments


def test_a_run_hangs_at_its_own_pace_in_any_time_zone(seen):
    hung = {minutes: moment["hangs"] for minutes, moment in seen[1].items()}
    assert hung[9] == set()
    assert hung[11] - {"eole", "tf"} == QUICK
    assert hung[50] == QUICK | {"eole", "tf"}
    assert hung[130] == hung[50] | {"long validations", "first validation"}


def test_a_night_still_sees_a_hang_unless_crash_warns_of_it_and_an_old_one_is_dropped(seen):
    assert {"quick", "slow"} <= seen[1][12 * 60]["hangs"] and "planned" not in seen[1][12 * 60]["hangs"]
    assert seen[1][40 * 60]["hangs"] == set()


def test_the_clock_commits_only_when_something_changes_and_models_no_run(seen):
    assert not seen[1][9]["result"].committed
    assert seen[1][11]["result"].committed and seen[1][11]["result"].runs_modelled == 0


def test_an_expected_end_is_withdrawn_when_it_has_passed(seen):
    assert seen[1][0.5]["ends"] == [(NOW.replace(tzinfo=None) + MINUTE,)]
    assert seen[1][2]["ends"] == [(None,)]


def test_a_hang_ends_with_a_new_line_and_the_next_is_news(tmp_path):
    archive = Ingested(tmp_path, {"a/train.log": finished(CURVE)}, now=NOW)
    assert archive.rows("from forecasts") == []
    whole, ids = log(falling(2.1, 6), more=3), "select finding_id from findings where kind = 'hang'"
    archive.night({"b/train.log": whole.rsplit("[20", 1)[0]}, NOW, now=NOW + HOUR)
    (first,) = archive.column(ids)
    archive.night({"b/train.log": whole}, NOW + HOUR, now=NOW + HOUR)
    assert archive.column(ids) == []
    archive.night(now=NOW + 2 * HOUR)
    assert archive.column(ids) not in ([], [first])

    once = Ingested(tmp_path / "once")
    once.night(paths=[archive.logs], now=NOW + 2 * HOUR)
    assert state(once) == state(archive)

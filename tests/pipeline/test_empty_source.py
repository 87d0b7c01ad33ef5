"""A source that had logs and has none now, as the mount point of an absent share has."""

from losswatch.cli.dashboard import _following
from losswatch.config import Config
from tests.commands import call, wait_until
from tests.ingested import Ingested, rows, write_files
from tests.synthetic import Spec, generate

LOGS = {"a/train.log": generate(Spec(lines=10)).text}


def unmount(folder):
    folder.rename(folder.with_name("away"))
    write_files(folder, {".not-mounted": "yes", "README.txt": "A mount point.", "UNMOUNTED": ""})


def test_it_is_a_problem_of_every_night_until_it_is_back(tmp_path):
    archive = Ingested(tmp_path, {})
    assert archive.result.missing == {}
    archive.night(LOGS)
    unmount(archive.logs)
    (tmp_path / "night.yaml").write_text("sources: [logs]\nwarehouse: warehouse")
    for _ in range(2):
        status, _, said = call("nightly", "-c", tmp_path / "night.yaml")
        assert status == 3 and "It had logs and has none now" in said
    assert rows(tmp_path / "warehouse", "select present from files where kind = 'log'") == [(True,)]
    (tmp_path / "away" / "a").rename(archive.logs / "a")
    assert archive.night().missing == {}


def test_the_dashboard_that_follows_it_shows_the_problem(tmp_path):
    write_files(tmp_path / "logs", LOGS)
    nights = "select status, problems[1] from nights order by started_at"
    with _following([str(tmp_path / "logs")], str(tmp_path / "warehouse"), Config(), 0.05):
        unmount(tmp_path / "logs")
        wait_until(lambda: "has none now" in str(rows(tmp_path / "warehouse", nights)))
        (tmp_path / "away" / "a").rename(tmp_path / "logs" / "a")
        wait_until(lambda: rows(tmp_path / "warehouse", nights)[-1] == ("ok", None))

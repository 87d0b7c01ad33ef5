"""A run's id from night to night, and the user's word on which logs make a run."""

from copy import copy

import pytest

from losswatch.config import load_config
from losswatch.errors import UsageError
from losswatch.pipeline.forgetting import forget
from tests.commands import call
from tests.ingested import Ingested, restored, rows
from tests.linking.test_evidence import job, marian, opennmt

FILES = "select string_agg(parse_filename(path), ' ' order by attempt) from attempts group by run_id order by all"
TUNED = job(opennmt("ck/ft"), 2, 1000, 1300, loads="ck/base")
# In `merged` and `noted`, the first two logs to come pass for two runs until the one between them comes.
NIGHTS = [
    {
        "merged/3.log": job(marian("merged", data="b"), 9, 2000, 2500, fails=True),
        "noted/1.log": job(marian("noted"), 0, 0, 500),
        "crashed/2.log": job(opennmt(), 9, 1000, 2000, fails=True),
        "tuned/base.log": job(opennmt("ck/base", planned=1000), 0, 0, 1000),
        "tuned/ft.log": TUNED,
    },
    {
        "merged/1.log": job(marian("merged"), 0, 0, 500),
        "noted/3.log": job(marian("noted", data="b"), 9, 2000, 2500, fails=True),
        "crashed/1.log": job(opennmt(), 0, 0, 1000),
    },
    {
        "merged/2.log": job(marian("merged"), 5, 500, 2000),
        "noted/2.log": job(marian("noted"), 5, 500, 2000),
        "crashed/3.log": job(opennmt(), 12, 2000, 2500, fails=True),
    },
]
CRASHES = "(from findings inner join sightings using (finding_id) where kind = 'crash' and severity != 'info')"


@pytest.fixture(scope="module")
def nights(tmp_path_factory):
    """The warehouse after each night."""
    archive, nights = Ingested(tmp_path_factory.mktemp("ids")), []
    for files in NIGHTS:
        archive.night(files)
        nights.append(copy(archive))
    return nights


@pytest.fixture
def archive(nights):
    with restored(nights[-1].logs.parent):
        yield copy(nights[-1])


def test_an_earlier_log_makes_no_news_of_a_crash(nights):
    first, second, third = (night.under("crashed", "news, occurrence_id", CRASHES) for night in nights)
    assert nights[1].under("crashed", "attempts", "runs") == [(2,)]
    assert first == second != []
    assert "again" in [news for news, _ in third]


def test_an_id_outlasts_an_earlier_log_a_move_and_a_merge(nights, archive):
    ((run_id,),), findings = (nights[0].under("merged", *ids) for ids in [("run_id", "runs"), ("finding_id", CRASHES)])
    ((other,),) = set(nights[1].under("merged", "run_id", "runs")) - {(run_id,)}
    assert nights[2].under("merged", "run_id, former_ids, attempts", "runs") == [(run_id, [other], 3)]
    (archive.logs / "merged").rename(archive.logs / "moved")
    archive.night()
    assert archive.under("moved", "run_id, former_ids", "runs") == [(run_id, [other])]
    assert archive.under("moved", "finding_id", CRASHES) == findings
    assert f"run id {run_id}" in call("explain", other, "-w", archive.warehouse.location).out


def test_forgetting_spares_a_fine_tune_and_removes_what_was_said_of_a_finding_under_its_former_id(nights, archive):
    ((former,),) = nights[1].under("noted", "finding_id", CRASHES)
    assert archive.under("noted", "finding_id", CRASHES) != [(former,)]
    assert archive.under("tuned", "branch_step", "runs", "path") == [(None,), (1000,)]
    archive.warehouse.append("acknowledgements", [{"finding_id": former, "note": "private"}])
    forget(
        archive.warehouse, archive.column("select run_id from runs where regexp_matches(path, '/(noted/|base.log)')")
    )
    assert rows(archive.warehouse.location, "from acknowledgements") == []
    tuned = "select parent_run_id, last_step from runs where path like '%/tuned/%'"
    assert rows(archive.warehouse.location, tuned) == [(None, 1300)]
    archive.night({"tuned/ft.log": TUNED + "\n"})
    assert archive.rows(tuned) == [(None, 1300)]


def test_the_config_joins_and_separates(tmp_path):
    files = {"a/1.log": job(marian(), 0, 0, 1000), "a/2.log": job(marian(), 2, 1000, 2000)}
    archive = Ingested(tmp_path, files | {"b/3.log": job(marian("other"), 4, 2000, 3000)})
    assert archive.column(FILES) == ["1.log 2.log", "3.log"]
    first, last = archive.column("select run_id from runs order by path")
    config = tmp_path / "config.yaml"
    config.write_text("separate_logs: [logs/a/2.log, logs/typo.log]\njoin_logs:\n  - [logs/a/2.log, logs/b/*]\n")
    troubles = archive.night(config=load_config(config)).troubles
    assert [trouble.path for trouble in troubles] == [str(archive.logs / "typo.log")]
    assert archive.column(FILES) == ["1.log", "2.log 3.log"]
    assert archive.column("select run_id from runs order by path") == [first, last]
    assert archive.column("select joined_by from attempts where attempt = 2") == ["joined in the config"]
    forget(archive.warehouse, [last])
    archive.night(config=load_config(config))
    assert archive.column(FILES) == ["1.log"]


def test_a_list_to_join_needs_more_than_one_log(tmp_path):
    (config := tmp_path / "config.yaml").write_text("join_logs: [a.log, b.log]")
    with pytest.raises(UsageError, match="must name the logs of one run"):
        load_config(config)

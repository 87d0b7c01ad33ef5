"""A run's id from night to night, and the user's word on which logs make a run."""

import pytest

from losswatch.config import load_config
from losswatch.errors import UsageError
from losswatch.pipeline.forgetting import forget
from losswatch.warehouse.connect import connect
from tests.commands import call
from tests.ingested import Ingested
from tests.linking.test_evidence import job, marian, opennmt

FILES = "select string_agg(parse_filename(path), ' ' order by attempt) from attempts group by run_id order by all"


def test_an_id_outlasts_an_earlier_log_a_move_and_a_merge(tmp_path):
    model = marian()
    archive = Ingested(tmp_path, {"a/3.log": job(marian(data="b"), 9, 2000, 2500, fails=True)})
    (run_id,), findings = archive.column("select run_id from runs"), archive.column("select finding_id from findings")
    archive.night({"a/1.log": job(model, 0, 0, 500)})
    (other,) = set(archive.column("select run_id from runs")) - {run_id}
    archive.night({"a/2.log": job(model, 5, 500, 2000)})
    assert archive.rows("select run_id, former_ids, attempts from runs") == [(run_id, [other], 3)]
    (archive.logs / "a").rename(archive.logs / "b")
    archive.night()
    assert archive.rows("select run_id, former_ids from runs") == [(run_id, [other])]
    assert archive.column("select finding_id from findings where kind = 'crash'")[0] in findings
    assert f"run id {run_id}" in call("explain", other, "-w", archive.warehouse.location)[1]


def test_an_earlier_log_makes_no_news_of_a_crash(tmp_path):
    news = "select news, occurrence_id from sightings inner join findings using (finding_id) where kind = 'crash'"
    archive = Ingested(tmp_path, {"2.log": job(opennmt(), 9, 1000, 2000, fails=True)})
    before = archive.rows(news)
    archive.night({"1.log": job(opennmt(), 0, 0, 1000)})
    assert archive.column("select attempts from runs") == [2] and archive.rows(news) == before != []
    archive.night({"3.log": job(opennmt(), 12, 2000, 2500, fails=True)})
    assert "again" in archive.column(news.replace(", occurrence_id", ""))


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


def test_forgetting_a_base_spares_its_fine_tune(tmp_path):
    tuned = job(opennmt("ck/ft"), 2, 1000, 1300, loads="ck/model")
    archive = Ingested(tmp_path, {"base.log": job(opennmt(planned=1000), 0, 0, 1000), "ft.log": tuned})
    assert archive.column("select branch_step from runs order by name") == [None, 1000]
    forget(archive.warehouse, ["base"])
    assert connect(archive.warehouse.snapshot()).sql("select name, parent_run_id from runs").fetchall() == [
        ("ft", None)
    ]
    archive.night({"ft.log": tuned + "\n"})
    assert archive.rows("select name, parent_run_id, last_step from runs") == [("ft", None, 1300)]


def test_forgetting_removes_what_was_said_of_a_finding_under_its_former_id(tmp_path):
    crashed = job(marian(data="b"), 9, 2000, 2500, fails=True)
    archive = Ingested(tmp_path, {"1.log": job(marian(), 0, 0, 500)})
    archive.night({"3.log": crashed})
    crash = "select finding_id from findings where kind = 'crash' and path like '%3.log'"
    (former,) = archive.column(crash)
    archive.warehouse.append("acknowledgements", [{"finding_id": former, "note": "private"}])
    archive.night({"2.log": job(marian(), 5, 500, 2000)})
    assert archive.column(crash) != [former]
    forget(archive.warehouse, archive.column("select run_id from runs"))
    assert connect(archive.warehouse.snapshot()).sql("from acknowledgements").fetchall() == []

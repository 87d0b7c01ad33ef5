import csv
import io
import subprocess
from datetime import datetime

import pytest

from losswatch.analysis.queries import queries
from losswatch.dashboards import answers
from losswatch.dashboards.answers import as_csv, as_table
from losswatch.warehouse.sandbox import ask
from losswatch.warehouse.store import Warehouse
from tests.dashboards.conftest import PAGES, Site


@pytest.mark.parametrize("page", PAGES)
def test_a_missing_warehouse_says_what_to_run(empty_site, page):
    shown = empty_site.open(page)
    assert "There is no warehouse" in shown.text
    assert shown.app.code[0].value.startswith("losswatch ingest")
    assert not empty_site.warehouse.exists()


def test_a_warehouse_without_runs_leads_to_the_skipped_files(empty_site):
    (empty_site.logs / "notes.txt").write_text("no training here\n")
    empty_site.ingest()
    assert "holds no training run" in empty_site.open("findings").text
    assert "No training run was found in my/logs." in empty_site.open("overview", sources=["my/logs"]).text
    assert "Skippednotes.txt" in empty_site.open("ingestion").text


def test_the_empty_page_shows_a_failed_first_night(empty_site):
    night = {"started_at": datetime(2024, 5, 1), "status": "failed", "problems": ["/logs is not mounted."]}
    empty_site.warehouse.append("nights", [night])
    assert "/logs is not mounted." in empty_site.open("overview").text


def test_the_pages_run_on_a_warehouse_in_s3(site, s3_bucket, tmp_path):
    remote = Site(tmp_path)
    remote.logs, remote.warehouse = site.logs / "onmttf-25", Warehouse(f"s3://{s3_bucket}/warehouse")
    remote.ingest()
    shift = remote.shift("onmttf-25")
    pages = {page: remote.open(page, **shift, sql="select name from runs") for page in PAGES}
    assert [page for page, shown in pages.items() if "notice critical" in shown.markup] == []
    assert 'class="marked"' in pages["run"].markup
    assert list(pages["sql"].table["name"]) == ["onmttf-25"]


def test_a_damaged_warehouse_is_a_message(own_site, tmp_path):
    for part in (tmp_path / "warehouse" / "runs").glob("*.parquet"):
        part.write_bytes(b"cut short")
    assert f"{part} is damaged" in own_site.open("runs").text
    (tmp_path / "warehouse" / "manifest.json").write_text("{")
    assert "manifest.json" in own_site.open("findings").text


@pytest.mark.parametrize("page", ["overview", "findings", "run", "curves", "runs", "ingestion"])
def test_a_name_is_shown_as_text_and_never_reaches_markdown(site, page):
    shift = site.shift(site.odd_name)
    shown = site.open(page, **shift, compare=[shift["run"], site.run_id("onmttf-25")], outcome="Read")
    assert site.odd_name in shown.text
    assert "<img src=j" not in shown.markup
    for kind in ("markdown", "caption", "header", "subheader", "info", "warning", "error", "success"):
        assert not any("odd" in element.value for element in shown.app.get(kind))


def test_batch_changes_include_those_where_nothing_happened(site):
    page = site.open("batch-changes")
    changes = page.table.set_index("name")
    assert changes.loc[site.odd_name, "finding"] == "loss shift"
    assert changes.loc[site.odd_name, "percent"] == pytest.approx(30, abs=5)
    assert changes["finding"].isna()["calm"]
    assert changes.loc["calm", "tokens_after"] == pytest.approx(2 * changes.loc["calm", "tokens_before"], rel=0.1)
    assert changes.loc["calm", "link"] == f"run?run={site.run_id('calm')}&step=10000"
    assert set(site.open("batch-changes", outcome="Helped").table["name"]) == {"onmttf-25"}
    assert len(page.charts) == 1
    assert set(site.open("batch-changes", folder="onmttf", measure="Validation loss").table["name"]) == {"onmttf-25"}


def test_runs_are_searched_by_every_word(site):
    assert len(site.open("runs").table) == 5
    assert list(site.open("runs", search="MARIAN cal").table["Run"]) == ["calm"]
    assert site.open("runs", search="marian onmttf").table.empty


def test_a_comparison_warns_overlays_and_lists_only_what_differs(site):
    page = site.open("runs", compare=[site.run_id("calm"), site.run_id("onmttf-25"), "gone"])
    assert "Toolkits differ" in page.text
    assert page.titles[0] == "Training loss"
    assert page.charts[0]["layer"][0]["encoding"]["color"]["scale"]["domain"] == ["calm", "onmttf-25"]
    assert not page.click("Clear comparison").charts

    alike = site.open("runs", compare=[site.run_id("calm"), site.run_id("resumed")]).text
    assert "nominal_batch" in alike
    assert "optimizer" not in alike.replace("optimizer-delay", "")


def test_sql_gives_a_table_a_chart_and_the_schema(site):
    page = site.open("sql", sql='select step, loss as "a.b" from steps', chart="Line", table="steps")
    assert len(page.table) == site.rows("select count(*) from steps")[0][0]
    assert page.charts[0]["encoding"]["y"]["title"] == "a.b"
    assert "Mean target tokens in one update" in page.text


def test_a_ready_made_query_takes_parameters_and_can_be_edited(site):
    page = site.open("sql", query="batch_changes", with_run="calm")
    assert list(page.table["name"]) == ["calm"]
    assert page.click("Edit this query").app.text_area[0].value == queries()["batch_changes"].sql({"run": "calm"})
    assert list(page.app.query_params) == ["sql"]
    assert "takes a whole number" in site.open("sql", query="batch_changes", with_lines="few").text


def test_bars_do_not_add_up_the_rows_that_share_an_x(site):
    page = site.open("sql", sql="select 'a' as x, unnest([30.0, 40.0]) as y", chart="Bars")
    assert page.charts[0]["encoding"]["y"]["stack"] is None
    assert "xOffset" in page.charts[0]["encoding"]


def test_a_slow_query_waits_for_run_after_a_commit(own_site, monkeypatch):
    monkeypatch.setattr(answers, "_QUICK_SECONDS", 1000)
    page = own_site.open("sql", sql="select count(*) as n from nights")
    monkeypatch.setattr(answers, "_QUICK_SECONDS", 0)
    for nights, shown in ((1, 1), (2, 1)):
        own_site.warehouse.append("nights", [{"started_at": datetime(2024, 5, nights), "status": "ok"}])
        assert page.run().table["n"][0] == shown
    assert "has changed since this query ran" in page.text
    assert page.click("Run").table["n"][0] == 2


def test_a_query_that_is_given_up_leaves_no_process(site, monkeypatch):
    children, start = [], subprocess.Popen
    monkeypatch.setattr(subprocess, "Popen", lambda *a, **k: children.append(start(*a, **k)) or children[-1])
    with pytest.raises(ZeroDivisionError):
        ask(site.data().snapshot, "select sum(hash(range)) from range(1e13::bigint)", waiting=lambda: 1 / 0)
    assert [child.poll() for child in children] == [-9]


def test_sql_stops_at_the_row_limit(site):
    assert "The first 10,000 rows" in site.open("sql", sql="from range(20000)").text


def test_sql_neither_writes_nor_reads_other_files(site, tmp_path):
    (tmp_path / "private.txt").write_text("for nobody")
    for sql in (f"copy runs to '{tmp_path}/runs.csv'", f"from read_text('{tmp_path}/private.txt')"):
        page = site.open("sql", sql=sql)
        assert "notice critical" in page.markup
        assert not page.app.dataframe
    assert not (tmp_path / "runs.csv").exists()


def test_any_result_becomes_a_table_and_a_csv_without_formulas(site):
    sql = "select name, 1 as n, 2 as n, [1, 2], 1::hugeint << 100, uuid(), null from runs where name like '=%'"
    answer = ask(site.data().snapshot, sql)
    (row,) = as_table(answer).to_pylist()
    assert list(row.values())[:5] == [site.odd_name, 1, 2, "[1, 2]", str(1 << 100)]
    assert list(csv.reader(io.StringIO(as_csv(answer))))[1][:2] == [f"'{site.odd_name}", "1"]


def test_ingestion_gives_the_reason_for_each_file_left_out(site):
    text = site.open("ingestion").text
    assert "Failedcut.log.gzits compressed data is cut short" in text
    assert "Skippednotes.txtit has no line" in text
    assert "train.log" not in text

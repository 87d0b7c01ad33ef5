import shutil

import numpy as np
import pytest

from losswatch.dashboards.peers import band_of, peers_of
from tests import ROOT
from tests.dashboards.conftest import PAGES, Site

RUNNING = "rate-0.001-try-1"


def test_the_overview_tells_incidents_progress_ranks_and_costs(team):
    page = team.open("overview")
    incidents = [key for (key,) in team.rows("select incident_id from open_incidents order by rank limit 8")]
    assert [link.partition("incident=")[2] for link in page.links if "incident=" in link] == incidents
    ((value, hours),) = team.rows(
        "select value, hours_left from forecasts where metric = 'bleu' and ends_at is not null"
    )
    for told in (f"{RUNNING}step 27,000 of 48,000", f"forecast BLEU {value:.4g}", f"{hours:.1f} h left", "1 of 7"):
        assert told in page.text
    ((spent, wasted),) = team.rows("select sum(gpu_hours), sum(wasted_gpu_hours) from costs")
    assert f"GPU-hours spent{spent:.0f}" in page.text and f"GPU-hours wasted{wasted:.2g}" in page.text


def test_an_incident_opens_to_its_findings_and_is_acknowledged_whole(team, tmp_path):
    own = Site(tmp_path)
    shutil.copytree(team.warehouse.location, own.warehouse.location)
    ((incident, count),) = own.rows("select incident_id, findings from incidents order by findings desc limit 1")
    page = own.open("findings", incident=incident)
    assert len([link for link in page.links if "finding=" in link]) == count > 1
    page.click("Acknowledge the incident").click("Save")
    assert own.rows("select count(*) from acknowledged") == [(count,)]
    own.open("findings", incident=incident).click("Reopen")
    assert own.rows("select count(*) from acknowledged") == [(0,)]


def test_peers_are_ranked_beside_the_setting_that_mattered(team):
    page = team.open("peers")
    assert list(page.table["Rank"]) == list(range(1, 8))
    assert list(page.table["learning_rate"]) == [0.0007, 0.0007, 0.0015, 0.0015, 0.0003, 0.0003, 0.001]
    assert "Mattered: 0.0007 beats 0.0003" in page.text
    assert page.charts[0]["encoding"]["x"]["scale"]["domain"] == ["0.0003", "0.0007", "0.0015"]


@pytest.mark.parametrize("curve", ["Training loss", "Validation loss", "Score"])
def test_the_grid_has_a_curve_for_each_run_of_a_folder(team, curve):
    page = team.open("curves", folder="sweep", curve=curve, same="true")
    assert page.markup.count("<img") == len([link for link in page.links if link.startswith("run?")]) == 7


def test_a_running_run_has_its_peers_behind_it_and_its_forecast_ahead(team):
    run_id = team.run_id(RUNNING)
    page = team.open("run", run=run_id)
    assert page.window == (1000, 48_000)
    assert "percentile of 6 other runs of this task" in page.text and "Green is the forecast" in page.text
    assert "percentile" not in team.open("run", run=run_id, peers="false").text

    band = band_of(team.data(), peers_of(team.data(), run_id), ["validation bleu"], (3000, 48_000))["validation bleu"]
    ends = [value for (value,) in team.rows("select value from validations where step = 48000 and metric = 'bleu'")]
    assert [band[-1][key] for key in ("low", "value", "high")] == pytest.approx(np.percentile(ends, [10, 50, 90]))


@pytest.mark.parametrize(("name", "title"), [("marian-07", "Training loss"), ("eole-72", "Validation loss")])
def test_a_shift_has_one_figure_on_its_card_its_chart_and_among_the_batch_changes(team, name, title):
    shift = team.shift(name)
    ((before, after),) = team.rows("select before, after from findings where finding_id = ?", shift["finding"])
    page = team.open("run", **shift)
    assert f"({before:.3g} -> {after:.3g})" in page.text and page.titles[0] == title
    drawn = [
        layer["data"]["values"][0]["value"] for layer in page.charts[1]["layer"] if layer["mark"]["type"] == "text"
    ]
    assert drawn == [before, after]
    (row,) = team.open("batch-changes", folder=name).table.to_dict("records")
    assert (row["before"], row["after"], row["outcome"]) == (before, after, "Harmed")


def test_runs_sort_by_numbers_of_one_kind_and_nan_shows_in_a_comparison(team):
    page = team.open("runs", compare=[team.run_id("marian-54"), team.run_id("marian-07")])
    runs = page.table.set_index("Run")
    assert runs["Peak rate"].dtype == float and runs["Tokens per update"].notna().all()
    assert list(runs["Score: perplexity"].dropna().index) == ["eole-72"]
    assert "marian-54: the loss is NaN or infinite from step 1,710." in page.text
    assert "NaN or infinite" in page.titles[0]


@pytest.mark.parametrize("page", PAGES)
def test_every_page_opens_a_warehouse_of_format_1(tmp_path, page):
    old = Site(tmp_path)
    shutil.copytree(ROOT / "tests" / "warehouse" / "format-1", old.warehouse.location)
    shown = old.open(page)
    assert "notice critical" not in shown.markup and "No runs yet" not in shown.text
    assert ("An earlier release wrote this warehouse" in shown.text) == (page in ("overview", "peers"))

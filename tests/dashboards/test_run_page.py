import pytest

from tests.synthetic import Restart, Spec, generate


def test_a_finding_shows_its_cause_its_settings_and_its_line(site):
    parameters = site.shift("onmttf-25")
    page = site.open("run", **parameters)
    ((steps, line),) = site.rows("select steps, line from findings where finding_id = ?", parameters["finding"])
    assert page.titles[:2] == ["Validation loss", "Tokens per update"]
    assert {"Training loss", "Learning rate", "Target tokens per second"} < set(page.titles)
    assert page.window[0] < min(steps) <= max(steps) < page.window[1]
    assert "train.batch_size96 → 2" in page.text
    text = (site.logs / "onmttf-25" / "train.log").read_text().splitlines()[line - 1]
    assert f"{line}{text}" in page.text


def test_zoom_goes_to_the_finding_out_to_the_whole_run_and_back(site):
    page = site.open("run", **site.shift(site.odd_name))
    around = page.window
    assert 100 < around[0] < 10_000 < around[1] < 20_000
    assert page.click("Whole run").window == (100, 20_000)
    assert page.click("Finding").window == around


def test_zooming_in_brings_back_every_point(site):
    assert "highs and lows" in site.open("run", run=site.run_id("resumed")).text
    page = site.open("run", run=site.run_id("resumed"), zoom="70000_110000")
    assert page.window == (70_000, 110_000)
    assert "Every point is shown. Faint lines are steps that a resume threw away." in page.text


@pytest.mark.parametrize("zoom", ["5_5", "nan_1", "-inf_inf", "near", "1e9_2e9"])
def test_a_zoom_that_is_no_range_is_ignored(site, zoom):
    assert (page := site.open("run", run=site.run_id("calm"), zoom=zoom)).window == (100, 20_000)
    assert "The zoom in the link" in page.text


def test_choosing_another_run_drops_the_finding_and_the_zoom(site):
    page = site.open("run", **site.shift("onmttf-25"), zoom="1_2")
    page.app.selectbox[0].set_value(site.run_id("calm"))
    assert page.run().window == (100, 20_000)
    assert list(page.app.query_params) == ["run"]


def test_a_zoom_keeps_its_steps_on_another_axis(site):
    page = site.open("run", run=site.run_id("calm"), zoom="5000_8000")
    page.app.button_group(key="url-axis").set_value("Tokens")
    sql = "select tokens_seen from timeline where run_id = ? and step in (5000, 8000) order by step"
    assert page.run().window == pytest.approx([tokens for (tokens,) in site.rows(sql, site.run_id("calm"))])


def test_a_link_to_a_later_occurrence_lands_on_that_step(site):
    page = site.open("run", **site.shift("onmttf-25"), step="1877")
    assert 1274 < page.window[0] < 1877 < page.window[1]
    assert "Linked step" in page.charts[0]["layer"][0]["encoding"]["y"]["scale"]["domain"]
    assert "Step 1,877" in page.text and "Step 1,175" not in page.text


def test_a_failed_start_lies_where_the_curve_begins(empty_site):
    text = generate(Spec(restarts=(Restart(15_000),))).text
    resumed = text[text.rindex("\n", 0, text.rindex("[marian] Marian")) + 1 :]
    failed = resumed[: resumed.rindex("\n", 0, resumed.index("Loading model from")) + 1]
    failed += failed[:22] + "Error: CUDA error 2 'out of memory'\n"
    (empty_site.logs / "train.log").write_text(failed.replace("as process ", "as process 1") + resumed)
    empty_site.ingest()
    assert empty_site.rows("select first_step from attempts order by attempt") == [(None,), (15_100,)]
    assert empty_site.open("run").window == (15_000, 20_000)


def test_curves_scale_and_axis_come_from_the_url(site):
    page = site.open("run", run=site.run_id("calm"), curve="Training loss", log="false", axis="Hours")
    assert page.titles == ["Training loss"]
    assert page.charts[-1]["encoding"]["x"]["axis"]["title"] == "Hours of training"
    assert "type" not in page.charts[-1]["layer"][-1]["encoding"]["y"]["scale"]


def test_an_axis_that_the_log_does_not_give_is_explained(site):
    assert "does not give its epochs" in site.open("run", run=site.run_id("crashed"), axis="Epochs").text


def test_links_that_lead_nowhere_are_explained(site):
    assert "no run with the id in that link" in site.open("run", run="'; gone").text
    page = site.open("run", run=site.run_id("calm"), finding="gone")
    assert "The finding in that link is gone" in page.text
    assert page.titles


@pytest.mark.parametrize(("step", "earlier"), [(10_000, {0}), (10_100, {100}), (15_000, {5000}), (5000, set())])
def test_the_change_before_a_finding_is_shown_with_its_distance(site, step, earlier):
    changes = site.data().rows("changes", run=site.run_id("calm"), steps=[step])
    assert {change["steps_earlier"] for change in changes} == earlier

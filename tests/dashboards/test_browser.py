"""Getting around in a real browser. The tests share one server, and one tab for each page."""

import re
import shutil
from functools import cache

import pytest
from playwright.sync_api import Error, expect

from tests.browser import LAPTOP, chromium
from tests.dashboards import nginx
from tests.dashboards.conftest import PAGES, Site
from tests.dashboards.served import served
from tests.synthetic import Jump, Restart, Spec, write_log

ANY_QUERY_IS_QUICK = "from losswatch.dashboards import answers; answers._QUICK_SECONDS = 60"
COUNT_RUNS = "select count(*) || ' runs here' as n from runs"


@pytest.fixture(scope="module")
def live(team, tmp_path_factory):
    """A copy of the team's warehouse, with the `url` of a dashboard on it."""
    live = Site(tmp_path_factory.mktemp("live"))
    shutil.copytree(team.warehouse.location, live.warehouse.location)
    live.logs.mkdir()
    with served("-w", live.warehouse.location, "--allow-host", nginx.NAME, setup=ANY_QUERY_IS_QUICK) as (live.url, _):
        yield live


@pytest.fixture(scope="module")
def context():
    expect.set_options(timeout=60_000)
    with chromium() as browser:
        context = browser.new_context(viewport=LAPTOP, ignore_https_errors=True, http_credentials=nginx.LOGIN)
        context.set_default_timeout(60_000)
        yield context


@pytest.fixture(scope="module")
def tab_of(live, context):
    @cache
    def tab_of(page):
        tab = context.new_page()
        tab.goto(live.url + page.replace("overview", ""))
        return settled(tab)

    return tab_of


def settled(tab):
    tab.locator("[data-test-script-state=notRunning] .lw").first.wait_for()
    assert not tab.locator(".stException, .notice.critical").all_inner_texts()
    return tab


def enter(tab, label, text):
    field = tab.get_by_label(label, exact=True)
    field.fill(text)
    field.press("Control+Enter" if "select" in text else "Enter")


def choose(tab, label, option):
    tab.get_by_role("combobox", name=label).first.click()
    tab.keyboard.press("Control+a")
    tab.keyboard.insert_text(option)
    tab.get_by_role("option", name=option).click()


def press(tab, name):
    tab.locator("button", has_text=name).first.click()


def tick(tab, row):
    """The table is a canvas, with the boxes in its first column. Row 0 is the header."""
    tab.locator(".stDataFrame .dvn-scroller").click(position={"x": 16, "y": 18 + 33 * row})


def cell(tab, column):
    return tab.get_by_test_id(f"glide-cell-{column}-0").first


# For each page: a change of the view, what it puts in the URL, and a text that is on the page only then.
CHANGES = {
    "overview": (
        lambda tab: tab.get_by_text("Divergence · marian-54").click(),
        "incident=",
        "Acknowledge the incident",
    ),
    "findings": (lambda tab: enter(tab, "Folder or run", "marian-07"), "folder=marian-07", "1 to 1 of 1 finding"),
    "run": (lambda tab: choose(tab, "Run", "marian-54"), "run=", "Divergence at step 1,710"),
    "peers": (lambda tab: choose(tab, "Task", "perplexity on"), "task=perplexity", "No setting varies"),
    "curves": (lambda tab: enter(tab, "Folder or run", "sweep"), "folder=sweep", "1 to 7 of 7 runs"),
    "batch-changes": (lambda tab: enter(tab, "Folder or run", "eole"), "folder=eole", "1 change in 1 run"),
    "runs": (lambda tab: tick(tab, 2), "compare=", "Clear comparison"),
    "sql": (lambda tab: enter(tab, "One read-only statement", COUNT_RUNS), "sql=select", "Download CSV"),
    "ingestion": (lambda tab: enter(tab, "Folder or file", "eole"), "search=eole", "0 gone, 2 read"),
}
# A reload is slow, so one page stands for each kind of control: a text, a choice and a table's ticks.
RELOADED = ("findings", "run", "runs")


@pytest.mark.parametrize("page", PAGES)
def test_back_forward_and_reload_give_the_view_in_the_url(tab_of, page):
    tab, (change, parameter, text) = tab_of(page), CHANGES[page]
    first, shown = tab.url, tab.get_by_text(text)
    expect(shown).to_have_count(0)
    change(tab)
    expect(shown).to_be_visible()
    expect(tab).to_have_url(re.compile(parameter))
    reloads = [(tab.reload, 1)] if page in RELOADED else []
    for move, count in [(tab.go_back, 0), (tab.go_forward, 1), *reloads, (tab.go_back, 0)]:
        move()
        expect(shown).to_have_count(count)
        assert (settled(tab).url == first) == (not count)
    for field in tab.locator(".stTextInput input, textarea").all():
        expect(field).to_have_value("")


def test_back_from_the_evidence_keeps_the_filters_and_the_page(live, tab_of):
    tab = tab_of("findings")
    tab.goto(f"{live.url}?severity=critical&severity=warning&severity=info")
    tab.get_by_role("link", name="Next").click()
    expect(tab.get_by_text(re.compile(r"^11 to \d+ of"))).to_be_attached()
    expect(tab.get_by_role("heading", name="Findings")).to_be_in_viewport()
    listed = settled(tab).url
    tab.get_by_role("link", name="Show evidence").last.click()
    expect(tab.get_by_role("heading", name="Attempts")).to_be_attached()
    tab.go_back()
    expect(tab.get_by_text(re.compile(r"^11 to \d+ of"))).to_be_attached()
    assert tab.url == listed
    tab.go_back()
    expect(tab.get_by_text(re.compile(r"^1 to \d+ of"))).to_be_attached()


def test_a_clicked_point_opens_its_step_and_back_keeps_the_filter(live, tab_of):
    tab, filtered = tab_of("batch-changes"), f"{live.url}batch-changes?folder=eole"
    enter(tab, "Folder or run", "eole")
    expect(tab.get_by_text("1 change in 1 run")).to_be_visible()
    chart = settled(tab).locator(".stVegaLiteChart canvas")
    box = chart.bounding_box()
    # The one point is in the top left corner, and is found by the cursor that it shows.
    for x, y in ((x, y) for y in range(70, 130, 6) for x in range(60, 120, 6)):
        tab.mouse.move(box["x"] + x, box["y"] + y)
        if chart.evaluate("chart => getComputedStyle(chart).cursor") == "pointer":
            tab.mouse.click(box["x"] + x, box["y"] + y)
            break
    expect(tab).to_have_url(re.compile(r"/run\?.*step=900"))
    expect(tab.get_by_role("button", name="Whole run")).to_be_visible()
    tab.go_back()
    expect(tab.get_by_text("1 change in 1 run")).to_be_visible()
    assert tab.url == filtered
    tab.go_back()


def test_a_zoom_in_a_comparison_follows_the_axis_and_goes_with_the_comparison(live, context):
    with context.new_page() as tab:
        tab.goto(f"{live.url}runs?compare={live.run_id('marian-07')}&compare={live.run_id('eole-72')}")
        chart, zoomed = settled(tab).locator(".stVegaLiteChart canvas").nth(1), tab.get_by_text("Whole run")
        chart.drag_to(chart, source_position={"x": 300, "y": 80}, target_position={"x": 600, "y": 80}, steps=5)
        expect(zoomed).to_be_visible()
        along_steps = settled(tab).url
        press(tab, "Tokens")
        expect(tab).to_have_url(re.compile(r"axis=Tokens&zoom=\d{5}"))
        settled(tab).go_back()
        expect(tab.get_by_role("radio", name="Steps")).to_be_checked()
        assert settled(tab).url == along_steps
        press(tab, "Clear comparison")
        expect(tab).to_have_url(f"{live.url}runs")
        settled(tab).go_back()
        expect(zoomed).to_be_visible()


def test_a_commit_reaches_every_page_and_disturbs_neither_a_note_nor_a_sort(live, tab_of):
    tabs = {page: tab_of(page) for page in PAGES}
    enter(tabs["sql"], "One read-only statement", COUNT_RUNS)
    expect(cell(tabs["sql"], 0)).to_have_text("11 runs here")
    tabs["runs"].locator(".stDataFrame .dvn-scroller").click(position={"x": 70, "y": 18})
    expect(cell(tabs["runs"], 1)).to_have_text("eole-72")
    tick(tabs["runs"], 1)
    expect(tabs["runs"]).to_have_url(re.compile(f"compare={live.run_id('eole-72')}$"))
    press(tabs["findings"], "Acknowledge")
    tabs["findings"].get_by_label("Note").press_sequentially("half a ")

    late = Spec("marian", 9, restarts=(Restart(10_000, batch=0.25),), jump=Jump(10_000))
    write_log(live.logs / "late" / "train.log", late)
    live.ingest()
    for page, text in {
        "overview": "Loss shift · late",
        "curves": "1 to 12 of 12 runs",
        "batch-changes": "in 4 runs",
        "runs": "12 runs. Tick",
        "ingestion": "version 2",
    }.items():
        expect(tabs[page].get_by_text(text)).to_be_attached()
    expect(cell(tabs["sql"], 0)).to_have_text("12 runs here")
    expect(
        tabs["peers"].get_by_text("(8 runs)").or_(tabs["peers"].get_by_role("cell", name="8", exact=True)).first
    ).to_be_attached()
    expect(tabs["run"].get_by_text("Still training")).to_be_visible()
    choose(tabs["run"], "Run", "late")
    expect(tabs["run"]).to_have_url(re.compile(live.run_id("late")))

    expect(cell(tabs["runs"], 1)).to_have_text("eole-72")
    tick(tabs["runs"], 2)
    expect(tabs["runs"]).to_have_url(re.compile(f"compare={live.run_id('eole-72')}&compare={live.run_id('late')}$"))
    tabs["findings"].keyboard.type("note\n")
    expect(tabs["findings"].get_by_role("dialog")).to_have_count(0)
    expect(tabs["findings"].get_by_text("12 runs")).to_be_attached()
    assert live.rows("select note from acknowledged") == [("half a note",)]
    for tab in tabs.values():
        settled(tab).close()
    tab_of.cache_clear()


def test_the_pages_run_behind_the_nginx_recipe_of_the_docs(live, context, tmp_path):
    with nginx.proxied(live.url, tmp_path) as url, context.new_page() as tab:
        tab.goto(f"{url}?kind=loss_shift")
        tab.get_by_role("link", name="Show evidence").first.click()
        expect(tab.locator(".log .marked")).to_be_attached()
        for title in ("Overview", "Peers", "Curves", "Batch changes", "Runs and compare", "SQL", "Ingestion"):
            tab.get_by_role("link", name=title, exact=True).click()
            expect(tab.get_by_role("heading", name=title, exact=True)).to_be_visible()
            settled(tab)
        with context.browser.new_page(ignore_https_errors=True) as stranger, pytest.raises(Error, match="AUTH"):
            stranger.goto(url)

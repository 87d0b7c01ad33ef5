import math

from hypothesis import given
from hypothesis import strategies as st

from losswatch.report.charts import WIDTH, lay_out
from losswatch.report.curves import Point, finding_curves
from losswatch.warehouse.connect import define_macros, new_connection
from losswatch.warehouse.schema import tables
from tests.commands import call
from tests.synthetic import Jump, Restart, Spec, write_log

NAME = "<img src=x onerror=\"document.title='run'\">&amp; {{ 7 }}"


def test_the_report_of_a_scan_in_a_browser(tab, tmp_path):
    spec = Spec(restarts=(Restart(10_000, batch=0.25),), jump=Jump(10_000))
    write_log(tmp_path / "logs" / NAME / "train.log", spec)
    report = tmp_path / "new folder" / "report.html"
    assert call("scan", tmp_path / "logs", "--kind", "loss_shift", "--report", report)[0] == 0
    tab.context.set_offline(True)
    requests, messages = [], []
    tab.on("request", lambda request: requests.append(request.url))
    tab.on("console", lambda message: messages.append(message.text))
    tab.goto(report.as_uri())
    assert (requests, messages) == ([report.as_uri()], [])
    assert tab.locator("h2").inner_text().startswith(NAME)
    assert tab.locator("img, script").count() == 0
    assert "loss_shift at step 10,000" in tab.locator("h3").inner_text()
    assert tab.locator("svg .title").all_text_contents()[1] == "tokens per update"
    assert tab.locator("svg.metric polyline").bounding_box()["width"] > 200


def test_a_report_never_replaces_a_log(tmp_path):
    size = write_log(tmp_path / "train.log", Spec(lines=10))
    status, _, said = call("scan", "--report", tmp_path / "train.log", tmp_path)
    assert status == 2 and "is not named .html" in said
    assert (tmp_path / "train.log").stat().st_size == size


def test_a_long_curve_keeps_its_extremes_and_its_nan():
    connection = new_connection()
    define_macros(connection)
    for name in ("steps", "validations", "findings"):
        connection.execute(tables()[name].file.text)
    connection.execute("""
        insert into steps by name
        select 'r' as run_id, 1 as attempt, step, false as superseded, 0.001 as lr,
            case step when 50_001 then 9 when 51_234 then 0.5 when 52_000 then 'nan'::double else 2 end as loss
        from range(100_000) as counted(step);
        insert into findings (finding_id, run_id, attempt, kind, step, metric, aligned_with) values
            ('spike', 'r', 1, 'loss_spike', 50_001, 'loss', ['learning_rate']),
            ('crash', 'r', 1, 'crash', 99_999, null, []),
            ('config', 'r', 1, 'config', 0, 'lr', []),
            ('unasked', 'r', 1, 'crash', 5, null, [])
    """)
    found = finding_curves(connection, ["spike", "crash", "config"], buckets=20)
    assert {finding_id: list(curves) for finding_id, curves in found.items()} == {
        "spike": [("metric", "loss"), ("cause", "lr")],
        "crash": [("metric", "loss")],
        "config": [],
    }
    points = {point.step: point.value for point in found["spike"]["metric", "loss"]}
    assert len(points) <= 41 and min(points) > 30_000 and max(points) < 70_000
    assert (points[50_001], points[51_234], points[52_000]) == (9, 0.5, None)
    assert finding_curves(connection, []) == {}


@given(st.lists(st.none() | st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=8))
def test_any_curve_is_drawn_within_its_picture(values):
    points = [Point(False, step, value) for step, value in enumerate(values)]
    (chart,) = lay_out({"step": 1, "steps": [1], "end_step": None}, {("metric", "loss"): points})
    drawn = [tuple(map(float, place.split(","))) for _, line in chart.lines for place in line.split()[1:]]
    assert len(drawn) + len(chart.not_finite) == len(values)
    assert all(0 <= x <= WIDTH and 0 <= y <= chart.height for x, y in drawn)
    assert all(math.isfinite(y) for y, _ in chart.y.ticks()) and len(chart.y.ticks()) <= 6

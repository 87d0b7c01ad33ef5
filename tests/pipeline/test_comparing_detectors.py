"""A user's detector gives the same findings however runs are shared among tasks and nights."""

from datetime import timedelta

import pytest

from losswatch.config import Config
from losswatch.pipeline.own_detectors import read_own_detectors
from tests.ingested import WRITTEN, Ingested
from tests.synthetic import Spec, generate

COMPARING = {
    "short": "select run_id, 'Short.' as summary from runs where last_step < (select median(last_step) from runs)",
    "longest": "select run_id, step, 'Longest.' as summary from Steps order by step desc limit 1",
    "outdone": """
        select own.run_id, format('{} went further.', count(*)) as summary
        from runs as own, "runs" as other
        where other.last_step > own.last_step
        group by own.run_id""",
    "ranked": "select run_id, 'Place ' || rank() over (order by last_step) as summary from runs",
    "mean": """
        with usual as (select avg(loss) as loss from steps)
        select run_id, 'Low.' as summary from runs cross join usual where last_loss < loss""",
    "peers": "select a.run_id, max(b.name) as summary from runs a join runs b using (toolkit) group by a.run_id",
    "one": "select distinct on (toolkit) run_id, 'One.' as summary from runs order by last_step",
    "troubled": "select distinct run_id, 'Troubled.' as summary from run_findings",
}
WITHIN_A_RUN = {
    "grouped": "select run_id, min(step) as step, 'a' as summary from steps group by run_id",
    "by_all": "SELECT Run_Id, max(step) AS step, 'a' AS summary FROM \"STEPS\" GROUP BY ALL",
    "joined": "select run_id, name as summary from runs join Wall_Time using (run_id)",
    "on": "select s.run_id, s.step, name summary from steps s join runs r on s.run_id = r.run_id and step = last_step",
    "window": """
        with rises as (select *, loss - lag(loss) over (partition by run_id order by step) as rise from steps)
        select run_id, step, 'a' as summary from rises where rise > 100""",
}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "own").mkdir()
    for name, text in (COMPARING | WITHIN_A_RUN).items():
        (tmp_path / "own" / f"{name}.sql").write_text(text)
    return tmp_path / "own"


def test_the_parser_tells_which_may_compare_runs(folder):
    assert {detector.file.name for detector in read_own_detectors([folder]) if detector.compares_runs} == set(COMPARING)


def test_nights_equal_one_ingest(folder, tmp_path):
    config, nightly = Config(detectors=(folder,)), Ingested(tmp_path / "nightly")
    for night, lengths in enumerate([[20], [40, 10]]):
        logs = {f"{n}.log": generate(Spec(seed=n, lines=n, ending="out_of_memory")).text for n in lengths}
        nightly.night(logs, WRITTEN + timedelta(days=night), config=config)
    assert Ingested(tmp_path / "once", {}, paths=[nightly.logs], config=config).tables() == nightly.tables()
    found = "select name, findings.line is not null from findings join runs using (run_id) where kind = ?"
    assert (nightly.rows(found, "short"), nightly.rows(found, "longest")) == ([("10", True)], [("40", True)])
    assert set(nightly.column("select kind from findings")) >= (COMPARING | WITHIN_A_RUN).keys() - {"window"}

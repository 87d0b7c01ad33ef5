import gzip
import html
import json
import re
import shutil
from datetime import datetime
from functools import cache

import pytest
from streamlit.components.v2 import manifest_scanner
from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash

from losswatch.config import load_config
from losswatch.dashboards.data import latest
from losswatch.pipeline.job import ingest
from losswatch.warehouse.connect import connect
from losswatch.warehouse.schema import tables
from losswatch.warehouse.store import Warehouse
from tests import ROOT
from tests.ingested import common_folder
from tests.synthetic import Jump, Restart, Spec, write_log
from tests.synthetic.sweep import write_sweep

# A folder's name that Markdown, HTML, SQL and a spreadsheet would each act on.
ODD_NAME = "=**odd** ![i](i.png) <img src=j.png> it's :red[$run]"
PAGES = ["overview", "findings", "run", "peers", "curves", "batch-changes", "runs", "sql", "ingestion"]

# AppTest looks through every installed package for components each time that a page is opened.
manifest_scanner.scan_component_manifests = cache(manifest_scanner.scan_component_manifests)


class Site:
    """A folder of logs, its warehouse, and the app on it."""

    odd_name = ODD_NAME

    def __init__(self, folder):
        self.logs, self.warehouse = folder / "logs", Warehouse(str(folder / "warehouse"))
        self._seen = None

    def ingest(self):
        ingest(self.warehouse, [str(self.logs)], load_config(None))

    def data(self):
        return latest(self.warehouse, temporary=False)

    def rows(self, sql, *parameters):
        return self._connection().execute(sql, parameters).fetchall()

    def _connection(self):
        snapshot = self.warehouse.snapshot()
        parts = [snapshot.parts(table) for table in tables()]
        if parts != self._seen:
            self._seen, self._connected = parts, connect(snapshot)
        return self._connected

    def run_id(self, name):
        return self.rows("select run_id from runs where name = ?", name)[0][0]

    def shift(self, name):
        """The URL parameters of a run's worst loss shift."""
        sql = "select finding_id from findings where run_id = ? and kind = 'loss_shift' order by severity = 'info'"
        return {"run": self.run_id(name), "finding": self.rows(sql, self.run_id(name))[0][0]}

    def open(self, page, /, sources=(), **parameters):
        script = f"from losswatch.dashboards.app import main\nmain({self.warehouse.location!r}, sources={sources!r})"
        app = AppTest.from_string(script, default_timeout=120)
        app._page_hash = calc_hash(page)  # switch_page knows only pages that are scripts
        app.query_params.update(parameters)
        return Page(app).run()


class Page:
    def __init__(self, app):
        self.app = app

    def run(self):
        assert not self.app.run().exception
        return self

    def click(self, label):
        next(button for button in self.app.button if button.label == label).click()
        return self.run()

    @property
    def markup(self):
        return "\n".join(element.proto.body for element in self.app.get("html") if "<script" not in element.proto.body)

    @property
    def text(self):
        plain = [
            element.value for kind in ("header", "text", "caption", "info", "success") for element in self.app.get(kind)
        ]
        return "\n".join([html.unescape(re.sub(r"<[^>]+>", "", self.markup)), *plain])

    @property
    def links(self):
        return [html.unescape(address) for address in re.findall(r'href="([^"]*)"', self.markup)]

    @property
    def charts(self):
        return [json.loads(chart.proto.spec) for chart in self.app.get("vega_lite_chart")]

    @property
    def titles(self):
        return [chart["title"]["text"] for chart in self.charts if "title" in chart]

    @property
    def window(self):
        (window,) = {tuple(chart["encoding"]["x"]["scale"]["domain"]) for chart in self.charts if "title" in chart}
        return window

    @property
    def table(self):
        return self.app.dataframe[0].value


def common_site(factory, name, write_logs):
    """All tests and workers share it, so none changes it."""
    with common_folder(factory, name) as folder:
        site = Site(folder)
        if not site.logs.exists():
            write_logs(site)
            site.ingest()
        return site


def write_site(site):
    shutil.copytree(ROOT / "examples" / "onmttf-25", site.logs / "onmttf-25")
    for name, spec in {
        ODD_NAME: Spec("marian", 1, restarts=(Restart(10_000, batch=0.25),), jump=Jump(10_000)),
        "calm": Spec("marian", 2, restarts=(Restart(10_000, batch=2),)),
        "resumed": Spec("marian", 3, lines=2000, restarts=(Restart(100_000, rollback=20_000),)),
        "crashed": Spec("opennmt-py", 4, ending="out_of_memory"),
    }.items():
        write_log(site.logs / name / "train.log", spec)
    (site.logs / "cut.log.gz").write_bytes(gzip.compress(b"a log\n" * 100)[:-12])
    (site.logs / "notes.txt").write_text("nothing to do with training\n")


def write_team(team):
    """A sweep with one run still going, and the examples whose numbers once disagreed."""
    write_sweep(team.logs / "sweep", datetime.now())
    for name in ("eole-72", "marian-07", "marian-54", "onmttf-25"):
        shutil.copytree(ROOT / "examples" / name, team.logs / name)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    return common_site(tmp_path_factory, "common-site", write_site)


@pytest.fixture(scope="session")
def team(tmp_path_factory):
    return common_site(tmp_path_factory, "common-team", write_team)


@pytest.fixture
def empty_site(tmp_path):
    (tmp_path / "logs").mkdir()
    return Site(tmp_path)


@pytest.fixture
def own_site(site, tmp_path):
    """A copy of the shared warehouse, to write to."""
    own = Site(tmp_path)
    own.logs = site.logs
    shutil.copytree(site.warehouse.location, own.warehouse.location)
    return own

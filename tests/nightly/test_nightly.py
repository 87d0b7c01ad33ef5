"""Nights one after another. The only detector warns of a run past step 2,000, and is critical past 4,000."""

import errno
import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from losswatch.alerts.command import run_for
from losswatch.config import Alerts, Command, Config, Email, Webhook
from losswatch.engines.engine import InProcess
from losswatch.nightly.night import run_night
from losswatch.sqlfiles import shipped
from losswatch.warehouse.folder import Folder
from losswatch.warehouse.store import Warehouse
from tests.commands import call
from tests.ingested import restored, rows
from tests.nightly.servers import TOKEN, free_port, mail_server
from tests.synthetic import Spec, write_log

DETECTOR = """
select run_id, 1000 as step, 'It is long.' as summary,
    case when last_step >= 4000 then 'critical' when last_step >= 2000 then 'warning' else 'info' end as severity
from runs
"""
UNTOLD = dict.fromkeys("abc", "warning")


class Lab:
    def __init__(self, folder, hook):
        self.logs, self.warehouse, self.hook = folder / "logs", folder / "warehouse", hook
        self.logs.mkdir(exist_ok=True)
        (folder / "long.sql").write_text(DETECTOR)
        self.config = Config(
            sources=(str(self.logs),),
            warehouse=str(self.warehouse),
            detectors=(folder,),
            disable=tuple(shipped("detect/detectors")),
            alerts=Alerts(webhooks=(Webhook("HOOK", "json"),)),
        )

    def train(self, **steps):
        for name, last_step in steps.items():
            write_log(self.logs / name / "train.log", Spec(seed=ord(name), lines=last_step // 100, ending="killed"))

    def night(self, **changes):
        """What the webhook was told."""
        self.hook.received.clear()
        self.last = run_night(replace(self.config, **changes), InProcess())
        assert len(self.hook.received) <= 1
        return {row["name"]: row["severity"] for message in self.hook.received for row in message["findings"]}

    def acknowledge(self, name, withdrawn=False):
        select = f"select finding_id, severity from findings join runs using (run_id) where name = '{name}'"
        ((finding_id, severity),) = rows(self.warehouse, select)
        row = {"finding_id": finding_id, "severity": severity, "acknowledged_at": datetime.now(UTC)}
        Warehouse(str(self.warehouse)).append("acknowledgements", [row | {"withdrawn": withdrawn}])


@pytest.fixture
def lab(tmp_path, hook):
    return Lab(tmp_path, hook)


@pytest.fixture(scope="module")
def untold_folder(tmp_path_factory):
    lab = Lab(tmp_path_factory.mktemp("untold"), None)
    lab.train(a=2000, b=2000, c=2000)
    run_night(replace(lab.config, alerts=Alerts()), InProcess())
    return lab.logs.parent


@pytest.fixture
def untold(untold_folder, hook):
    """A lab after a night without channels, on which three runs got a warning."""
    with restored(untold_folder):
        yield Lab(untold_folder, hook)


def test_a_finding_is_sent_once_and_again_if_worse(lab):
    lab.train(a=2000, b=1000)
    assert lab.night() == {"a": "warning"}
    assert lab.night() == {} and not lab.hook.received
    lab.train(a=4000, b=2000)
    assert lab.night() == {"a": "critical", "b": "warning"}
    assert [row["worse"] for row in lab.hook.received[0]["findings"]] == [True, False]
    assert lab.night() == {}
    assert rows(
        lab.warehouse, "select status, files_read, new_findings, alerts_sent from nights order by started_at"
    ) == [
        ("ok", 2, 2, 1),
        ("ok", 0, 0, 0),
        ("ok", 2, 2, 2),
        ("ok", 0, 0, 0),
    ]


def test_an_archive_is_one_short_digest_and_later_findings_are_all_listed(lab, monkeypatch):
    """The report holds the night's findings too, and is no source although it lies among the logs."""
    lab.config = replace(lab.config, report=f"{lab.logs}/reports/{{date}}.html")
    lab.train(**dict.fromkeys("abcdefgh", 2000), z=4000)
    first = lab.night()
    assert len(first) == 5 and first["z"] == "critical"
    assert lab.hook.received[0]["title"] == "losswatch: 9 existing findings in 9 runs (1 critical, 8 warning)"
    (page,) = (lab.logs / "reports").iterdir()
    assert page.name == f"{lab.last.started_at.astimezone():%Y-%m-%d}.html"
    lab.night()
    assert not lab.last.ingested.committed and "z/train.log" in page.read_text()
    lab.train(**dict.fromkeys("ijklmno", 2000))
    assert set(lab.night()) == set("ijklmno")
    assert "i/train.log" in page.read_text() and "z/train.log" not in page.read_text()
    monkeypatch.setenv("ADDED_LATER", lab.hook.url)
    assert len(lab.night(alerts=Alerts(webhooks=(Webhook("ADDED_LATER", "json"),)))) == 5


def test_only_the_channel_that_failed_is_tried_again(untold):
    lab = untold
    with mail_server() as mailbox:
        email = Email("127.0.0.1", mailbox.port, "none", "lw@example.org", ("team@example.org",))
        alerts = replace(lab.config.alerts, email=email)
        lab.hook.status = 503
        assert lab.night(alerts=alerts) == {} and lab.last.status == "partial"
        lab.hook.status = 200
        assert lab.night(alerts=alerts) == UNTOLD and lab.last.status == "ok"
    assert len(mailbox.received) == 1
    stored = str(rows(lab.warehouse, "from nights") + rows(lab.warehouse, "from alerts"))
    assert "answered 503" in stored and TOKEN not in stored


def test_an_acknowledgement_silences_until_withdrawn_or_worse(untold):
    lab = untold
    for name in "abc":
        lab.acknowledge(name)
    assert lab.night() == {}
    lab.acknowledge("a", withdrawn=True)
    lab.train(b=4000)
    assert lab.night() == {"a": "warning", "b": "critical"}


def test_findings_wait_while_the_warehouse_cannot_record_them(untold, monkeypatch):
    def refuse(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    lab = untold
    with monkeypatch.context() as full:
        full.setattr(Folder, "put", refuse)
        assert lab.night() == {} and "Held back 3 findings" in lab.hook.received[0]["problems"][0]
    assert [lab.night(), lab.night()] == [UNTOLD, {}]


def test_the_command_runs_once_for_each_new_finding_that_it_is_for(untold, tmp_path):
    """The first night's warnings are of ended runs, and `e` gets no more than an info."""
    lab, heard = untold, tmp_path / "heard $HOME; x"
    alerts = Alerts(command=Command(("tee", "-a", str(heard)), "warning", kinds=("long",)))
    lab.night(alerts=alerts)
    lab.train(d=2000, e=1000)
    lab.night(alerts=replace(alerts, command=Command(("no-such-program",))))
    assert "missing or not executable" in lab.last.problems[0]
    lab.night(alerts=alerts)
    lab.night(alerts=alerts)
    assert [json.loads(line)["name"] for line in heard.read_text().splitlines()] == ["d"]


@pytest.mark.parametrize(("run", "fault"), [(("sleep", "600"), "stopped after 0.5 s"), (("false",), "with status 1")])
def test_a_command_that_hangs_or_fails_is_a_problem(run, fault):
    finding = {"finding_id": "f", "run_id": "r", "kind": "crash", "name": "a"}
    assert fault in run_for(Command(run, timeout_seconds=0.5), finding, None)


def test_nights_that_overlap_send_once(untold):
    lab = untold
    with ThreadPoolExecutor(2) as pool:
        nights = list(pool.map(run_night, [lab.config] * 2, [InProcess()] * 2))
    assert [night.status for night in nights] == ["ok", "ok"]
    assert len(lab.hook.received) == 1


def test_a_folder_that_is_no_warehouse_is_left_alone_and_the_channel_hears(lab):
    lab.train(a=2000)
    lab.night(warehouse=str(lab.logs))
    assert lab.last.status == "failed" and len(lab.last.problems) == 1
    assert "is not a losswatch warehouse" in lab.hook.received[0]["problems"][0]
    assert [path.name for path in lab.logs.iterdir()] == ["a"]


def test_failed_and_partial_nights_are_loud_and_recorded(lab, tmp_path):
    def nightly(*options):
        status, _, said = call("nightly", "-c", config, *options)
        return status, said.splitlines()

    lab.train(a=2000)
    config, master = tmp_path / "nightly.yaml", f"spark://127.0.0.1:{free_port()}"
    config.write_text("sources: [gone, logs]\nwarehouse: warehouse\nalerts: {webhooks: [{url_env: HOOK}]}")
    status, said = nightly("--master", master)
    assert (status, len(said)) == (3, 1) and f"Cannot reach the Spark master {master}" in said[0]
    status, said = nightly()
    assert (status, said[-1]) == (3, f"losswatch: {tmp_path}/gone: No such file or directory.")
    assert rows(lab.warehouse, "select status, runs_updated from nights order by started_at") == [
        ("failed", None),
        ("partial", 1),
    ]
    assert ["Cannot reach" in message["text"] for message in lab.hook.received] == [True, False]
    assert "gone: No such file" in lab.hook.received[1]["text"]
    assert "gone</code>: No such file" in (lab.warehouse / "report.html").read_text()

    # With nothing new, not even the master is looked for.
    config.write_text(f"sources: logs\nwarehouse: warehouse\nmaster: {master}")
    status, said = nightly()
    assert (status, said[0]) == (0, "Nothing new in 1 file.")


def test_nightly_needs_sources(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    status, _, said = call("nightly")
    assert status == 2 and "needs --config" in said
    assert not list(tmp_path.iterdir())

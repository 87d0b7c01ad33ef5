import signal
from types import SimpleNamespace

import pytest

from losswatch.alerts.delivery import AlertSender
from losswatch.alerts.watching import MOST_MESSAGES, WatchAlerts
from losswatch.config import Alerts, Command, Config, Webhook
from tests.commands import finish, run, start, wait_until
from tests.ingested import Ingested, rows, write_files
from tests.nightly.logs import OUT_OF_MEMORY, process
from tests.synthetic import Spec, write_log


def read_until(process, text):
    """The lines up to the first that holds `text`."""
    lines = []
    while not lines or text not in lines[-1]:
        lines.append(process.stdout.readline())
        assert lines[-1], lines
    return lines


@pytest.fixture
def watcher(tmp_path):
    process = start("ingest", tmp_path / "logs", "-w", tmp_path / "warehouse", "--watch", "--interval", "0.1")
    yield process
    process.kill()


def test_it_follows_a_log_through_outages(watcher, tmp_path):
    manifest = tmp_path / "warehouse" / "manifest.json"

    def train(lines):
        write_log(tmp_path / "draft", Spec(lines=lines, ending="killed"))
        (tmp_path / "logs").mkdir(exist_ok=True)
        (tmp_path / "draft").replace(tmp_path / "logs" / "train.log")

    assert "No such file" in read_until(watcher, "Read 0 of 0")[0]
    train(20)
    assert len(read_until(watcher, "updated 1 run")) == 1
    manifest.rename(tmp_path / "away")
    read_until(watcher, "Trying again")
    train(40)
    (tmp_path / "away").rename(manifest)
    read_until(watcher, "updated 1 run")
    assert rows(tmp_path / "warehouse", "select last_step from runs") == [(4000,)]
    watcher.send_signal(signal.SIGTERM)
    assert finish(watcher) == (0, ["Stopped."])


def test_ctrl_c_during_a_pass_stops_it(watcher, tmp_path):
    read_until(watcher, "Read 0 of 0")
    write_log(tmp_path / "draft" / "train.log", Spec(lines=20_000))
    (tmp_path / "draft").rename(tmp_path / "logs")
    wait_until((tmp_path / "warehouse" / "raw_progress").exists)
    watcher.send_signal(signal.SIGINT)
    status, said = finish(watcher)
    assert (status, said[-1]) == (0, "Stopped.")
    assert rows(tmp_path / "warehouse", "select count(*) from steps") in ([(0,)], [(20_000,)])
    assert not list((tmp_path / "warehouse").glob("_scratch/*"))


def test_a_mistake_at_the_start_ends_it(tmp_path):
    (tmp_path / "thesis.tex").touch()
    status, said = run("ingest", tmp_path, "-w", tmp_path, "--watch")
    assert status == 3 and "is not a losswatch warehouse" in said[0]


def test_it_prints_and_sends_a_crash_once_and_the_next_crash_too(tmp_path, hook):
    def train(*processes):
        write_files(tmp_path, {"draft": "".join(processes)})
        (tmp_path / "draft").replace(tmp_path / "train.log")

    config = "{quiet_after_hours: 1000000, exclude: draft, alerts: {webhooks: [{url_env: HOOK, format: json}]}}"
    write_files(tmp_path, {"watch.yaml": config})
    train(process("a", 0, 0, 2000))
    watcher = start("ingest", ".", "-c", "watch.yaml", "--watch", "--interval", "0.1", cwd=tmp_path)
    try:
        read_until(watcher, "updated 1 run")
        crashes = [process("a", 0, 0, 2500, OUT_OF_MEMORY), process("a", 1, 2000, 2500, OUT_OF_MEMORY)]
        for times in (1, 2):
            train(*crashes[:times])
            read_until(watcher, "Ran out of memory")
            wait_until(lambda times=times: len(rows(tmp_path / "warehouse", "from alerts")) == times)
    finally:
        watcher.terminate()
        finish(watcher)
    assert [message["title"] for message in hook.received] == ["losswatch: 1 new finding in 1 run (1 critical)"] * 2


def test_a_crash_loop_floods_no_channel(tmp_path, hook):
    archive = Ingested(tmp_path)
    config = Config(alerts=Alerts(webhooks=(Webhook("HOOK", "json"),)))
    alerting, log = WatchAlerts(AlertSender(config, archive.warehouse, watched_version=1)), ""
    for number in range(4):
        log += process("a", number, 2000 * (number > 0), 2500, OUT_OF_MEMORY)
        assert alerting.tell(archive.night({"train.log": log}).snapshot.version, []) == []
    assert len(hook.received) == 3
    AlertSender(config, archive.warehouse).send_all([], None)
    assert hook.received[-1]["findings"][0]["occurrences"] == 4


def test_a_command_that_cannot_start_is_told_at_once_and_only_once(hook):
    alerts = Alerts(webhooks=(Webhook("HOOK", "json"),), command=Command(("./cancel.sh --now",)))
    alerting = WatchAlerts(AlertSender(Config(alerts=alerts), None, watched_version=1))
    assert [len(alerting.tell(version, [])) for version in (1, 1, 2, 2, 3)] == [1, 0, 0, 0, 0]
    (message,) = hook.received
    assert "missing or not executable" in message["problems"][0]


def test_problems_are_sent_once_and_a_channel_is_given_rest(hook, monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: now)
    monkeypatch.setattr("losswatch.alerts.watching.time", clock)
    alerting = WatchAlerts(
        AlertSender(Config(alerts=Alerts(webhooks=(Webhook("HOOK", "json"),))), None, watched_version=1)
    )
    hook.retry_afters = ["100"]
    for now in range(0, 200, 10):
        alerting.tell(None, ["gone"])
        assert len(hook.received) == (now >= 100)
    for now in range(200, 230):
        alerting.tell(None, [f"problem {now}"])
    assert len(hook.received) == MOST_MESSAGES
    now = 1000
    alerting.tell(None, ["gone"])
    assert len(hook.received) == MOST_MESSAGES + 1

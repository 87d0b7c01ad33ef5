import random
from dataclasses import replace
from datetime import datetime

import pytest

from losswatch.alerts.digest import Digest
from losswatch.alerts.webhook import json_message
from losswatch.analysis.records import records, stored_records
from losswatch.config import default_thresholds
from losswatch.pipeline.stages import FLEET
from losswatch.warehouse.connect import define_macros, new_connection
from tests import SHARED
from tests.commands import call
from tests.fleet.conftest import FILES
from tests.fleet.logs import START, cluster_run, job
from tests.ingested import WRITTEN, Ingested, rows, write_files

WORDED = "select * exclude (finding_id, incident_id) from incidents order by rank"


def incident(team, kind):
    (row,) = records(team.connection, f"from incidents where kind = '{kind}'")
    return row


def test_each_cause_is_told_once(team):
    select = "select kind, severity, runs, findings, gpu_hours_lost from incidents where severity != 'info'"
    assert set(team.rows(select)) == {
        ("harmful_setting", "critical", 4, 4, 16),
        ("duplicate_jobs", "critical", 2, 4, 4),
        ("below_peers", "critical", 1, 1, 4),
        ("outage", "critical", 3, 3, 0),
        ("slow_host", "warning", 4, 4, 8),
        ("slow_run", "warning", 1, 1, 6),
        ("bad_host", "warning", 6, 6, 0),
    }
    assert team.rows("from findings anti join incidents using (incident_id)") == []
    assert "6 of the 6 attempts that ended with a GPU error ran on flaky" in incident(team, "bad_host")["summary"]
    assert "50% slower on old1" in incident(team, "slow_host")["summary"]
    assert incident(team, "harmful_setting")["summary"].startswith("4 of 4 runs with learning_rate 0.01 diverged")


def test_no_hour_is_wasted_twice(team):
    columns = "gpu_hours, failed_gpu_hours, repeated_gpu_hours, after_best_gpu_hours"
    assert team.under("edited", columns, "costs") == [(6, 0, 0, 2)]
    assert team.under("twice/a", columns, "costs") == [(8, 0, 2, 0)]
    assert team.under("pair/poor", columns, "costs") == [(4, 4, 0, 0)]
    assert team.rows("from costs where wasted_gpu_hours > gpu_hours") == []


def blamed_hosts(archive, shuffles):
    """The hosts that are called bad or slow: as they are, and then with the hosts shuffled among the attempts."""
    connection, dice = new_connection(), random.Random(14)
    define_macros(connection)
    attempts = archive.connection.sql("from attempts where host is not null order by path, line").to_arrow_table()
    profiles, hosts = archive.connection.sql("from profiles").to_arrow_table(), attempts["host"].to_pylist()
    for _ in range(shuffles + 1):
        with FLEET.open(connection, default_thresholds()) as fleet:
            fleet.give(profiles=profiles, attempts=attempts.drop_columns("host").append_column("host", [hosts]))
            fleet.build("bad_hosts", "slow_hosts")
            yield [fleet.connection.execute(f"select host from {kind}_hosts").fetchall() for kind in ("bad", "slow")]
        dice.shuffle(hosts)


def test_shuffled_hosts_are_never_blamed(team):
    real, *shuffled = blamed_hosts(team, 15)
    assert real == [[("flaky",)], [("old1",)]]
    assert shuffled == [[[], []]] * 15


def test_one_run_in_a_crash_loop_blames_no_host_and_a_running_run_ranks_first(tmp_path, config):
    loop = "".join(job("loop", n, (1000 * n, 1000 * n + 1000), "mine", "gpu") for n in range(12))
    files = {name: log for number in range(12) for name, log in cluster_run(number, "node1").items()}
    live = job("live", 91, (0, 1000), ending="read") + job("live", 91.98, (1000, 1500), ending="killed")
    write_files(tmp_path / "logs", files | {"loop/train.log": loop}, START)
    archive = Ingested(tmp_path, {"live/train.log": live}, config=config, now=WRITTEN)
    select = "select kind, severity, running_runs from open_incidents order by rank"
    assert archive.rows(select) == [("crash", "warning", 1), ("crash", "critical", 0)]


def test_nights_keep_ids_and_reopen_an_incident_that_grows_and_forget_leaves_no_trace(team, tmp_path, config):
    late = {name: log for name, log in FILES.items() if name.startswith(("cluster/r5/", "twice/b/", "pair/good"))}
    archive = Ingested(tmp_path, {name: FILES[name] for name in FILES.keys() - late}, config=config)
    where, before = ("-w", archive.warehouse.location), incident(archive, "bad_host")

    def still_open():
        return {row["kind"] for row in call("incidents", *where, "--format", "json").json() if not row["acknowledged"]}

    ids = [incident(archive, kind)["incident_id"][:8] for kind in ("bad_host", "outage")]
    assert call("acknowledge", *ids, *where).err == "Acknowledged 8 findings in 8 runs.\n"
    assert still_open() == {"harmful_setting", "duplicate_jobs", "slow_host", "slow_run"}
    archive.night(late, config=config)
    assert {"bad_host", "outage"} & still_open() == {"bad_host"}
    assert incident(archive, "bad_host")["incident_id"] == before["incident_id"]
    assert archive.rows(WORDED) == team.rows(WORDED)

    gone = [
        run_id
        for folder in ("cluster/r5", "pair/good", "pair/good2", "crawl")
        for (run_id,) in archive.under(folder, "run_id", "runs")
    ]
    assert call("forget", *gone, *where).status == 0
    told = dict(rows(archive.warehouse.location, "select kind, summary from incidents"))
    assert not {"below_peers", "slow_run"} & told.keys() and told["bad_host"].startswith("5 of the 5 attempts")
    assert rows(archive.warehouse.location, "select count(*) from labels") == [(18,)]


def test_an_alert_tells_an_incident_once(team):
    values = {"channel": "email", "severity": "warning", "kinds": [], "now": datetime(2024, 1, 1)}
    due = stored_records(team.result.snapshot, "lists/due_alerts", **values, watched_version=None)
    digest = Digest([finding | {"backlog": False} for finding in due], 20)
    titles = [line.split(":")[0] for line in digest.text().splitlines() if line.startswith("[")]
    assert len(titles) == 7 and titles[0] == "[critical] harmful_setting" and "[warning] bad_host" in titles
    assert sum(len(one["finding_ids"]) for one in json_message(digest)["incidents"]) == len(due) > 20
    lone = replace(digest, findings=[next(one for one in due if one["incident"]["kind"] == "bad_host")])
    assert "Keep jobs off flaky" in lone.text()


@pytest.mark.skipif(not (SHARED / "fleets").is_dir(), reason="needs the public trees")
def test_a_real_cluster_comes_to_a_few_incidents(tmp_path):
    archive = Ingested(tmp_path, {}, paths=[SHARED / "fleets" / "multitarget"])
    assert len(archive.rows("from open_incidents")) <= 10
    assert "13 of the 13 attempts that ended with a GPU error ran on dll6" in incident(archive, "bad_host")["summary"]
    assert incident(archive, "duplicate_jobs")["runs"] == 12
    assert archive.column("select distinct kind from incidents where severity = 'critical'") == ["duplicate_jobs"]
    (_, slow), *shuffled = blamed_hosts(archive, 10)
    assert {host for (host,) in slow} - {"dll4"} == {"tdll1", "tdll2", "tdll4", "tdll5"}
    assert shuffled == [[[], []]] * 10

"""A finding is told, reopened and marked new when it happens again, and not while the same incident goes on."""

import pyarrow.parquet as pq
import pytest

from losswatch.config import Alerts, Config, Webhook
from losswatch.engines.engine import InProcess
from losswatch.nightly.night import run_night
from losswatch.warehouse.store import Warehouse
from tests.commands import call
from tests.ingested import restored, rows, write_files
from tests.nightly.logs import OUT_OF_MEMORY, marian_process, process
from tests.nightly.servers import webhook

# The run `own` is at step 2,000, 4,000 and 6,000 on the three nights.
OWN = "select run_id, 'It is so.' as summary, {} from runs where name = 'own'"
SAME = "'' as incident"
OWN_DETECTORS = {
    "events": f"{SAME}, 700 as step, list_filter([700, 3100, 4500], lambda s: s < last_step) as steps",
    "latest_event": f"{SAME}, list_max(list_filter([700, 3100], lambda s: s < last_step)) as step",
    "every_line": f"{SAME}, 1000 as step, range(1000, last_step, 100) as steps",
    "periodic": f"{SAME}, 300 as step, range(300, last_step, 600) as steps",
    "stream": f"{SAME}, 200 as step, list_filter(range(200, last_step), lambda s: s % 360 in (0, 170)) as steps",
    "at_the_end": f"{SAME}, last_step as step",
    "mended": "1000 as step, if(last_step = 4000, 'info', 'warning') as severity",
    "worse": "1000 as step, if(last_step < 6000, 'warning', 'critical') as severity",
}
GONE_AND_BACK = OWN.format(SAME) + " and last_step != 4000"
SHIFT = """
select run_id, 1000 as step, if(last_step < 4000, 'restart', 'data') as incident, 'It shifts.' as summary
from runs where name = 'own'
"""


def crashing(name, *stretches):
    return "".join(process(name, number, *steps, OUT_OF_MEMORY) for number, steps in enumerate(stretches))


def logs(night):
    """The logs on each of three nights."""
    nan = [process("nan", 0, 0, 2500, nan_from=2300), process("nan", 1, 2000, 2600, nan_from=2300)]
    sound = marian_process("half_dump", 0, validates=True)
    texts = {
        "same_step": crashing("same_step", *[(0, 2500), (2000, 2500)][: night + 1]),
        "loop": crashing("loop", (0, 2500), *[(2000, 2000)] * (3 * night)),
        "resumed": crashing("resumed", (0, 2500)) + process("resumed", 1, 2000, 2000 + 1000 * night) * (night > 0),
        "nan": "".join(nan[: night + 1]),
        "still_nan": process("still_nan", 0, 0, 2500 + 500 * night, nan_from=2300),
        "rule_back": "".join(marian_process("rule_back", number, number == 1) for number in range(night + 1)),
        "rule_stays": "".join(marian_process("rule_stays", number, False) for number in range(night + 1)),
        "half_dump": sound if night else sound[: sound.index("valid-sets")],
        "own": process("own", 0, 0, 2000 + 2000 * night),
    }
    return {f"{name}/train.log": text for name, text in texts.items()}


class Team:
    def __init__(self, folder, hook):
        self.folder, self.hook, self.warehouse = folder, hook, str(folder / "warehouse")
        detectors = {f"own/{kind}.sql": OWN.format(columns) for kind, columns in OWN_DETECTORS.items()}
        write_files(folder, detectors | {"own/gone_and_back.sql": GONE_AND_BACK, "own/loss_shift.sql": SHIFT})
        self.config = Config(
            sources=(str(folder / "logs"),),
            warehouse=self.warehouse,
            quiet_after_hours=1e6,
            detectors=(folder / "own",),
            alerts=Alerts(webhooks=(Webhook("HOOK", "json"),)),
        )

    def night(self, files):
        """What was told, what is open and what is marked new, among the warnings."""
        write_files(self.folder / "logs", files)
        self.hook.received.clear()
        assert run_night(self.config, InProcess()).problems == []
        told = [finding for message in self.hook.received for finding in message["findings"]]
        listed = call("findings", "-w", self.warehouse, "--severity", "warning", "--format", "json").json()
        latest = "select finding_id from sightings where news_version = (select max(version) from nights)"
        new = {finding_id for (finding_id,) in rows(self.warehouse, latest)}
        return {
            "told": labels(told),
            "open": labels(finding for finding in listed if not finding["acknowledged"]),
            "new": labels(finding for finding in listed if finding["finding_id"] in new),
        }

    def acknowledge_all(self):
        assert call("acknowledge", "-w", self.warehouse, "--run", "/").status == 0


def labels(findings):
    return {finding["kind"] if finding["name"] == "own" else finding["name"] for finding in findings}


@pytest.fixture(scope="module")
def first_night(tmp_path_factory):
    """A team that has acknowledged all of its first night, and what that night showed."""
    with webhook() as hook, pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOOK", hook.url)
        patch.setenv("no_proxy", "127.0.0.1")
        team = Team(tmp_path_factory.mktemp("team"), hook)
        shown = team.night(logs(0))
        team.acknowledge_all()
        yield team, shown


@pytest.fixture
def team(first_night):
    with restored(first_night[0].folder):
        yield first_night[0]


SECOND_NIGHT = {"same_step", "loop", "nan", "events", "latest_event"}
THIRD_NIGHT = {"loop", "events", "mended", "gone_and_back", "worse", "rule_back"}


def test_only_a_new_occurrence_is_told_reopened_and_new(team, first_night):
    faulty = {"same_step", "loop", "resumed", "nan", "still_nan", "rule_back", "rule_stays"}
    assert first_night[1]["open"] == {*faulty, *OWN_DETECTORS, "gone_and_back", "loss_shift"}
    assert team.night(logs(1)) == dict.fromkeys(["told", "open", "new"], SECOND_NIGHT)
    assert all(finding["again"] for finding in team.hook.received[0]["findings"])
    assert "new: happened again" in (team.folder / "warehouse" / "report.html").read_text()
    assert team.night(logs(2)) == {"told": THIRD_NIGHT, "new": THIRD_NIGHT, "open": SECOND_NIGHT | THIRD_NIGHT}
    assert team.night({})["told"] == set()


def test_what_a_new_detector_finds_in_ended_runs_is_counted_and_news_comes_first(team):
    write_files(team.folder, {"own/fussy.sql": "select run_id, 'It is so.' as summary from runs"})
    write_files(team.folder / "logs", {"late/train.log": crashing("late", (0, 2500))})
    team.night({})
    (message,) = team.hook.received
    ended = {name for (name,) in rows(team.warehouse, "select name from runs where status = 'crashed'")} - {"late"}
    assert ended == {"same_step", "loop", "resumed"}
    assert message["title"].endswith("; 3 existing findings in 3 runs (3 warning)")
    assert [(one["name"] in ended, one["backlog"]) for one in message["findings"]] == [
        *[(False, False)] * (message["total"] - 3),
        *[(True, True)] * 3,
    ]
    assert team.night({})["told"] == set()


def test_rows_of_format_1_keep_their_meaning(team):
    added = {"occurrences", "latest_attempt", "occurrence_id", "news", "news_at", "news_version", "former_ids"}
    added |= {"backlog"}
    with Warehouse(team.warehouse).transaction() as transaction:
        for table in ("findings", "sightings", "alerts", "acknowledgements"):
            for part in transaction.parts(table):
                old = pq.read_table(transaction.local_path(part))
                pq.write_table(old.drop_columns(added & set(old.column_names)), team.folder / "old.parquet")
                transaction.store(table, part.shard, team.folder / "old.parquet", part.rows)
                transaction.drop(part)
        transaction.commit()
    assert team.night(logs(1)) == dict.fromkeys(["told", "open", "new"], SECOND_NIGHT)
    assert team.night(logs(2))["told"] == THIRD_NIGHT

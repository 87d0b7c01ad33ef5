"""Alerts on the planted runs as they grow. For the figures of docs/alerts.md: python -m tests.nightly.test_growth."""

import random
import sys
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from losswatch.alerts.delivery import AlertSender
from losswatch.analysis.records import records
from losswatch.config import Config
from tests import SHARED
from tests.ingested import Ingested

# The logs' own times are long past, and their runs must count as running until the last night.
GROWING = Config(quiet_after_hours=1e6)
FATAL = """
select finding_id, name, kind from findings inner join runs using (run_id)
where severity != 'info' and (kind = 'crash' or contains(summary, 'NaN or infinite from'))
"""


@dataclass
class Listener:
    """A channel that keeps what it is told."""

    heard: list = field(default_factory=list)
    name = "listener"
    most_listed = 1000

    def fitted(self, digest):
        return digest

    def send(self, digest):
        self.heard += digest.findings


def cut_logs(folder, night, nights, dice):
    """Each run's files up to a random byte in that night's share of them. Configs are whole."""
    files = {}
    for run in sorted(path for path in folder.iterdir() if path.is_dir()):
        share = 1 if night == nights else (night + dice.uniform(-0.5, 0.5)) / nights
        for file in filter(Path.is_file, run.rglob("*")):
            data, is_config = file.read_bytes(), file.suffix in (".yml", ".py")
            if night == 1 or not is_config:
                files[file.relative_to(folder)] = data if is_config else data[: int(len(data) * share)]
    return files


def grow(folder, scratch, seed, nights):
    """All alerts, those whose finding is gone in the end, and the crashes and NaNs that were not told at once."""
    archive, listener, dice, late = Ingested(scratch), Listener(), random.Random(seed), []
    for night in range(1, nights + 1):
        files = cut_logs(folder, night, nights, dice)
        archive.night(files, datetime.now(UTC), config=GROWING if night < nights else Config())
        assert AlertSender(GROWING, archive.warehouse).send(listener, []).problems == []
        told = {alert["finding_id"] for alert in listener.heard}
        late += [finding for finding in records(archive.connection, FATAL) if finding["finding_id"] not in told]
    standing = set(archive.column("select unnest([finding_id] || former_ids) from sightings"))
    return listener.heard, [alert for alert in listener.heard if alert["finding_id"] not in standing], late


def test_few_alerts_are_for_findings_that_vanish(shared, tmp_path):
    alerts, vanished, late = grow(shared / "planted", tmp_path, seed=0, nights=3)
    assert len(alerts) > 30 and not late
    assert len(vanished) < 0.05 * len(alerts), [(alert["name"], alert["summary"]) for alert in vanished]


if __name__ == "__main__":
    for seed in map(int, sys.argv[1:] or range(5)):
        with TemporaryDirectory() as scratch:
            alerts, vanished, late = grow(SHARED / "planted", Path(scratch), seed, nights=8)
        repeats = sum(alert["again"] for alert in alerts)
        print(
            f"Seed {seed}: {len(vanished)} of {len(alerts)} alerts vanished, {repeats} were repeats, {len(late)} late"
        )
        for alert in vanished:
            print(f"  {alert['name']}, {alert['kind']}: {alert['summary']}")

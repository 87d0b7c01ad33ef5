"""One night: an ingest, a report, alerts, and a row of `nights`. A stage that fails does not stop the next."""

import glob
import socket
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from losswatch.alerts.delivery import AlertSender, channel_names
from losswatch.analysis.records import stored_records
from losswatch.config import Config
from losswatch.engines.engine import Engine
from losswatch.errors import LosswatchError
from losswatch.pipeline.job import Ingested, ingest
from losswatch.pipeline.workers import Progress
from losswatch.read.masking import mask_secrets
from losswatch.report.page import DEFAULT_NAME, report_exists, write_report
from losswatch.warehouse.location import absolute
from losswatch.warehouse.store import Warehouse

_DATE = "{date}"


@dataclass
class Night:
    started_at: datetime
    ingested: Ingested | None = None
    new_findings: int | None = None
    alerted: list[str] = field(default_factory=list)  # finding ids, once for each channel that was told
    report: str | None = None
    problems: list[str] = field(default_factory=list)

    @property
    def status(self) -> str:
        return "failed" if not self.ingested else "partial" if self.problems else "ok"

    @contextmanager
    def stage(self) -> Iterator[None]:
        """Notes any failure and goes on: with nobody watching, a fault of our own must reach the channels too."""
        try:
            yield
        except Exception as error:
            cause = str(error) if isinstance(error, LosswatchError) else f"{type(error).__name__}: {error}"
            self.add_problems([cause])

    def add_problems(self, problems: Iterable[str]) -> None:
        self.problems = list(dict.fromkeys([*self.problems, *map(mask_secrets, problems)]))


def run_night(config: Config, engine: Engine, progress: Progress = lambda stage, done, total: None) -> Night:
    night, began, warehouse = Night(datetime.now(UTC)), time.monotonic(), None
    reports = absolute(config.report or f"{config.warehouse}/{DEFAULT_NAME}")
    # A report that is kept among the logs must not look like news to the next night.
    config = replace(config, exclude=(*config.exclude, glob.escape(reports).replace(_DATE, "????-??-??")))
    with night.stage():
        warehouse = Warehouse(config.warehouse)
        night.ingested = ingest(warehouse, config.sources, config, engine, progress)
        night.add_problems(night.ingested.problems)
    if night.ingested:
        with night.stage():
            _report(night, night.ingested, reports.replace(_DATE, f"{night.started_at.astimezone():%Y-%m-%d}"), config)
    with night.stage():
        delivered = AlertSender(config, warehouse if night.ingested else None).send_all(night.problems, night.report)
        night.alerted = delivered.finding_ids
        night.add_problems(delivered.problems)
    if warehouse:
        with night.stage():
            warehouse.append("nights", [_row(night, config, engine) | {"seconds": time.monotonic() - began}])
    return night


def _report(night: Night, ingested: Ingested, location: str, config: Config) -> None:
    """A night that changes nothing leaves the last report in place."""
    findings = stored_records(ingested.snapshot, "lists/nights_findings")
    night.new_findings = sum(finding["new"] for finding in findings)
    if ingested.committed or night.new_findings or night.problems or not report_exists(location):
        write_report(location, ingested, findings, config.dashboard_url)
    night.report = location


def _row(night: Night, config: Config, engine: Engine) -> dict[str, object]:
    row: dict[str, object] = {
        "started_at": night.started_at,
        "status": night.status,
        "problems": night.problems,
        "host": socket.gethostname(),
        "master": engine.master_used and mask_secrets(engine.master_used),
        "new_findings": night.new_findings,
        "channels": channel_names(config),
        "alerts_sent": len(night.alerted),
        "report": night.report,
    }
    if ingested := night.ingested:
        row |= {
            "version": ingested.snapshot.version,
            "files_seen": ingested.files_seen,
            "files_read": ingested.files_read,
            "files_failed": sum(trouble.status == "failed" for trouble in ingested.troubles),
            "runs_updated": ingested.runs_modelled,
        }
    return row

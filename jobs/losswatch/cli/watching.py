"""What `ingest --watch` prints and sends after each pass."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

from losswatch.alerts.delivery import AlertSender
from losswatch.alerts.watching import WatchAlerts
from losswatch.cli.context import outcome_text, report_trouble
from losswatch.cli.listing import Filters, list_findings
from losswatch.config import Config
from losswatch.display import counted
from losswatch.nightly.watch import repeat
from losswatch.pipeline.job import Ingested
from losswatch.read.masking import mask_secrets
from losswatch.severity import Severity
from losswatch.terminal.findings import print_paragraphs
from losswatch.terminal.output import say
from losswatch.warehouse.store import Snapshot, Warehouse

_MOST_PRINTED = 10


class Watch:
    """Reports each commit with its new findings, and a trouble or a failure once for as long as it lasts."""

    def __init__(self, config: Config, one_pass: Callable[[], Ingested], interval: float) -> None:
        self._config, self._one_pass, self._interval = config, one_pass, interval
        self._alerts: WatchAlerts | None = None
        self._printed_version = 0
        self._failure: str | None = None
        self._missing: dict[str, str] = {}
        self._troubled: set[tuple[str, str]] = set()  # paths and statuses. The figures in a reason move as a log grows.

    def run(self) -> None:
        repeat(self._pass, self._interval, self._failed)
        say("Stopped.")

    def _pass(self) -> None:
        ingested = self._one_pass()
        version = ingested.snapshot.version
        self._report_new_trouble(ingested)
        if ingested.committed or self._failure or not self._alerts:
            _say_now(outcome_text(ingested))
        self._failure = None
        if not self._alerts:
            sender = AlertSender(self._config, Warehouse(self._config.warehouse), watched_version=version)
            self._alerts = WatchAlerts(sender)
            self._printed_version = version - ingested.committed
        if version != self._printed_version:
            self._print_news(ingested.snapshot)
        self._tell(version, ingested.problems)

    def _report_new_trouble(self, ingested: Ingested) -> None:
        missing = dict(ingested.missing.items() - self._missing.items())
        files = [file for file in ingested.troubles if (file.path, file.status) not in self._troubled]
        report_trouble(replace(ingested, missing=missing, troubles=files))
        self._missing = ingested.missing
        self._troubled.update((file.path, file.status) for file in files)

    def _failed(self, error: Exception) -> None:
        """The wording of one outage can differ from pass to pass, so only its first failure is told."""
        if self._failure is None:
            _say_now(f"{error} Trying again every {self._interval:g} s.")
            self._failure = str(error)
        self._tell(None, [self._failure])

    def _print_news(self, snapshot: Snapshot) -> None:
        filters = Filters(Severity(self._config.alerts.severity), after_version=self._printed_version, only_open=True)
        if news := list_findings(snapshot, filters):
            print_paragraphs(news[:_MOST_PRINTED], with_ids=True)
        if news[_MOST_PRINTED:]:
            say(f"And {counted(len(news) - _MOST_PRINTED, 'more finding')}: see `losswatch findings`.")
        self._printed_version = snapshot.version

    def _tell(self, version: int | None, problems: list[str]) -> None:
        for fault in self._alerts.tell(version, list(map(mask_secrets, problems))) if self._alerts else ():
            _say_now(fault)


def _say_now(text: str) -> None:
    say(f"{datetime.now():%H:%M:%S} {text}")

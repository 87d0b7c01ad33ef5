"""Gives each channel one digest of what it has not been told, and records what arrived."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from losswatch.alerts import command
from losswatch.alerts.channel import Channel, DeliveryError
from losswatch.alerts.digest import Digest, Finding
from losswatch.alerts.mail import MailChannel
from losswatch.alerts.webhook import WebhookChannel
from losswatch.analysis.records import stored_records
from losswatch.config import Config
from losswatch.display import counted
from losswatch.errors import LosswatchError
from losswatch.warehouse.journal import write_entry
from losswatch.warehouse.layout import APPENDED
from losswatch.warehouse.snapshot import Snapshot
from losswatch.warehouse.storage import explained
from losswatch.warehouse.store import Warehouse


@dataclass
class Delivered:
    finding_ids: list[str] = field(default_factory=list)  # once for each channel that was told
    problems: list[str] = field(default_factory=list)
    messages: int = 0
    held_back: bool = False  # findings were due, and could not have been recorded
    pause: float = 0  # the seconds for which a server asked to be left alone


def channels(config: Config) -> list[Channel]:
    email = config.alerts.email
    return [*map(WebhookChannel, config.alerts.webhooks), *([MailChannel(email)] if email else [])]


def channel_names(config: Config) -> list[str]:
    return [*(channel.name for channel in channels(config)), *([command.NAME] if config.alerts.command else [])]


@dataclass(frozen=True)
class AlertSender:
    """Without a warehouse it sends only problems."""

    config: Config
    warehouse: Warehouse | None
    watched_version: int | None = None  # after the first pass of a watch

    def send_all(self, problems: Sequence[str], report: str | None) -> Delivered:
        outcomes = [self.run_command()]
        problems = [*problems, *outcomes[0].problems]
        outcomes += [self.send(channel, problems, report) for channel in channels(self.config)]
        return Delivered(
            [finding_id for outcome in outcomes for finding_id in outcome.finding_ids],
            list(dict.fromkeys(problem for outcome in outcomes for problem in outcome.problems)),
        )

    def send(
        self, channel: Channel, problems: Sequence[str], report: str | None = None, knows_of_hold: bool = False
    ) -> Delivered:
        delivered = Delivered()
        with self._due(channel.name, self.config.alerts.severity, (), delivered) as due:
            problems = problems if knows_of_hold else [*problems, *delivered.problems]
            if not (due or problems):
                return delivered
            digest = Digest(due, channel.most_listed, problems, self.config.dashboard_url, report)
            digest = channel.fitted(replace(digest, occasion="the watch") if self.watched_version else digest)
            try:
                remark = channel.send(digest)
            except DeliveryError as error:
                delivered.problems.append(f"No alert reached {channel.name}: {error}. It will be tried again.")
                delivered.pause = error.pause
                return delivered
            if remark:
                delivered.problems.append(f"The alert by {channel.name} did not reach everyone: {remark}.")
            delivered.messages = 1
            listed = [finding for entry in digest.entries for finding in entry]
            # A receipt goes by position, so the findings that the message spelled out come first.
            ids = {finding["finding_id"] for finding in listed}
            self._record(channel.name, sorted(due, key=lambda one: one["finding_id"] not in ids), len(ids), delivered)
        return delivered

    def run_command(self) -> Delivered:
        """A command that has started is never repeated for that occurrence, so it is recorded first."""
        delivered, wanted = Delivered(), self.config.alerts.command
        if not wanted:
            return delivered
        # This is told at once, and not only when a run has failed and the command is needed.
        if fault := command.why_it_cannot_start(wanted):
            return Delivered(problems=[fault])
        with self._due(command.NAME, wanted.severity, wanted.kinds, delivered) as due:
            # Nothing should be done about the ended runs of an archive.
            archived = [finding for finding in due if finding["backlog"] and finding["status"] != "running"]
            live = [finding for finding in due if not finding["backlog"] or finding["status"] == "running"]
            self._record(command.NAME, archived, 0, delivered)
            delivered.finding_ids.clear()
            for finding in command.within_budget(live):
                if not self._record(command.NAME, [finding], 1, delivered):
                    break
                if fault := command.run_for(wanted, finding, self.config.dashboard_url):
                    delivered.problems.append(fault)
        return delivered

    @contextmanager
    def _due(self, channel: str, severity: str, kinds: Sequence[str], delivered: Delivered) -> Iterator[list[Finding]]:
        """The findings to send, under the writer's lock, which keeps two jobs from both sending one.

        Findings wait while the warehouse cannot record them, or else every night would send them again.
        """

        def due_in(snapshot: Snapshot) -> list[Finding]:
            now = datetime.now(UTC).replace(tzinfo=None)
            values = {"channel": channel, "severity": severity, "kinds": list(kinds), "now": now}
            return stored_records(snapshot, "lists/due_alerts", **values, watched_version=self.watched_version)

        with ExitStack() as stack:
            due = due_in(self.warehouse.snapshot()) if self.warehouse else []
            if due and self.warehouse:
                try:
                    transaction = stack.enter_context(self.warehouse.transaction())
                    due = due_in(transaction.snapshot)
                    # The transaction is never committed, so this trial leaves nothing behind.
                    with explained("write", self.warehouse.location), TemporaryDirectory(prefix="losswatch-") as folder:
                        write_entry("alerts", _receipts(channel, due, 0), Path(folder, "trial.parquet"))
                        transaction.store("alerts", APPENDED, Path(folder, "trial.parquet"), len(due))
                except LosswatchError as error:
                    waiting = counted(len(due), "finding")
                    delivered.problems.append(f"Held back {waiting}, because no alert can be recorded. {error}")
                    due, delivered.held_back = [], True
            yield due

    def _record(self, channel: str, findings: Sequence[Finding], listed: int, delivered: Delivered) -> bool:
        delivered.finding_ids += [finding["finding_id"] for finding in findings]
        try:
            if self.warehouse:
                self.warehouse.append("alerts", _receipts(channel, findings, listed))
        except LosswatchError as error:
            delivered.problems.append(f"The alert by {channel} was not recorded, so it may come again. {error}")
            return False
        return True


def _receipts(channel: str, findings: Sequence[Finding], listed: int) -> list[dict[str, object]]:
    now = datetime.now(UTC)
    return [
        {name: finding[name] for name in ("finding_id", "severity", "occurrence_id")}
        | {"channel": channel, "listed": position < listed, "sent_at": now}
        for position, finding in enumerate(findings)
    ]

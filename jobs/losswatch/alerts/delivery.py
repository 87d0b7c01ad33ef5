"""Gives each channel one digest of what it has not been told, and records what arrived."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from datetime import UTC, datetime

from losswatch.alerts.channel import Channel, DeliveryError
from losswatch.alerts.digest import Digest, Finding
from losswatch.alerts.mail import MailChannel
from losswatch.alerts.webhook import WebhookChannel
from losswatch.analysis.records import stored_records
from losswatch.config import Config
from losswatch.warehouse.store import Warehouse


@dataclass
class Delivered:
    findings: int = 0  # counted once for each channel
    problems: list[str] = field(default_factory=list)


def channels(config: Config) -> list[Channel]:
    email = config.alerts.email
    return [*map(WebhookChannel, config.alerts.webhooks), *([MailChannel(email)] if email else [])]


def send_alerts(config: Config, problems: Sequence[str], report: str | None, warehouse: Warehouse | None) -> Delivered:
    """Sends `problems`, with the findings that are due in `warehouse` if there is one."""
    delivered = Delivered()
    for channel in channels(config):
        with ExitStack() as stack:
            due: list[Finding] = []
            if warehouse:
                # The writer's lock keeps two nights that overlap from both sending a finding.
                snapshot = stack.enter_context(warehouse.transaction()).snapshot
                due = stored_records(
                    snapshot, "lists/due_alerts", channel=channel.name, severity=config.alerts.severity
                )
            digest = Digest(due, channel.most_listed, problems, config.dashboard_url, report)
            if (due or problems) and _send(channel, digest, delivered) and warehouse:
                warehouse.append("alerts", _receipts(channel, digest))
    return delivered


def _send(channel: Channel, digest: Digest, delivered: Delivered) -> bool:
    try:
        remark = channel.send(digest)
    except DeliveryError as error:
        delivered.problems.append(f"No alert reached {channel.name}: {error}. The next night tries again.")
        return False
    if remark:
        delivered.problems.append(f"The alert by {channel.name} did not reach everyone: {remark}.")
    delivered.findings += len(digest.findings)
    return True


def _receipts(channel: Channel, digest: Digest) -> list[dict[str, object]]:
    now, listed = datetime.now(UTC), len(digest.listed)
    return [
        {
            "channel": channel.name,
            "finding_id": finding["finding_id"],
            "severity": finding["severity"],
            "listed": position < listed,
            "sent_at": now,
        }
        for position, finding in enumerate(digest.findings)
    ]

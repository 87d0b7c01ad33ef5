"""Marks findings as dealt with, for the command line and the dashboard."""

from collections.abc import Iterable
from datetime import UTC, datetime

from losswatch.analysis.records import Record
from losswatch.warehouse.store import Warehouse


def record_acknowledgements(
    warehouse: Warehouse, findings: Iterable[Record], note: str | None, withdrawn: bool
) -> None:
    """Each holds for the finding as it is given, so a later occurrence or a higher severity is news again."""
    change = {"note": note, "withdrawn": withdrawn, "acknowledged_at": datetime.now(UTC)}
    rows = [{name: row[name] for name in ("finding_id", "severity", "occurrence_id")} | change for row in findings]
    warehouse.append("acknowledgements", rows)

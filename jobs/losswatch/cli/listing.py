"""The findings that pass a command's filters, and the exit status that they call for."""

from dataclasses import asdict, dataclass, replace
from datetime import datetime
from difflib import get_close_matches

import typer
from duckdb import DuckDBPyConnection

from losswatch.analysis.records import Record, connect_for, records, shipped_sql, stored_records
from losswatch.errors import UsageError
from losswatch.severity import Severity
from losswatch.sqlfiles import shipped
from losswatch.terminal.findings import print_paragraphs
from losswatch.terminal.output import Format, print_rows
from losswatch.warehouse.snapshot import Snapshot

_FINDINGS = "lists/findings"


@dataclass(frozen=True)
class Filters:
    severity: Severity
    kinds: list[str] | None = None
    run: str | None = None
    toolkit: str | None = None
    since: datetime | None = None
    limit: int | None = None


def list_findings(snapshot: Snapshot, filters: Filters) -> list[Record]:
    return stored_records(snapshot, _FINDINGS, **asdict(filters))


def print_findings(snapshot: Snapshot, filters: Filters, format: Format, fail_on: Severity | None) -> None:
    connection, select = connect_for(snapshot, _FINDINGS), shipped_sql(_FINDINGS, **asdict(filters))
    _refuse_misspelt(connection, filters.kinds or [])
    if format == Format.table:
        print_paragraphs(records(connection, select))
    else:
        print_rows(connection.execute(select), format)
    if fail_on and list_findings(snapshot, replace(filters, severity=fail_on, limit=1)):
        raise typer.Exit(1)


def _refuse_misspelt(connection: DuckDBPyConnection, kinds: list[str]) -> None:
    """A misspelt kind would match nothing, and so pass --fail-on. Users' detectors add kinds of their own."""
    if not kinds:
        return
    found = {kind for (kind,) in connection.execute("select distinct kind from findings").fetchall()}
    for kind in kinds:
        near = get_close_matches(kind, shipped("detect/detectors"), n=1)
        if near and kind not in {*near, *found}:
            raise UsageError(f"{kind} is not a kind of finding. Did you mean {near[0]}?")

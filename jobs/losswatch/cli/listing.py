"""The findings that pass a command's filters, and the exit status that they call for."""

from dataclasses import asdict, dataclass, replace
from datetime import datetime

import typer
from duckdb import DuckDBPyConnection

from losswatch.analysis.records import Record, connect_for, records, shipped_records, shipped_sql, stored_records
from losswatch.config import Config, shipped_kinds
from losswatch.errors import LosswatchError, UsageError
from losswatch.severity import Severity
from losswatch.spelling import did_you_mean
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
    after_version: int | None = None  # only the news of later versions
    incident: str | None = None  # an id, or its start
    only_open: bool = False  # leaves out the acknowledged


def list_findings(snapshot: Snapshot, filters: Filters) -> list[Record]:
    return stored_records(snapshot, _FINDINGS, **asdict(filters))


def print_findings(
    snapshot: Snapshot,
    filters: Filters,
    format: Format,
    fail_on: Severity | None,
    config: Config | None = None,
    with_ids: bool = True,
) -> None:
    connection, select = connect_for(snapshot, _FINDINGS), shipped_sql(_FINDINGS, **asdict(filters))
    if filters.kinds:
        _check_kinds(connection, filters.kinds, config or Config(), strict=bool(fail_on))
    if filters.incident and not list_findings(snapshot, Filters(Severity.info, incident=filters.incident, limit=1)):
        raise UsageError(f"No incident has the id {filters.incident}. See `losswatch incidents`.")
    if fail_on:
        _require_runs(connection, filters)
    if format == Format.table:
        print_paragraphs(records(connection, select), with_ids)
    else:
        print_rows(connection.execute(select), format)
    if fail_on and list_findings(snapshot, replace(filters, severity=fail_on, only_open=True, limit=1)):
        raise typer.Exit(1)


def _require_runs(connection: DuckDBPyConnection, filters: Filters) -> None:
    (count,) = shipped_records(connection, "lists/checked_runs", run=filters.run, toolkit=filters.toolkit)
    if not count["runs"]:
        raise LosswatchError("No run was read, so --fail-on checked nothing. Check the paths of the logs.")
    if not count["matching"]:
        raise UsageError("No run passes --run and --toolkit, so --fail-on checked nothing. See `losswatch runs`.")


def _check_kinds(connection: DuckDBPyConnection, kinds: list[str], config: Config, strict: bool) -> None:
    """An unknown kind may be that of a detector in a config that was not given. Only a gate must be sure of it."""
    found = {kind for (kind,) in connection.execute("select distinct kind from findings").fetchall()}
    own = {file.stem for folder in config.detectors for file in folder.rglob("*.sql")}
    known = {*found, *own, *shipped_kinds()}
    for kind in kinds:
        hint = did_you_mean(kind, sorted(known))
        if hint or (strict and kind not in known):
            raise UsageError(f"{kind} is not a kind of finding.{hint or ' If it is your own, give its --config.'}")
        if strict and kind in config.disable and kind not in found:
            raise UsageError(f"The config disables {kind}, so --fail-on cannot check it.")

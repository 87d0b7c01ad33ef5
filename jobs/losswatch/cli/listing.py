"""Prints the findings of a snapshot, as sentences or as rows."""

from __future__ import annotations

import os
import shutil
import sys
import textwrap
from collections import Counter
from collections.abc import Mapping
from difflib import get_close_matches
from typing import TYPE_CHECKING, Any, cast

import typer

from losswatch.cli.options import Format, Severity
from losswatch.cli.output import counted, print_rows, printable, say
from losswatch.errors import UsageError

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

    from losswatch.warehouse.store import Snapshot

COLOURS = {"critical": "red", "warning": "yellow", "info": "cyan"}
_INDENT = " " * 10
_WIDEST = 120


def open_list(snapshot: Snapshot, name: str, filters: Mapping[str, object]) -> DuckDBPyConnection:
    """A connection in which `listed` is a file of sql/lists/ under these filters."""
    from losswatch.sqlfiles import shipped
    from losswatch.warehouse.connect import connect, constant

    select = shipped("lists")[name].text
    connection = connect(snapshot, for_sql=select)
    for variable, value in filters.items():
        connection.execute(f'set variable "{variable}" = {constant(value)}')
    connection.execute(f"create view listed as\n{select}")
    return connection


def print_findings(
    snapshot: Snapshot, format: Format, severity: Severity, fail_on: Severity | None, **filters: object
) -> None:
    connection = open_list(snapshot, "findings", {"severities": severity.and_above(), **filters})
    _refuse_misspelt(connection, cast(list[str], filters.get("kinds") or []))
    result = connection.execute("from listed")
    if format == Format.table:
        names = [column[0] for column in result.description]
        findings = [dict(zip(names, row, strict=True)) for row in result.fetchall()]
        width = min(shutil.get_terminal_size((_WIDEST, 0)).columns, _WIDEST) if sys.stdout.isatty() else None
        typer.echo("".join(finding_text(finding, width) for finding in findings), nl=False)
        say(_tally(findings))
    else:
        print_rows(result, format)
    if fail_on:
        failing = open_list(snapshot, "findings", {**filters, "severities": fail_on.and_above(), "limit": 1})
        if failing.execute("from listed").fetchall():
            raise typer.Exit(1)


def _refuse_misspelt(connection: DuckDBPyConnection, kinds: list[str]) -> None:
    """A misspelt kind would match nothing, and so pass --fail-on. Users' detectors add kinds of their own."""
    from losswatch.sqlfiles import shipped

    for kind in kinds:
        near = get_close_matches(kind, shipped("detectors"), n=1)
        if (
            near
            and near != [kind]
            and (kind,) not in connection.execute("select distinct kind from findings").fetchall()
        ):
            raise UsageError(f"{kind} is not a kind of finding. Did you mean {near[0]}?")


def finding_text(finding: Mapping[str, Any], width: int | None) -> str:
    """A finding as a paragraph. With no width, each sentence stays on one line, for grep."""
    step = f" at step {finding['step']}" if finding["step"] is not None else ""
    label = typer.style(finding["severity"].ljust(len(_INDENT)), fg=COLOURS[finding["severity"]], bold=True)
    lines = [label + typer.style(printable(finding["name"]), bold=True) + printable(f"  {finding['kind']}{step}")]
    for sentence in map(printable, filter(None, [finding["summary"], finding["advice"]])):
        wrapped = textwrap.wrap(sentence, width - len(_INDENT), break_on_hyphens=False) if width else [sentence]
        lines += [_INDENT + line for line in wrapped]
    if finding["path"]:
        place = finding["path"].removeprefix(f"{os.getcwd()}/") + (f":{finding['line']}" if finding["line"] else "")  # noqa: PTH109
        lines.append(_INDENT + typer.style(printable(place), dim=True))
    return "\n".join(lines) + "\n\n"


def _tally(findings: list[dict[str, Any]]) -> str:
    if not findings:
        return "No findings."
    counts = Counter(finding["severity"] for finding in findings)
    runs = counted(len({finding["run_id"] for finding in findings}), "run")
    return (
        f"{counted(len(findings), 'finding')} in {runs}: {', '.join(f'{n:,} {level}' for level, n in counts.items())}."
    )

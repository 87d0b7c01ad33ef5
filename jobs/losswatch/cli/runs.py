"""`losswatch runs`."""

from enum import StrEnum
from typing import Annotated

import typer

from losswatch.cli.context import latest_snapshot
from losswatch.cli.options import ConfigOption, FormatOption, LimitOption, RunOption, ToolkitOption, WarehouseOption
from losswatch.terminal.output import Format, print_rows


class Status(StrEnum):
    running = "running"
    finished = "finished"
    stopped_early = "stopped_early"
    crashed = "crashed"
    killed = "killed"
    unknown = "unknown"


def runs(
    warehouse: WarehouseOption = None,
    config: ConfigOption = None,
    run: RunOption = None,
    status: Annotated[list[Status] | None, typer.Option(help="Only runs with this status.")] = None,
    toolkit: ToolkitOption = None,
    limit: LimitOption = None,
    format: FormatOption = Format.table,
) -> None:
    """List the runs. JSON and CSV have every column."""
    from losswatch.analysis.records import connect_for, shipped_sql

    connection = connect_for(latest_snapshot(config, warehouse), "lists/runs")
    select = shipped_sql("lists/runs", run=run, statuses=status, toolkit=toolkit, limit=limit)
    if format == Format.table:
        connection.execute(f"create view listed as\n{select}")
        select = shipped_sql("lists/runs_at_a_glance")
    print_rows(connection.execute(select), format)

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
    failed = "failed"


# What fits a terminal.
_USUAL = """name, toolkit, status, attempts, last_step, round(hours, 2) as hours, round(last_loss, 3) as last_loss,
    best_metric, round(best_value, 3) as best_value, best_step, warnings, problem"""
_OF_FAILED = "name, status, last_step, problem, why"


def runs(
    warehouse: WarehouseOption = None,
    config: ConfigOption = None,
    run: RunOption = None,
    status: Annotated[
        list[Status] | None,
        typer.Option(
            "--status",
            metavar="STATUS",
            help="Only runs that are running, finished, stopped_early, crashed, killed or unknown. "
            "`failed` lists those that crashed, were killed, diverged or left no usable model, and says why.",
        ),
    ] = None,
    toolkit: ToolkitOption = None,
    limit: LimitOption = None,
    format: FormatOption = Format.table,
) -> None:
    """List the runs, each with its worst problem. JSON and CSV have every column."""
    from losswatch.analysis.records import connect_for, shipped_sql

    connection = connect_for(latest_snapshot(config, warehouse), "lists/runs")
    select = shipped_sql("lists/runs", run=run, statuses=status, toolkit=toolkit, limit=limit)
    if format == Format.table:
        select = f"select {_OF_FAILED if status == [Status.failed] else _USUAL} from (\n{select})"
    print_rows(connection.execute(select), format)

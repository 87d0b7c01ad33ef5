"""`losswatch runs`."""

from enum import StrEnum
from typing import Annotated

import typer

from losswatch.cli.context import latest_snapshot
from losswatch.cli.listing import open_list
from losswatch.cli.options import (
    ConfigOption,
    Format,
    FormatOption,
    LimitOption,
    RunOption,
    ToolkitOption,
    WarehouseOption,
)
from losswatch.cli.output import print_rows

_AT_A_GLANCE = """
select name, toolkit, status, attempts, last_step, round(hours, 2) as hours, round(last_loss, 3) as last_loss,
    best_metric, round(best_value, 3) as best_value, best_step, warnings
from listed
"""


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
    filters = {"run": run, "statuses": status, "toolkit": toolkit, "limit": limit}
    connection = open_list(latest_snapshot(config, warehouse), "runs", filters)
    print_rows(connection.execute(_AT_A_GLANCE if format == Format.table else "from listed"), format)

"""`losswatch leaderboard`."""

from typing import Annotated

import typer

from losswatch.cli.context import latest_snapshot
from losswatch.cli.options import ConfigOption, FormatOption, RunOption, WarehouseOption
from losswatch.terminal.output import Format, print_rows


def leaderboard(
    warehouse: WarehouseOption = None,
    config: ConfigOption = None,
    run: RunOption = None,
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="At most this many runs of each task.")] = 10,
    format: FormatOption = Format.table,
) -> None:
    """Rank the runs of each task by their best score, beside the settings in which they differ."""
    from losswatch.analysis.records import connect_for, shipped_sql
    from losswatch.analysis.summary import require_compared

    connection = connect_for(require_compared(latest_snapshot(config, warehouse)), "lists/leaders")
    print_rows(connection.execute(shipped_sql("lists/leaders", run=run, limit=limit)), format)

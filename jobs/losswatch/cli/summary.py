"""`losswatch summary`."""

from contextlib import ExitStack
from typing import Annotated

import typer

from losswatch.cli.context import configured, latest_snapshot, require_every_path
from losswatch.cli.options import ConfigOption, ExcludeOption, FormatOption, WarehouseOption
from losswatch.cli.scan import scan_paths
from losswatch.terminal.output import Format, say, write_rows


def summary(
    paths: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PATH]...", help="Logs or folders. Default: the warehouse.", show_default=False),
    ] = None,
    warehouse: WarehouseOption = None,
    config: ConfigOption = None,
    exclude: ExcludeOption = None,
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="At most this many lines in each list.")] = 5,
    format: FormatOption = Format.table,
) -> None:
    """Sum up all runs on one screen: what ran, what is broken, the best per task, and the GPU-hours wasted."""
    from losswatch.analysis.summary import summarise
    from losswatch.terminal.summary import NEXT_STEPS, print_summary

    with ExitStack() as stack:
        ingested = scan_paths(stack, paths, configured(config, exclude=exclude)) if paths else None
        told = summarise(ingested.snapshot if ingested else latest_snapshot(config, warehouse), limit)
    if format == Format.table:
        print_summary(told)
        if ingested and told["runs"]:
            say("", "Nothing was kept. To list incidents, findings and runs, run `losswatch ingest` on the same paths.")
        elif told["incidents"]:
            say("", NEXT_STEPS)
    else:
        write_rows(list(told), [list(told.values())], format)
    if ingested:
        require_every_path(ingested)

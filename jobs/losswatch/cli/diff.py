"""`losswatch diff`."""

from typing import Annotated

import typer

from losswatch.cli.context import configured
from losswatch.cli.options import RUN_HELP, ConfigOption, FormatOption, WarehouseOption
from losswatch.errors import UsageError
from losswatch.terminal.output import Format, write_rows


def diff(
    first: Annotated[str, typer.Argument(metavar="RUN", help=RUN_HELP, show_default=False)],
    second: Annotated[str, typer.Argument(metavar="OTHER_RUN", help="Likewise.", show_default=False)],
    warehouse: WarehouseOption = None,
    config: ConfigOption = None,
    format: FormatOption = Format.table,
) -> None:
    """Compare two runs: settings, results, speed, and what is not comparable."""
    from losswatch.analysis.extract import copy_runs, empty_extract
    from losswatch.analysis.records import Record, shipped_sql, stored_records
    from losswatch.cli.selection import selected
    from losswatch.terminal.contrast import Line, contrast, print_contrast

    own, extract, run_ids = configured(config, warehouse), empty_extract(), list[str]()
    parents: list[Record] = []
    for text in (first, second):
        with selected(text, own) as (snapshot, (run_id,)):
            if run_id in run_ids:
                raise UsageError(f"{first} and {second} are the same run. `losswatch explain` lists its changes.")
            copy_runs(extract, snapshot, [run_id])
            run_ids.append(run_id)
            relatives = stored_records(snapshot, "story/relatives", run=run_id)
            parents.append(next((run for run in relatives if run["relation"] == "parent"), {}))
    extract.execute(shipped_sql("comparison/name_apart", first_id=run_ids[0], first=first, second=second))
    lines = contrast(extract, run_ids)
    after_overview = sum(line.section == "run" for line in lines)
    lines[after_overview:after_overview] = [
        Line("run", key, parents[0].get(column), parents[1].get(column))
        for key, column in (("parent", "name"), ("branch_step", "step"))
    ]
    if format == Format.table:
        print_contrast(lines)
    else:
        write_rows(Line._fields, lines, format)

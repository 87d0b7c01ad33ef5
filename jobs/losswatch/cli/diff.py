"""`losswatch diff`."""

from typing import Annotated

import typer

from losswatch.cli.context import configured
from losswatch.cli.options import RUN_HELP, ConfigOption, FormatOption, WarehouseOption
from losswatch.errors import UsageError
from losswatch.terminal.output import Format, write_rows

_TABLES = ("runs", "attempts", "settings", "config", "steps", "validations", "findings")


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

    own, extract = configured(config, warehouse), empty_extract()
    with selected(first, own) as one, selected(second, own) as other:
        run_ids = [*one.run_ids, *other.run_ids]
        if run_ids[0] == run_ids[1]:
            raise UsageError(f"{first} and {second} are the same run. `losswatch explain` lists its changes.")
        parents: dict[str, Record] = {}
        together = one.snapshot.stamp == other.snapshot.stamp
        for snapshot, ids in [(one.snapshot, run_ids)] if together else [one, other]:
            copy_runs(extract, snapshot, ids, _TABLES)
            parents |= {row["run_id"]: row for row in stored_records(snapshot, "comparison/parents", runs=ids)}
    extract.execute(shipped_sql("comparison/name_apart", first_id=run_ids[0], first=first, second=second))
    lines = contrast(extract, run_ids)
    after_overview = sum(line.section == "run" for line in lines)
    lines[after_overview:after_overview] = [
        Line("run", key, *(parents.get(run_id, {}).get(column) for run_id in run_ids))
        for key, column in (("parent", "name"), ("branch_step", "step"))
    ]
    if format == Format.table:
        print_contrast(lines)
    else:
        write_rows(Line._fields, lines, format)

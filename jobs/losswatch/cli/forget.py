"""`losswatch forget`."""

from typing import Annotated

import typer

from losswatch.cli.context import configured
from losswatch.cli.options import ConfigOption, WarehouseOption
from losswatch.terminal.output import say


def forget(
    runs: Annotated[list[str], typer.Argument(metavar="RUN", help="Exact names or ids.", show_default=False)],
    warehouse: WarehouseOption = None,
    config: ConfigOption = None,
) -> None:
    """Remove runs for good. Their logs are left alone, and later ingests pass over them."""
    from losswatch.pipeline import forgetting
    from losswatch.report.page import DEFAULT_NAME, report_exists
    from losswatch.warehouse.location import resolve
    from losswatch.warehouse.storage import explained
    from losswatch.warehouse.store import Warehouse

    store = Warehouse(configured(config, warehouse).warehouse)
    for run_id, name in forgetting.forget(store, runs).items():
        say(f"Forgot {name} ({run_id}).")
    with explained("remove the report from", store.location):
        if report_exists(report := f"{store.location}/{DEFAULT_NAME}"):
            files, path = resolve(report)
            files.delete_file(path)

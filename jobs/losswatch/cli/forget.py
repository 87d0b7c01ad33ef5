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
    from losswatch.warehouse.store import Warehouse

    for run_id, name in forgetting.forget(Warehouse(configured(config, warehouse).warehouse), runs).items():
        say(f"Forgot {name} ({run_id}).")

"""`losswatch verify`."""

from typing import Annotated

import typer

from losswatch.cli.context import configured, progress_bar
from losswatch.cli.options import ConfigOption, WarehouseOption
from losswatch.display import counted
from losswatch.errors import LosswatchError
from losswatch.terminal.output import say


def verify(
    warehouse: WarehouseOption = None,
    config: ConfigOption = None,
    repair: Annotated[
        bool, typer.Option("--repair", help="Rebuild what is damaged from spare copies, raw rows and logs.")
    ] = False,
) -> None:
    """Read every file of the warehouse, and name those that are damaged or missing."""
    from losswatch.warehouse import verify as verification
    from losswatch.warehouse.layout import SET_ASIDE
    from losswatch.warehouse.storage import repair_command
    from losswatch.warehouse.store import Warehouse

    chosen = configured(config, warehouse)
    store, repaired = Warehouse(chosen.warehouse), None
    if repair:
        from losswatch.pipeline.job import ingest
        from losswatch.warehouse import repair as repairing

        with progress_bar() as progress:
            repaired = repairing.repair(store, lambda logs: ingest(store, logs, chosen, progress=progress))
    found = repaired.diagnosis if repaired else verification.verify(store)
    for path, fault in found.faults.items():
        say(f"{store.location}/{path} {fault}.")
    if found.snapshot and not found.faults:
        parts = counted(len(found.snapshot.all_parts), "part")
        say(f"{store.location} is whole: version {found.snapshot.version}, with {parts}.")
    elif repaired:
        for loss in repaired.lost:
            say(f"Not recovered: {loss}")
        ending = "as far as it can be" if repaired.lost else "and nothing was lost"
        say(f"{store.location} is repaired{' ' if repaired.lost else ', '}{ending}.")
    else:
        raise LosswatchError(f"{counted(len(found.faults), 'file')} failed. Run `{repair_command(store.location)}`.")
    if found.set_aside:
        say(
            f"{store.location}/{SET_ASIDE} holds {counted(len(found.set_aside), 'file')} that a repair could not use. "
            "Move that folder elsewhere or delete it."
        )

"""`losswatch ingest`."""

from losswatch.cli.context import configured, progress_bar, report_trouble
from losswatch.cli.options import ConfigOption, ExcludeOption, MasterOption, PathsArgument, WarehouseOption
from losswatch.cli.output import counted, say
from losswatch.errors import LosswatchError


def ingest(
    paths: PathsArgument,
    warehouse: WarehouseOption = None,
    config: ConfigOption = None,
    master: MasterOption = None,
    exclude: ExcludeOption = None,
) -> None:
    """Read what is new or changed, update runs and findings, and commit once."""
    from losswatch.ingest import job
    from losswatch.ingest.engines import choose_engine
    from losswatch.warehouse.store import Warehouse

    chosen = configured(config, warehouse, exclude)
    engine = choose_engine(master or chosen.master, chosen.spark)
    with progress_bar() as progress:
        ingested = job.ingest(Warehouse(chosen.warehouse), paths, chosen, engine, progress)
    report_trouble(ingested)
    say(
        f"Read {ingested.files_read:,} of {counted(ingested.files_seen, 'file')} and updated "
        f"{counted(ingested.runs_modelled, 'run')} in {ingested.snapshot.location}."
        if ingested.committed
        else f"Nothing new in {counted(ingested.files_seen, 'file')}."
    )
    if ingested.missing:
        raise LosswatchError(f"{counted(len(ingested.missing), 'path')} could not be read.")

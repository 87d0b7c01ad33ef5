"""`losswatch detect`."""

from typing import Annotated

import typer

from losswatch.cli.context import configured, progress_bar
from losswatch.cli.options import (
    ConfigOption,
    FailOnOption,
    FormatOption,
    SeverityOption,
    WarehouseOption,
)
from losswatch.severity import Severity
from losswatch.terminal.output import Format


def detect(
    warehouse: WarehouseOption = None,
    config: ConfigOption = None,
    master: Annotated[
        str | None, typer.Option(metavar="URL", help="Run on Spark, as in 'local[2]'. The config's is not used.")
    ] = None,
    severity: SeverityOption = Severity.info,
    format: FormatOption = Format.table,
    fail_on: FailOnOption = None,
) -> None:
    """Recompute the findings from stored data, after thresholds or detectors change."""
    from losswatch.cli.listing import Filters, print_findings
    from losswatch.engines.engine import choose_engine
    from losswatch.pipeline.job import ingest
    from losswatch.warehouse.store import Warehouse

    chosen = configured(config, warehouse)
    store = Warehouse(chosen.warehouse)
    store.snapshot()  # refuses a warehouse that does not exist, where an ingest would create it
    with progress_bar() as progress:
        ingested = ingest(store, [], chosen, choose_engine(master, chosen.spark), progress)
    print_findings(ingested.snapshot, Filters(severity), format, fail_on)

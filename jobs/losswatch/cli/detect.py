"""`losswatch detect`."""

from losswatch.cli.context import configured, progress_bar
from losswatch.cli.listing import print_findings
from losswatch.cli.options import (
    ConfigOption,
    FailOnOption,
    Format,
    FormatOption,
    Severity,
    SeverityOption,
    WarehouseOption,
)


def detect(
    warehouse: WarehouseOption = None,
    config: ConfigOption = None,
    severity: SeverityOption = Severity.info,
    format: FormatOption = Format.table,
    fail_on: FailOnOption = None,
) -> None:
    """Recompute the findings from stored data, after thresholds or detectors change."""
    from losswatch.ingest.job import ingest
    from losswatch.warehouse.store import Warehouse

    chosen = configured(config, warehouse)
    store = Warehouse(chosen.warehouse)
    store.snapshot()  # refuses a warehouse that does not exist, where an ingest would create it
    with progress_bar() as progress:
        ingested = ingest(store, [], chosen, progress=progress)
    print_findings(ingested.snapshot, format, severity, fail_on)

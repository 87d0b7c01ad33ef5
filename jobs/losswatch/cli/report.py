"""`losswatch report`."""

from typing import Annotated

import typer

from losswatch.cli.context import configured
from losswatch.cli.options import ConfigOption, WarehouseOption
from losswatch.severity import Severity
from losswatch.terminal.output import say


def report(
    file: Annotated[str, typer.Argument(metavar="[FILE]", help="Where to write it: a path or an s3:// URL.")] = (
        "report.html"
    ),
    warehouse: WarehouseOption = None,
    config: ConfigOption = None,
) -> None:
    """Write the summary and the open findings, with charts, as one HTML file."""
    from losswatch.analysis.summary import require_compared
    from losswatch.cli.listing import Filters, list_findings
    from losswatch.report.page import Stored, write_report
    from losswatch.warehouse.store import Warehouse

    own = configured(config, warehouse)
    snapshot = require_compared(Warehouse(own.warehouse).snapshot())
    findings = list_findings(snapshot, Filters(Severity.info, only_open=True))
    write_report(file, Stored.of(snapshot), findings, own.dashboard_url)
    say(f"Wrote {file}.")

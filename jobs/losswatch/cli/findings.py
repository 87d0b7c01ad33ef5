"""`losswatch findings`."""

from datetime import datetime
from typing import Annotated

import typer

from losswatch.cli.context import configured, latest_snapshot
from losswatch.cli.options import (
    ConfigOption,
    FailOnOption,
    FormatOption,
    KindOption,
    LimitOption,
    RunOption,
    SeverityOption,
    ToolkitOption,
    WarehouseOption,
)
from losswatch.severity import Severity
from losswatch.terminal.output import Format


def findings(
    warehouse: WarehouseOption = None,
    config: ConfigOption = None,
    run: RunOption = None,
    severity: SeverityOption = Severity.info,
    kind: KindOption = None,
    incident: Annotated[str | None, typer.Option(metavar="ID", help="Only the findings of this incident.")] = None,
    toolkit: ToolkitOption = None,
    since: Annotated[
        datetime | None,
        typer.Option(
            metavar="DATE", help="Only those that were found, happened again or got worse since this UTC time."
        ),
    ] = None,
    limit: LimitOption = None,
    format: FormatOption = Format.table,
    fail_on: FailOnOption = None,
) -> None:
    """List the findings, the worst first."""
    from losswatch.cli.listing import Filters, print_findings

    filters = Filters(severity, kinds=kind, run=run, toolkit=toolkit, since=since, limit=limit, incident=incident)
    print_findings(latest_snapshot(config, warehouse), filters, format, fail_on, configured(config))

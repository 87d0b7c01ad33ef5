"""`losswatch findings`."""

from datetime import datetime
from typing import Annotated

import typer

from losswatch.cli.context import latest_snapshot
from losswatch.cli.listing import print_findings
from losswatch.cli.options import (
    ConfigOption,
    FailOnOption,
    Format,
    FormatOption,
    KindOption,
    LimitOption,
    RunOption,
    Severity,
    SeverityOption,
    ToolkitOption,
    WarehouseOption,
)


def findings(
    warehouse: WarehouseOption = None,
    config: ConfigOption = None,
    run: RunOption = None,
    severity: SeverityOption = Severity.info,
    kind: KindOption = None,
    toolkit: ToolkitOption = None,
    since: Annotated[
        datetime | None, typer.Option(metavar="DATE", help="Only those first found at this UTC date or time, or later.")
    ] = None,
    limit: LimitOption = None,
    format: FormatOption = Format.table,
    fail_on: FailOnOption = None,
) -> None:
    """List the findings, the worst first."""
    filters = {"run": run, "kinds": kind, "toolkit": toolkit, "since": since, "limit": limit}
    print_findings(latest_snapshot(config, warehouse), format, severity, fail_on, **filters)

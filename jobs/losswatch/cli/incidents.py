"""`losswatch incidents`."""

from losswatch.cli.context import latest_snapshot
from losswatch.cli.options import ConfigOption, FormatOption, LimitOption, RunOption, SeverityOption, WarehouseOption
from losswatch.severity import Severity
from losswatch.terminal.output import Format, print_rows


def incidents(
    warehouse: WarehouseOption = None,
    config: ConfigOption = None,
    run: RunOption = None,
    severity: SeverityOption = Severity.warning,
    limit: LimitOption = None,
    format: FormatOption = Format.table,
) -> None:
    """List the causes behind the findings, each told once, by what is at stake."""
    from losswatch.analysis.records import connect_for, records, shipped_sql
    from losswatch.analysis.summary import require_compared
    from losswatch.terminal.summary import print_incidents

    snapshot = require_compared(latest_snapshot(config, warehouse))
    connection = connect_for(snapshot, "lists/incidents")
    select = shipped_sql("lists/incidents", run=run, severity=severity, limit=limit)
    if format == Format.table:
        print_incidents(records(connection, select))
    else:
        print_rows(connection.execute(select), format)

"""`losswatch acknowledge`."""

from typing import Annotated

import typer

from losswatch.cli.context import configured
from losswatch.cli.options import ConfigOption, KindOption, RunOption, WarehouseOption
from losswatch.display import counted
from losswatch.errors import UsageError
from losswatch.severity import Severity
from losswatch.terminal.output import say

_SHORTEST_ID = 4


def acknowledge(
    ids: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[ID]...", help="Ids of findings or incidents, or a unique start of each.", show_default=False
        ),
    ] = None,
    warehouse: WarehouseOption = None,
    config: ConfigOption = None,
    run: RunOption = None,
    kind: KindOption = None,
    note: Annotated[str | None, typer.Option(metavar="TEXT", help="Why they need no more attention.")] = None,
    withdraw: Annotated[bool, typer.Option("--withdraw", help="Take acknowledgements back.")] = False,
) -> None:
    """Mark findings or whole incidents as dealt with, until they happen again, grow or get worse."""
    from losswatch.analysis.acknowledgements import record_acknowledgements
    from losswatch.cli.listing import Filters, list_findings
    from losswatch.warehouse.store import Warehouse

    if not (ids or run or kind):
        raise UsageError("Say which findings: give their ids, --run or --kind. `losswatch findings` lists them.")
    store = Warehouse(configured(config, warehouse).warehouse)
    findings = list_findings(store.snapshot(), Filters(Severity.info, kinds=kind, run=run))
    if ids:
        known = {finding[key] for finding in findings for key in ("finding_id", "incident_id") if finding[key]}
        named = {_whole_id(start, known) for start in ids}
        findings = [finding for finding in findings if named & {finding["finding_id"], finding["incident_id"]}]
    if not findings:
        raise UsageError("No finding passes these filters, so nothing was changed. See `losswatch findings`.")
    record_acknowledgements(store, findings, note, withdraw)
    runs = counted(len({finding["run_id"] for finding in findings}), "run")
    say(f"{'Reopened' if withdraw else 'Acknowledged'} {counted(len(findings), 'finding')} in {runs}.")


def _whole_id(start: str, ids: set[str]) -> str:
    matches = [whole for whole in ids if whole.startswith(start.strip().lower())]
    if len(matches) == 1 and len(start.strip()) >= _SHORTEST_ID:
        return matches[0]
    cause = (
        "is too short to name one finding"
        if matches
        else "is not the id of a finding or an incident that passes the filters"
    )
    raise UsageError(f"{start!r} {cause}, so nothing was changed. See `losswatch findings`.")

"""`losswatch gate`."""

from typing import Annotated

import typer

from losswatch.cli.context import configured
from losswatch.cli.options import ConfigOption, FormatOption, WarehouseOption
from losswatch.display import printable
from losswatch.errors import UsageError
from losswatch.terminal.output import Format, write_rows


def gate(
    run: Annotated[
        str,
        typer.Argument(
            help="A run's whole name or id, or the path of a log or of its folder.", metavar="RUN", show_default=False
        ),
    ],
    finished: Annotated[
        bool,
        typer.Option(
            "--finished", help="It reached its planned end, or early stopping ended it, and has not diverged."
        ),
    ] = False,
    at_least: Annotated[
        list[str] | None,
        typer.Option("--at-least", metavar="METRIC=N", help="Its best score is at least this, as in bleu=30."),
    ] = None,
    at_most: Annotated[
        list[str] | None,
        typer.Option("--at-most", metavar="METRIC=N", help="Its best score is at most this, as in loss=1.8."),
    ] = None,
    baseline: Annotated[
        str | None, typer.Option("--no-worse-than", metavar="RUN", help="Its best score is no worse than this run's.")
    ] = None,
    metric: Annotated[
        str | None,
        typer.Option("--metric", metavar="METRIC", help="The score that is compared. Default: the baseline's own."),
    ] = None,
    margin: Annotated[
        float, typer.Option("--margin", min=0, metavar="N", help="How much worse than the baseline still passes.")
    ] = 0,
    warehouse: WarehouseOption = None,
    config: ConfigOption = None,
    format: FormatOption = Format.table,
) -> None:
    """Exit with status 0 if a run meets every stated condition, and with 1 if not."""
    from losswatch.analysis.conditions import Limit, ScoredRun, Verdict, has_finished, no_worse_than, within
    from losswatch.cli.selection import selected

    limits = [Limit.parse(text, at_least=True) for text in at_least or ()]
    limits += [Limit.parse(text, at_least=False) for text in at_most or ()]
    if baseline is None and (metric or margin):
        raise UsageError("--metric and --margin belong to --no-worse-than, which is not given.")
    if baseline is None and not (finished or limits):
        raise UsageError("State a condition: --finished, --at-least, --at-most or --no-worse-than.")
    own = configured(config, warehouse)

    def scored(text: str) -> ScoredRun:
        with selected(text, own, strict=True) as (snapshot, (run_id,)):
            return ScoredRun.read(snapshot, run_id)

    judged = scored(run)
    verdicts = [has_finished(judged)] * finished + [within(judged, limit) for limit in limits]
    if baseline is not None:
        verdicts.append(no_worse_than(judged, scored(baseline), metric, margin))
    if format == Format.table:
        for condition, met, evidence in verdicts:
            print(printable(f"{'pass' if met else 'FAIL'}  {judged.facts['name']}: {condition}: {evidence}"))
    else:
        write_rows(Verdict._fields, verdicts, format)
    if not all(verdict.met for verdict in verdicts):
        raise typer.Exit(1)

"""`losswatch nightly`."""

from dataclasses import replace

from losswatch.cli.context import configured, outcome_text, progress_bar, report_trouble
from losswatch.cli.options import ConfigOption, MasterOption, ReportOption, WarehouseOption
from losswatch.display import counted
from losswatch.errors import LosswatchError, UsageError
from losswatch.terminal.output import say


def nightly(
    config: ConfigOption = None,
    warehouse: WarehouseOption = None,
    master: MasterOption = None,
    report: ReportOption = None,
) -> None:
    """Ingest the configured sources, then write a report and send alerts."""
    from losswatch.engines.engine import choose_engine
    from losswatch.nightly.night import run_night

    chosen = configured(config, warehouse)
    if not chosen.sources:
        place = f"{config} has no `sources`" if config else "nightly needs --config FILE, with a list of `sources`"
        raise UsageError(
            f"{place}: the folders, globs or s3:// URLs to read, as in `sources: [~/experiments]`. "
            "For a report of the warehouse as it is, use `losswatch report FILE`."
        )
    engine = choose_engine(master or chosen.master, chosen.spark)
    with progress_bar() as progress:
        night = run_night(replace(chosen, report=report or chosen.report), engine, progress)
    if night.ingested:
        report_trouble(replace(night.ingested, missing={}))
        say(outcome_text(night.ingested))
    if night.report:
        alerted = len(set(night.alerted))
        say(f"{counted(night.new_findings or 0, 'new finding')}, {alerted:,} alerted. Report: {night.report}")
    if night.problems:
        raise LosswatchError(night.problems[0], *(f"losswatch: {problem}" for problem in night.problems[1:]))

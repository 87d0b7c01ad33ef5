"""`losswatch scan`."""

from contextlib import ExitStack, chdir
from typing import TYPE_CHECKING

from losswatch.cli.context import configured, progress_bar, report_trouble, require_every_path
from losswatch.cli.options import (
    ConfigOption,
    ExcludeOption,
    FailOnOption,
    FormatOption,
    KindOption,
    PathsArgument,
    ReportOption,
    SeverityOption,
)
from losswatch.cli.piped import with_standard_input
from losswatch.display import counted
from losswatch.errors import LosswatchError, UsageError
from losswatch.severity import Severity
from losswatch.terminal.output import Format, say

if TYPE_CHECKING:
    from losswatch.config import Config
    from losswatch.pipeline.job import Ingested


def scan(
    paths: PathsArgument,
    config: ConfigOption = None,
    exclude: ExcludeOption = None,
    severity: SeverityOption = Severity.info,
    kind: KindOption = None,
    format: FormatOption = Format.table,
    fail_on: FailOnOption = None,
    report: ReportOption = None,
) -> None:
    """Take one look at logs and print the findings, after a summary if there are many runs. Keeps nothing.

    The path - reads a log from standard input.
    """
    from losswatch.analysis.summary import LARGE_TREE, summarise
    from losswatch.cli.listing import Filters, list_findings, print_findings

    filters, chosen = Filters(severity, kinds=kind), configured(config, exclude=exclude)
    with ExitStack() as stack:
        paths, shown_from = stack.enter_context(with_standard_input(paths))
        ingested = scan_paths(stack, paths, chosen)
        if report:
            from losswatch.report.page import write_report

            write_report(report, ingested, list_findings(ingested.snapshot, filters), dashboard_url=None)
        if format == Format.table and not kind and ingested.runs_modelled >= LARGE_TREE:
            from losswatch.terminal.summary import print_summary

            print_summary(summarise(ingested.snapshot))
            print()
        if ingested.runs_modelled or fail_on or format != Format.table:
            with chdir(shown_from):
                print_findings(ingested.snapshot, filters, format, fail_on, chosen, with_ids=False)
    require_every_path(ingested)


def scan_paths(stack: ExitStack, paths: list[str], config: "Config") -> "Ingested":
    """Ingests into a temporary warehouse, which lasts as long as `stack`, and says what was read."""
    from losswatch.pipeline.job import scanned

    with progress_bar() as progress:
        ingested = stack.enter_context(scanned(paths, config, progress))
    report_trouble(ingested)
    if not ingested.runs_modelled and (ingested.missing or ingested.troubles):
        raise (UsageError if ingested.missing else LosswatchError)("No training log was read.")
    say(f"Read {counted(ingested.runs_modelled, 'run')} from {counted(ingested.files_seen, 'file')}.")
    if not ingested.runs_modelled:
        say("None of them is a training log. For a config alone, use `losswatch check`.")
        say("To have the error in a file diagnosed all the same, give that file's own path.")
    return ingested

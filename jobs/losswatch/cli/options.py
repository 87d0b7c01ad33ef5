"""The options that commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from losswatch.display import stored_path
from losswatch.severity import Severity
from losswatch.terminal.output import Format
from losswatch.toolkits import registry

Toolkit = StrEnum("Toolkit", {name: name for name in registry.folders()})  # type: ignore[misc]


WarehouseOption = Annotated[
    str | None,
    typer.Option(
        "--warehouse",
        "-w",
        metavar="DIR",
        envvar="LOSSWATCH_WAREHOUSE",
        help="Warehouse folder or s3:// URL. Default: the config's, or ./warehouse.",
    ),
]
ConfigOption = Annotated[
    Path | None, typer.Option("--config", "-c", metavar="FILE", envvar="LOSSWATCH_CONFIG", help="losswatch config.")
]
FormatOption = Annotated[Format, typer.Option("--format", help="How to print the result.")]
FailOnOption = Annotated[
    Severity | None, typer.Option("--fail-on", help="Exit with status 1 if a finding is at least this severe.")
]
PathsArgument = Annotated[
    list[str],
    typer.Argument(metavar="PATH", help="Logs, configs, folders, globs or s3:// URLs.", show_default=False),
]
RUN_HELP = "A run's name or id, a unique start of one, or the path of a log or of its folder."
RunArgument = Annotated[str, typer.Argument(metavar="RUN", help=RUN_HELP, show_default=False)]
ExcludeOption = Annotated[
    list[str] | None, typer.Option("--exclude", metavar="GLOB", help="Pass over files and folders that match.")
]
MasterOption = Annotated[
    str | None,
    typer.Option(
        "--master", metavar="URL", help="Read on Spark, as in 'local[2]'. Default: the config's, or no Spark."
    ),
]
ReportOption = Annotated[
    str | None, typer.Option("--report", metavar="FILE", help="Write the findings and their charts to this HTML file.")
]
SeverityOption = Annotated[Severity, typer.Option("--severity", help="The lowest severity to show.")]
KindOption = Annotated[list[str] | None, typer.Option("--kind", metavar="KIND", help="Only findings of this kind.")]
RunOption = Annotated[
    str | None,
    typer.Option(
        "--run",
        metavar="TEXT",
        callback=lambda text: text and stored_path(text),
        help="Only runs with this in their name or path, or with this id.",
    ),
]
ToolkitOption = Annotated[Toolkit | None, typer.Option("--toolkit", help="Only runs of this toolkit.")]
LimitOption = Annotated[int | None, typer.Option("--limit", min=0, metavar="N", help="At most this many rows.")]

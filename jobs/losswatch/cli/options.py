"""The options that commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class Format(StrEnum):
    table = "table"
    json = "json"
    csv = "csv"


class Severity(StrEnum):
    info = "info"
    warning = "warning"
    critical = "critical"

    def and_above(self) -> list[str]:
        levels = [level.value for level in Severity]
        return levels[levels.index(self.value) :]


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

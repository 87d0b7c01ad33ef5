"""`losswatch sql`."""

import json
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from losswatch.cli.context import configured
from losswatch.cli.options import ConfigOption, WarehouseOption
from losswatch.errors import UsageError


class SqlFormat(StrEnum):
    table = "table"
    json = "json"
    csv = "csv"
    parquet = "parquet"


def sql(
    query: Annotated[
        str | None,
        typer.Argument(
            metavar="QUERY",
            help="SQL, a .sql file, - for stdin, the name of a ready-made query, or one of "
            "'.queries', '.tables' and '.columns TABLE'. Default: stdin, or a prompt on a terminal.",
            show_default=False,
        ),
    ] = None,
    warehouse: WarehouseOption = None,
    config: ConfigOption = None,
    file: Annotated[Path | None, typer.Option("--file", "-f", metavar="FILE", help="Read the SQL from a file.")] = None,
    param: Annotated[
        list[str] | None, typer.Option("--param", "-p", metavar="NAME=VALUE", help="The value of $NAME in the query.")
    ] = None,
    format: Annotated[
        SqlFormat | None, typer.Option(help="How to print the result. Default: table, or what --output ends in.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write the result to a file.")
    ] = None,
) -> None:
    """Query the warehouse with DuckDB SQL, or run a ready-made query."""
    from losswatch.cli.export import replacing_file
    from losswatch.cli.shell import Shell, assignments

    if query and file:
        raise UsageError("Give a query or --file, not both.")
    if query and query.lower().endswith(".sql") and (len(query.split()) == 1 or Path(query).exists()):
        file = Path(query)
    location = configured(config, warehouse).warehouse
    shell = Shell(location, format or _format_of(output), assignments(param or []))
    if query is None and not file and sys.stdin.isatty():
        if output or shell.format == SqlFormat.parquet:
            raise UsageError("The prompt writes no files. Give the query whose result you want to save.")
        from losswatch.cli.prompt import prompt

        prompt(shell)
        return
    text = _read(file) if file or query is None or query == "-" else query
    if output:
        with replacing_file(output, location):
            shell.run_once(text)
    else:
        shell.run_once(text)


def _format_of(output: Path | None) -> SqlFormat:
    if output is None:
        return SqlFormat.table
    try:
        return SqlFormat(output.suffix[1:].lower().replace("txt", "table"))
    except ValueError:
        raise UsageError(f"{output} ends in none of .csv, .json, .parquet and .txt. Give --format.") from None


def _read(file: Path | None) -> str:
    try:
        data = file.expanduser().read_bytes() if file else sys.stdin.buffer.read()
        return data.decode(json.detect_encoding(data))  # UTF-8, or the UTF-16 that PowerShell writes
    except OSError as error:
        raise UsageError(f"{file}: {error.strerror}. Give a file of SQL.") from None
    except UnicodeError:
        raise UsageError(f"{file or 'stdin'} is not UTF-8 text. Save it as UTF-8.") from None

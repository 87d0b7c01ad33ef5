"""The `losswatch` command. Command modules import DuckDB, Arrow and Spark only inside the command that needs them."""

import sys
from importlib import import_module
from typing import Annotated

import typer

from losswatch.errors import LosswatchError

# Each is the function of that name in the module of that name.
COMMANDS = [
    "scan",
    "ingest",
    "nightly",
    "detect",
    "runs",
    "findings",
    "explain",
    "diff",
    "check",
    "sql",
    "dashboard",
    "forget",
]

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in COMMANDS:
    try:
        app.command()(getattr(import_module(f"losswatch.cli.{command}"), command))
    except ModuleNotFoundError:
        continue


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"losswatch {version('losswatch')}")
        raise typer.Exit


@app.callback()
def _losswatch(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Says what went wrong in OpenNMT and Marian training runs, and what changed there."""


def main(arguments: list[str] | None = None) -> None:
    from losswatch.cli.output import say, tolerant_stdout

    try:
        with tolerant_stdout():
            app(arguments, prog_name="losswatch")
    except LosswatchError as error:
        say(f"losswatch: {error}")
        sys.exit(error.exit_status)

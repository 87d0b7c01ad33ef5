"""The `losswatch` command. Command modules import DuckDB, Arrow and Spark only inside the command that needs them."""

import atexit
import gc
import os
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import Annotated

import typer

from losswatch.errors import LosswatchError
from losswatch.platforms import require_supported
from losswatch.terminal.output import say_error, tolerant_stdout

# Each is the function of that name in the module of that name.
COMMANDS = [
    "scan",
    "ingest",
    "nightly",
    "detect",
    "summary",
    "runs",
    "leaderboard",
    "incidents",
    "findings",
    "acknowledge",
    "explain",
    "diff",
    "report",
    "gate",
    "check",
    "sql",
    "dashboard",
    "forget",
    "verify",
]


def make_app(commands: Sequence[str] = COMMANDS) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_losswatch)
    for command in commands:
        function = getattr(import_module(f"losswatch.cli.{command}"), command)
        app.command(short_help=function.__doc__.splitlines()[0])(function)
    return app


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"losswatch {version('losswatch')}")
        raise typer.Exit


def _losswatch(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Says what went wrong in the training of translation models, and what changed there."""


@contextmanager
def _damage_named() -> Iterator[None]:
    """DuckDB seldom says which file it could not decode."""
    try:
        yield
    except Exception as error:
        if any(type(cause).__module__.lstrip("_").startswith("duckdb") for cause in (error, error.__context__)):
            from losswatch.warehouse.snapshot import Snapshot

            if Snapshot.last_read:
                Snapshot.last_read.blame_damage()
        raise


def main(arguments: list[str] | None = None) -> None:
    try:
        require_supported()
        with tolerant_stdout(), _damage_named():
            # Setting up every command would slow a quick one down.
            named = [word for word in (sys.argv[1:] if arguments is None else arguments)[:1] if word in COMMANDS]
            make_app(named or COMMANDS)(arguments, prog_name="losswatch")
    except LosswatchError as error:
        say_error(error)
        sys.exit(error.exit_status)
    except OSError as error:
        say_error(LosswatchError(f"{error}. Check the free space and the permissions, also of the temporary folder."))
        sys.exit(LosswatchError.exit_status)
    except RuntimeError as error:
        # DuckDB's form of Ctrl-C. Typer ends with the same status on Python's.
        if str(error) != "Query interrupted":
            raise
        sys.exit(130)


def run() -> None:
    """The installed command."""
    if sys.argv[1:2] != ["dashboard"]:
        # Arrow and DuckDB import pandas if they can, which takes longer than a quick command does.
        sys.meta_path.insert(0, _WithoutPandas())
    # Nothing here multiplies matrices, and imports make many objects that are never garbage.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    try:
        main()
    except Exception:
        # A fault in losswatch itself must not exit with 1, which means that --fail-on was met.
        traceback.print_exc()
        sys.exit(LosswatchError.exit_status)


class _WithoutPandas:
    def find_spec(self, name: str, *_: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name, name=name)

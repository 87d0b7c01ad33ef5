"""The interactive side of `losswatch sql`: several lines to a statement, history and completion."""

import os
import readline
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb

from losswatch.analysis.catalog import catalog
from losswatch.analysis.queries import queries
from losswatch.cli.shell import HELP, Shell, is_command
from losswatch.errors import LosswatchError
from losswatch.terminal.output import say, say_error

_HISTORY_LINES = 2000


def prompt(shell: Shell) -> None:
    ((runs,),) = shell.connection.execute("select count(*) from runs").fetchall()
    say(f"{shell.warehouse.location}, runs: {runs:,}. End SQL with a semicolon. Try .tables, .queries or .help.")
    _complete_names()
    with _history(), suppress(EOFError):
        while True:
            try:
                text = _read_statement()
                if text.strip(" ;") in (".quit", ".exit", "quit", "exit"):
                    return
                shell.run(text)
            except LosswatchError as error:
                say_error(error, prefix="")
            except KeyboardInterrupt:
                say("", "Interrupted.")
    print()


def _read_statement() -> str:
    while not (text := input("losswatch> ")).strip(" ;"):
        pass
    while not (is_command(text) or text.strip() in ("quit", "exit") or _ends_in_semicolon(text)):
        text += "\n" + input("        -> ")
    return text


def _ends_in_semicolon(text: str) -> bool:
    data = text.encode(errors="replace")
    starts = [start for start, kind in duckdb.tokenize(data.decode()) if kind != duckdb.token_type.comment]
    return bool(starts) and data[starts[-1] :].startswith(b";")


def _complete_names() -> None:
    columns = {column.name for table in catalog().values() for column in table.columns}
    names = sorted({*catalog(), *columns, *queries(), *(line.split()[0] for line in HELP if line.startswith("."))})

    def complete(typed: str, position: int) -> str | None:
        table, dot, start = typed.rpartition(".") if typed[1:].count(".") else ("", "", typed)
        matches = [table + dot + name for name in (sorted(columns) if dot else names) if name.startswith(start)]
        return matches[position] if position < len(matches) else None

    readline.set_completer(complete)
    readline.parse_and_bind("bind ^I rl_complete" if "libedit" in (readline.__doc__ or "") else "tab: complete")


@contextmanager
def _history() -> Iterator[None]:
    """A home folder that cannot be written only costs the history."""
    path = Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state", "losswatch", "sql_history")
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        readline.read_history_file(path)
    readline.set_history_length(_HISTORY_LINES)
    try:
        yield
    finally:
        with suppress(OSError):
            readline.write_history_file(path)

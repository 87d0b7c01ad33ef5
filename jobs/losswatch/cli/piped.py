"""A log on standard input, which `-` names."""

import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from losswatch.errors import UsageError
from losswatch.terminal.output import say


@contextmanager
def with_standard_input(paths: Sequence[str]) -> Iterator[tuple[list[str], Path]]:
    """`paths` with a temporary file in place of `-`, and the folder from which that file is called `stdin`."""
    if "-" not in paths:
        yield list(paths), Path.cwd()
        return
    if sys.stdin.isatty():
        say("Paste the log, then press Ctrl-D.")
    with TemporaryDirectory(prefix="losswatch-") as folder:
        file = Path(folder).resolve() / "stdin"
        with file.open("wb") as copy:
            shutil.copyfileobj(sys.stdin.buffer, copy)
        if not file.stat().st_size:
            raise UsageError("Standard input is empty. Trainers log to standard error, so pipe them with 2>&1.")
        yield [str(file) if path == "-" else path for path in paths], file.parent

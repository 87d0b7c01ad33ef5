"""What commands do with their shared options."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from losswatch.display import counted
from losswatch.errors import LosswatchError
from losswatch.terminal.output import say

if TYPE_CHECKING:
    from losswatch.config import Config
    from losswatch.pipeline.job import Ingested
    from losswatch.pipeline.workers import Progress
    from losswatch.warehouse.store import Snapshot

_MOST_FILES_NAMED = 20


def configured(config_file: Path | None, warehouse: str | None = None, exclude: Sequence[str] | None = None) -> Config:
    """The config, with what the command line overrides."""
    from losswatch.config import load_config

    config = load_config(config_file)
    return replace(config, warehouse=warehouse or config.warehouse, exclude=(*config.exclude, *(exclude or ())))


def latest_snapshot(config_file: Path | None, warehouse: str | None) -> Snapshot:
    from losswatch.warehouse.store import Warehouse

    return Warehouse(configured(config_file, warehouse).warehouse).snapshot()


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Shows an ingest's stages on a terminal, and nothing in a log."""
    if not sys.stderr.isatty():
        yield lambda stage, done, total: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Listing", total=None)
        yield lambda stage, done, total: bar.update(task, description=stage, completed=done, total=total)


def outcome_text(ingested: Ingested) -> str:
    if not ingested.committed:
        return f"Nothing new in {counted(ingested.files_seen, 'file')}."
    return (
        f"Read {ingested.files_read:,} of {counted(ingested.files_seen, 'file')} and updated "
        f"{counted(ingested.runs_modelled, 'run')} in {ingested.snapshot.location}."
    )


def report_trouble(ingested: Ingested) -> None:
    """Names the sources that are missing, the files that failed, and the named files that are no training logs."""
    for problem in ingested.problems:
        say(problem)
    for file in ingested.troubles[:_MOST_FILES_NAMED]:
        say(
            f"{file.path}: {file.status}: {file.reason}." if file.status != "parsed" else f"{file.path}: {file.reason}."
        )
    if (more := len(ingested.troubles) - _MOST_FILES_NAMED) > 0:
        say(f"And {counted(more, 'more file')}: see the `files` table.")


def require_every_path(ingested: Ingested) -> None:
    if ingested.missing:
        raise LosswatchError(f"{counted(len(ingested.missing), 'path')} could not be read.")

"""Says what went wrong in the training of translation models, and what changed there.

import losswatch

db = losswatch.open("warehouse")  # or losswatch.scan("logs/")
db.sql("select name, summary from findings join runs using (run_id)").df()
"""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING

from losswatch.errors import LosswatchError

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

__all__ = ["LosswatchError", "open", "query", "scan"]

StrPath = str | os.PathLike[str]


def open(warehouse: StrPath | None = None) -> DuckDBPyConnection:
    """A DuckDB connection that shows the warehouse as it is now, whatever is committed later.

    `warehouse` is a folder or an s3:// URL. The default is $LOSSWATCH_WAREHOUSE, or else ./warehouse.
    """
    from losswatch.config import Config
    from losswatch.warehouse.connect import connect
    from losswatch.warehouse.store import Warehouse

    location = warehouse or os.environ.get("LOSSWATCH_WAREHOUSE") or Config.warehouse
    return connect(Warehouse(os.fspath(location)).snapshot())


def scan(paths: StrPath | Iterable[StrPath], *, config: StrPath | None = None) -> DuckDBPyConnection:
    """A DuckDB connection with the same tables as `open`, read straight from logs and held in memory.

    `paths` are files, folders, globs or s3:// URLs, and `config` is a losswatch config. A path that cannot be listed
    raises LosswatchError. A file that cannot be read gives a warning, and the others load.
    """
    import warnings
    from pathlib import Path

    from losswatch.analysis.extract import copy_runs, empty_extract
    from losswatch.config import load_config
    from losswatch.display import printable
    from losswatch.pipeline.job import scanned

    sources = [os.fspath(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
    with scanned(sources, load_config(Path(config) if config else None)) as ingested:
        if ingested.missing:
            raise LosswatchError(" ".join(ingested.problems))
        for file in ingested.troubles:
            warnings.warn(printable(f"{file.path}: {file.reason}"), stacklevel=2)
        connection = empty_extract()
        copy_runs(connection, ingested.snapshot)
    return connection


def query(name: str, /, **parameters: str | float | None) -> str:
    """The SQL of a ready-made query, with these parameters, for a connection's `sql` method."""
    from losswatch.analysis.queries import queries

    if name not in queries():
        raise LosswatchError(f"There is no ready-made query {name}. There are: {', '.join(queries())}.")
    return queries()[name].sql(parameters)

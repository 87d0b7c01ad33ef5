"""Query results as files."""

import secrets
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path

from duckdb import DuckDBPyRelation

from losswatch.errors import LosswatchError, UsageError
from losswatch.warehouse.layout import MANIFEST
from losswatch.warehouse.location import absolute


@contextmanager
def replacing_file(path: Path, warehouse: str) -> Iterator[None]:
    """Sends stdout to `path`, which keeps its old content if the query fails."""
    target = path.expanduser().resolve()
    if target.is_relative_to(Path(absolute(warehouse)).resolve()):
        raise UsageError(f"{path} is inside the warehouse, beside its {MANIFEST}. Write the result somewhere else.")
    if target.exists() and not target.is_file():
        raise UsageError(f"{path} is not a regular file. Give --output a file's name, or redirect stdout.")
    draft = target.with_name(f".losswatch-{secrets.token_hex(4)}")
    try:
        with draft.open("x", encoding="utf-8") as file, redirect_stdout(file):
            yield
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise LosswatchError(f"Cannot write {path}: {error.strerror}. Give --output another place.") from None
    finally:
        if draft.exists():
            draft.unlink()


def print_parquet(relation: DuckDBPyRelation) -> None:
    if sys.stdout.isatty():
        raise UsageError("Parquet is not text. Give --output FILE, or redirect stdout.")
    with tempfile.TemporaryDirectory(prefix="losswatch-") as folder:
        written = Path(folder, "result.parquet")
        relation.write_parquet(str(written), compression="zstd")
        with written.open("rb") as file:
            shutil.copyfileobj(file, sys.stdout.buffer)

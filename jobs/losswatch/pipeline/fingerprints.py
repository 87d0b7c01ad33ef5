"""Digests of the code that makes stored rows. When one changes, the rows that it made are made again."""

from functools import cache
from importlib.resources import files

import duckdb
from xxhash import xxh3_64_hexdigest

from losswatch.config import Config
from losswatch.sqlfiles import read_folder, shipped


@cache
def reader_fingerprint() -> str:
    modules = sorted((entry for entry in files("losswatch.read").iterdir() if entry.is_file()), key=str)
    return xxh3_64_hexdigest(b"".join(module.read_bytes() for module in modules))


def index_fingerprint() -> str:
    """The index holds values of DuckDB's hash function, which may change with its version."""
    sql = [*shipped("index").values(), *shipped("macros").values()]
    return _digest(duckdb.__version__, [file.text for file in sql])


def model_fingerprint(config: Config) -> str:
    folders = [
        *map(
            shipped,
            (
                "macros",
                "tables",
                "views",
                "link",
                "model",
                "detect/changes",
                "detect/configs",
                "detect/findings",
                "detect/statistics",
                "detect/detectors",
                "detect/checks",
            ),
        ),
        *map(read_folder, config.detectors),
    ]
    sql = [file.text for folder in folders for file in folder.values()]
    return _digest(
        index_fingerprint(), sql, sorted(config.thresholds.items()), config.disable, config.quiet_after_hours
    )


def _digest(*values: object) -> str:
    return xxh3_64_hexdigest(repr(values).encode())

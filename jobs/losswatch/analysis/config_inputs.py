"""Presents configs that have not run yet to the models, each as the one attempt of a run."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import duckdb
import pyarrow as pa

from losswatch.formats.options import Option

_ATTEMPT = [("run_id", pa.string()), ("attempt", pa.int32())]
_TOOLKITS = pa.schema([*_ATTEMPT, ("toolkit", pa.string()), ("version", pa.string())])
_STARTS = pa.schema([*_ATTEMPT, ("resumed_from", pa.int64())])
_OPTIONS = pa.schema(
    [*_ATTEMPT, *((name, pa.string()) for name in ("key", "value", "origin", "path")), ("line", pa.int64())]
)


@dataclass
class Launch:
    """What a trainer would be started with."""

    name: str
    toolkit: str
    options: dict[str, dict[str, object]] = field(default_factory=dict)

    def add_file(self, path: str, options: Iterable[Option]) -> None:
        """Adds a file's options over those so far."""
        self.options |= {key: {"value": value, "path": path, "line": line} for line, key, value in options}

    def override(self, key: str, value: str | None) -> None:
        """Sets an option as the trainer's command line would."""
        self.options[key] = {"value": value}


def supply_launches(connection: duckdb.DuckDBPyConnection, launches: Sequence[Launch]) -> None:
    """Registers the inputs that ingest would derive from logs."""
    attempts = [{"run_id": launch.name, "attempt": 1, "toolkit": launch.toolkit} for launch in launches]
    options = [
        {"run_id": launch.name, "attempt": 1, "key": key, "origin": "file", **option}
        for launch in launches
        for key, option in launch.options.items()
    ]
    connection.register("attempt_toolkits", pa.Table.from_pylist(attempts, _TOOLKITS))
    connection.register("given_options", pa.Table.from_pylist(options, _OPTIONS))
    connection.register("attempt_starts", _STARTS.empty_table())

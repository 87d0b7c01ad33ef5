"""Attempts given by their options, and the config models built over them."""

import json
from dataclasses import dataclass, field
from pathlib import Path

import duckdb
import pyarrow as pa
import yaml

from losswatch.config import default_thresholds
from losswatch.pipeline.stage import Models, Stage
from losswatch.read.options import parse_options
from losswatch.warehouse.connect import define_macros

RECIPES = yaml.safe_load(Path(__file__).with_name("recipes.yaml").read_text())

_STAGE = Stage(
    "configs",
    ("model/configs", "detect/configs"),
    ("attempt_toolkits", "attempt_starts", "given_options", "counted_examples"),
    (),
)
_ATTEMPTS = pa.schema(
    {"run_id": "string", "attempt": "int32", "toolkit": "string", "version": "string", "resumed_from": "int64"}
)
_OPTIONS = pa.schema(
    {"run_id": "string", "attempt": "int32"}
    | dict.fromkeys(("key", "value", "origin", "path"), "string")
    | {"line": "int64"}
)


@dataclass
class Attempt:
    toolkit: str
    options: dict[str, object] = field(default_factory=dict)  # by dotted key
    origin: str = "file"
    version: str | None = None
    resumed_from: int | None = None


def models_over(runs, thresholds=None):
    """`runs` maps each run's id to its attempts."""
    attempts, options = [], []
    for run_id, proposals in runs.items():
        for number, proposal in enumerate(proposals, 1):
            place = {"run_id": run_id, "attempt": number}
            attempts.append(place | vars(proposal))
            for line, key, value in parse_options(json.dumps(proposal.options, indent=0)):
                origin = "log" if key.startswith("reported.") else proposal.origin
                options.append(place | {"key": key, "value": value, "origin": origin, "path": origin, "line": line})
    connection = duckdb.connect()
    table = pa.Table.from_pylist(attempts, _ATTEMPTS)
    connection.register("attempt_toolkits", table.drop_columns("resumed_from"))
    connection.register("attempt_starts", table.drop_columns(["toolkit", "version"]))
    connection.register("given_options", pa.Table.from_pylist(options, _OPTIONS))
    connection.execute("create table counted_examples (run_id varchar, attempt integer, examples bigint)")
    define_macros(connection)
    return Models(_STAGE, connection, default_thresholds() | (thresholds or {}))


def rows(models, name):
    models.build(name)
    return models.connection.table(name).to_arrow_table().to_pylist()

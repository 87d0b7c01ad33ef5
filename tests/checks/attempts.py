"""Attempts given by their options, and the config models built over them."""

import json
from dataclasses import dataclass, field, replace
from decimal import Decimal
from pathlib import Path

import duckdb
import pyarrow as pa
import yaml

from losswatch.config import default_thresholds
from losswatch.pipeline.stage import Models, Stage
from losswatch.read.options import parse_options
from losswatch.warehouse.connect import define_macros

RECIPES = yaml.safe_load(Path(__file__).with_name("recipes.yaml").read_text())
# A case is a recipe, the options that differ or are dropped, and the problem to expect or null.
CASES = {
    f"{file.stem}: {name}": case | {"rule": file.stem}
    for file in sorted(Path(__file__).with_name("cases").iterdir())
    for name, case in yaml.safe_load(file.read_text()).items()
}

_STAGE = Stage(
    "configs",
    ("model/configs", "detect/configs"),
    ("attempt_toolkits", "attempt_starts", "given_options", "counted_examples"),
    (),
)
_ATTEMPTS = pa.schema(
    {"run_id": "string", "attempt": "int32", "toolkit": "string", "version": "string", "resumed_from": "int64"}
    | {"made_step": "bool"}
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
    made_step: bool = False


def attempts_of(case):
    toolkit = case["recipe"]
    options = {key: value for key, value in RECIPES[toolkit].items() if key not in case.get("drop", ())}
    facts = {fact: case[fact] for fact in ("version", "resumed_from", "made_step") if fact in case}
    edited = Attempt(toolkit, options | case["given"], **facts)
    return [Attempt(toolkit, RECIPES[toolkit]), edited] if case.get("after_recipe") else [edited]


def remedied(attempts, edits):
    """The attempts, with a problem's edits applied to the last."""
    options = dict(attempts[-1].options)
    for edit in edits:
        key = edit["key"]
        taken = {old: options.pop(old) for old in list(options) if f"{old}.".startswith(f"{key}.")}
        if edit["action"] == "set":
            options[key] = yaml.safe_load(edit["value"])
        elif edit["action"] == "move":
            options |= {edit["value"] + old.removeprefix(key): value for old, value in taken.items()}
    return [*attempts[:-1], replace(attempts[-1], options=options)]


def _as_yaml(options):
    """With an option on each line, from line 2."""
    return "---\n" + "".join(f"{key}: {_flow(value)}\n" for key, value in options.items())


def _flow(value):
    return format(Decimal(repr(value)), "f") if isinstance(value, float) else json.dumps(value)


def models_over(runs, thresholds=None):
    """`runs` maps each run's id to its attempts."""
    attempts, options = [], []
    for run_id, proposals in runs.items():
        for number, proposal in enumerate(proposals, 1):
            place = {"run_id": run_id, "attempt": number}
            attempts.append(place | vars(proposal))
            for line, key, value in parse_options(_as_yaml(proposal.options), remarks=True):
                origin = "log" if key.startswith("reported.") else proposal.origin
                options.append(place | {"key": key, "value": value, "origin": origin, "path": origin, "line": line})
    connection = duckdb.connect()
    table = pa.Table.from_pylist(attempts, _ATTEMPTS)
    connection.register("attempt_toolkits", table.drop_columns(["resumed_from", "made_step"]))
    connection.register("attempt_starts", table.drop_columns(["toolkit", "version"]))
    connection.register("given_options", pa.Table.from_pylist(options, _OPTIONS))
    connection.execute("create table counted_examples (run_id varchar, attempt integer, examples bigint)")
    define_macros(connection)
    return Models(_STAGE, connection, default_thresholds() | (thresholds or {}))


def rows(models, name):
    models.build(name)
    return models.connection.table(name).to_arrow_table().to_pylist()

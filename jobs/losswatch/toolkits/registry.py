"""Finds the toolkits' folders, and gives their data to the commands and to the SQL."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.resources import files
from importlib.resources.abc import Traversable
from types import ModuleType
from typing import Any

from losswatch.errors import LosswatchError
from losswatch.sqlfiles import SqlFile

_TRAITS = "traits.yaml"
_SQL_TYPES = {bool: "boolean", int: "integer", float: "double", str: "varchar"}


@dataclass(frozen=True)
class Toolkit:
    name: str
    folder: Traversable
    traits: Mapping[str, Any]

    def data(self, name: str) -> dict[str, Any]:
        """The mapping in one of its YAML files. Empty if it has no such file."""
        return _mapping(self.folder / f"{name}.yaml")


@cache
def folders() -> dict[str, Traversable]:
    """Each toolkit's folder, by the toolkit's name. No file is opened."""
    entries = sorted(files("losswatch.toolkits").iterdir(), key=lambda entry: entry.name)
    return {entry.name.replace("_", "-"): entry for entry in entries if entry.is_dir() and (entry / _TRAITS).is_file()}


@cache
def toolkits() -> dict[str, Toolkit]:
    """Every toolkit by name, in the order in which to list them."""
    defaults = _mapping(files("losswatch.toolkits") / _TRAITS)
    given = {name: _mapping(folder / _TRAITS) for name, folder in folders().items()}
    found = []
    for name, own in given.items():
        family, title = own.get("family", name), own.get("title", name)
        if unknown := sorted(own.keys() - defaults.keys()) or ([] if family in given else [family]):
            raise LosswatchError(f"{folders()[name] / _TRAITS}: {unknown[0]} is no known trait or family.")
        traits = defaults | {"project": title} | given[family] | own | {"family": family, "title": title}
        found.append(Toolkit(name, folders()[name], traits))
    return {toolkit.name: toolkit for toolkit in sorted(found, key=lambda toolkit: toolkit.traits["position"])}


def having(file: str) -> list[str]:
    """The toolkits whose folder has this file."""
    return [name for name, folder in folders().items() if (folder / file).is_file()]


@cache
def modules(name: str) -> dict[str, ModuleType]:
    """The Python module of this name in each folder that has one, by toolkit."""
    return {one: import_module(f"losswatch.toolkits.{folders()[one].name}.{name}") for one in having(f"{name}.py")}


@cache
def projects(file: str = _TRAITS) -> str:
    """The trainers whose folder has `file`, as a phrase: `A, B or C`."""
    *others, last = dict.fromkeys(one.traits["project"] for one in toolkits().values() if one.name in having(file))
    return f"{', '.join(others)} or {last}" if others else last


@cache
def models() -> dict[str, SqlFile]:
    """The SQL that the toolkits contribute, as models that any stage may select from."""
    every = list(toolkits().values())
    defaults = _mapping(files("losswatch.toolkits") / _TRAITS)
    generated = [
        _model(
            "toolkits",
            "One row per toolkit, with its traits. toolkits/traits.yaml describes them.",
            {"toolkit": str} | {trait: type(value) for trait, value in defaults.items()},
            ((one.name, *(one.traits[trait] for trait in defaults)) for one in every),
        ),
        _model("toolkit_projects", "One row, with the trainers as a phrase.", {"phrase": str}, [(projects(),)]),
        _model(
            "advice",
            "One row per toolkit and topic that it, or its family, has advice on.",
            {"toolkit": str, "topic": str, "text": str},
            (row for one in every for row in _advice(one)),
        ),
        _model(
            "option_keys",
            "One row per toolkit and option that losswatch understands, with the setting that it gives.",
            {"toolkit": str, "setting": str, "key": str, "preference": int, "confirmable": bool},
            (row for one in every for row in _option_keys(one)),
        ),
    ]
    return {model.name: model for model in generated}


def _advice(toolkit: Toolkit) -> Iterator[tuple[object, ...]]:
    texts = toolkits()[toolkit.traits["family"]].data("advice") | toolkit.data("advice")
    return ((toolkit.name, topic, text) for topic, text in texts.items())


def _option_keys(toolkit: Toolkit) -> Iterator[tuple[object, ...]]:
    options = toolkit.data("options")
    for setting, keys in options.get("settings", {}).items():
        for preference, key in enumerate([keys] if isinstance(keys, str) else keys):
            yield toolkit.name, setting, key, preference, setting in options.get("confirmable", ())


def _model(name: str, description: str, columns: Mapping[str, type], rows: Iterable[Sequence[object]]) -> SqlFile:
    """A select of constant rows. DuckDB plans one JSON text much faster than a list of values."""
    data = json.dumps([dict(zip(columns, row, strict=True)) for row in rows]).replace("'", "''")
    types = json.dumps([{column: _SQL_TYPES[kind] for column, kind in columns.items()}])
    return SqlFile(name, f"-- {description}\nselect unnest(from_json('{data}', '{types}'), max_depth := 2)", "toolkits")


def _mapping(file: Traversable) -> dict[str, Any]:
    import yaml

    return (yaml.load(file.read_bytes(), yaml.CSafeLoader) if file.is_file() else None) or {}

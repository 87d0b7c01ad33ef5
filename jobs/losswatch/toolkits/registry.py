"""Finds the toolkits' folders, and gives their data to the commands and to the SQL."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib import import_module
from importlib.resources import files
from importlib.resources.abc import Traversable
from types import ModuleType
from typing import Any

from losswatch.errors import LosswatchError
from losswatch.sqlfiles import SqlFile, files_under
from losswatch.toolkits.models import data_models, error_models, file_models

_TRAITS = "traits.yaml"


@dataclass(frozen=True)
class Toolkit:
    name: str
    folder: Traversable
    traits: Mapping[str, Any]

    @property
    def family(self) -> "Toolkit":
        return toolkits()[self.traits["family"]]

    def data(self, name: str) -> dict[str, Any]:
        """The mapping in one of its YAML files. Empty if it has no such file."""
        return _mapping(self.folder / f"{name}.yaml")

    def inherited(self, name: str) -> dict[str, Any]:
        """The same, over that of its family. An entry that it sets to null is left out."""
        entries = self.family.data(name) | self.data(name)
        return {key: value for key, value in entries.items() if value is not None}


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


def wording(toolkit: str | None) -> dict[str, str]:
    """A toolkit's own words, which toolkits/wording.yaml describes. Empty for a toolkit that is not known."""
    return toolkits()[toolkit].inherited("wording") if toolkit in toolkits() else {}


@cache
def models(present: frozenset[str] | None = None) -> dict[str, SqlFile]:
    """The SQL that the toolkits contribute, as models that any stage may select from.

    A stage that knows which toolkits its rows are of names them in `present`, and has less to plan.
    """
    every = list(toolkits().values())
    own = [one for one in every if present is None or one.name in present]
    needed = {name for one in own for name in (one.name, one.family.name)}
    return {model.name: model for model in (*_data_models(), *file_models(every, needed))}


@cache
def _data_models() -> list[SqlFile]:
    every, shared_errors = list(toolkits().values()), _mapping(files("losswatch.toolkits") / "errors.yaml")
    return [*data_models(every, projects()), *error_models(every, shared_errors)]


@cache
def rules() -> list[SqlFile]:
    """The config rules in each folder's checks/. One applies to its toolkit's family, unless its header names some."""
    found = []
    for name in toolkits():
        members = ", ".join(one.name for one in toolkits().values() if name in (one.name, one.traits["family"]))
        folder = folders()[name] / "checks"
        for rule in files_under(folder) if folder.is_dir() else ():
            named = rule.directive("toolkits")
            found.append(rule if named else replace(rule, text=f"-- toolkits: {members}\n{rule.text}"))
    return found


def _mapping(file: Traversable) -> dict[str, Any]:
    import yaml

    return (yaml.load(file.read_bytes(), yaml.CSafeLoader) if file.is_file() else None) or {}

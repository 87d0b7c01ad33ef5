"""Reads the options out of Eole's pydantic models, for losswatch.checking.generate."""

import ast
import re
from collections.abc import Iterator
from dataclasses import replace

from losswatch.checking.catalogue import Entry
from losswatch.checking.generate import Source, literal, merged, registered_name, stored

OLDEST = (0, 0, 1)

_SIMPLE = re.compile(r"([Ll]ist\[)?(int|float|bool|str)\]?( \| None)?")


def options(source: Source) -> Iterator[Entry]:
    models = _Models(source)
    entries: dict[str, Entry] = {}
    for entry in models.entries("TrainConfig", ""):
        entries[entry.key] = merged(entries.get(entry.key, entry), entry)
    # Each kind of model gives this option a default of its own.
    entries["model.architecture"] = replace(entries["model.architecture"], default="", choices=models.architectures())
    for key in ("transforms", "data.*.transforms"):
        entries[key] = replace(entries[key], choices=" ".join(sorted(models.transforms)))
    yield from entries.values()
    for name, transform in models.transforms.items():
        for entry in models.entries(models.config_of(transform), f"transforms_configs.{name}."):
            yield replace(entry, needs=name)


class _Models:
    def __init__(self, source: Source) -> None:
        nodes = [node for text in source.texts(r"eole/(config|transforms)/\w+\.py") for node in ast.parse(text).body]
        self._classes = {node.name: node for node in nodes if isinstance(node, ast.ClassDef)}
        self._unions = {ast.unparse(node.targets[0]): node.value for node in nodes if isinstance(node, ast.Assign)}
        self.transforms = {name: node for node in self._classes.values() if (name := registered_name(node))}

    def entries(self, model: str, prefix: str) -> Iterator[Entry]:
        for name, field in self._fields(model).items():
            annotation = ast.unparse(field.annotation)
            if name == "inference":
                yield Entry(name, "mapping")
            elif nested := self._models_in(field.annotation):
                section = prefix + name + (".*." if annotation.startswith("Dict") else ".")
                yield from (entry for one in nested for entry in self.entries(one, section))
            elif name != "transforms_configs":
                yield _entry(prefix + name, annotation, field)

    def config_of(self, transform: ast.ClassDef) -> str:
        assigned = (node for one in self._lineage(transform.name) for node in one.body if isinstance(node, ast.Assign))
        return next((ast.unparse(node.value) for node in assigned if ast.unparse(node).startswith("config_model")), "")

    def architectures(self) -> str:
        fields = [self._fields(model)["architecture"] for model in self._models_in(self._unions["ModelConfig"])]
        return " ".join(_entry("", ast.unparse(field.annotation), field).choices for field in fields)

    def _lineage(self, model: str) -> list[ast.ClassDef]:
        own = self._classes.get(model)
        return [own, *(one for base in own.bases for one in self._lineage(ast.unparse(base)))] if own else []

    def _fields(self, model: str) -> dict[str, ast.AnnAssign]:
        nodes = [node for one in reversed(self._lineage(model)) for node in one.body if isinstance(node, ast.AnnAssign)]
        return {ast.unparse(node.target): node for node in nodes if not ast.unparse(node.target).startswith("_")}

    def _models_in(self, annotation: ast.expr) -> list[str]:
        names = [node.id for node in ast.walk(annotation) if isinstance(node, ast.Name)]
        united = [model for name in names if name in self._unions for model in self._models_in(self._unions[name])]
        return [name for name in names + united if name in self._classes and name != "Config"]


def _entry(key: str, annotation: str, field: ast.AnnAssign) -> Entry:
    default = field.value
    if isinstance(default, ast.Call):
        default = next((word.value for word in default.keywords if word.arg == "default"), None)
    simple = _SIMPLE.fullmatch(annotation)
    kind = simple[2] + "[]" * bool(simple[1]) if simple else "mapping" if re.match("[Dd]ict", annotation) else "any"
    choices = re.findall(r"'([^']*)'", annotation) if annotation.startswith("Literal[") else []
    return Entry(key, "str" if choices else kind, default=stored(literal(default)), choices=" ".join(choices).strip())

"""Turns the data files and the SQL of the toolkits' folders into models."""

from __future__ import annotations

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from losswatch.sqlfiles import SqlFile
from losswatch.toolkits import known_errors

if TYPE_CHECKING:
    from losswatch.toolkits.registry import Toolkit

# A row of a catalogue of options with no `until` and no fork.
_CURRENT_OPTION = re.compile(r"^([^\t\n]+)(?:\t[^\t\n]*){1,2}(?:\t(?:\t[^\t\n]*){0,3})?$", re.MULTILINE)
_SQL_TYPES = {bool: "boolean", int: "integer", float: "double", str: "varchar", dict: "map(varchar, varchar)"}


def data_models(toolkits: Sequence[Toolkit], projects: str) -> Iterator[SqlFile]:
    traits = {trait: type(value) for trait, value in toolkits[0].traits.items()}
    options = {one.name: one.data("options") for one in toolkits}
    yield _constant(
        "toolkits",
        "One row per toolkit, with its traits. toolkits/traits.yaml describes them.",
        {"toolkit": str, **traits, "has_settings": bool},
        ((one.name, *one.traits.values(), _has_settings(one)) for one in toolkits),
    )
    yield _constant("toolkit_projects", "One row, with the trainers as a phrase.", {"phrase": str}, [(projects,)])
    yield _constant(
        "advice",
        "One row per toolkit and topic that it, or its family, has advice on.",
        {"toolkit": str, "topic": str, "text": str},
        ((one.name, *entry) for one in toolkits for entry in one.inherited("advice").items()),
    )
    yield _constant(
        "wording",
        "One row per toolkit, with its own words. toolkits/wording.yaml describes them.",
        {"toolkit": str, "words": dict},
        ((one.name, one.inherited("wording")) for one in toolkits),
    )
    yield _constant(
        "option_keys",
        "One row per toolkit and option that losswatch understands, with the setting that it gives.",
        {"toolkit": str, "setting": str, "key": str, "preference": int, "confirmable": bool},
        (
            (toolkit, setting, key, preference, setting in own.get("confirmable", ()))
            for toolkit, own in options.items()
            for setting, keys in own.get("settings", {}).items()
            for preference, key in enumerate([keys] if isinstance(keys, str) else keys)
        ),
    )
    yield _constant(
        "option_globs",
        "One row per toolkit and glob of the options whose topic it names.",
        {"toolkit": str, "topic": str, "pattern": str},
        (
            (toolkit, topic, pattern)
            for toolkit, own in options.items()
            for topic, patterns in own.get("topics", {}).items()
            for pattern in patterns
        ),
    )
    yield _constant(
        "option_defaults",
        "One row per toolkit, preset and default value. The preset with the highest position wins.",
        {"toolkit": str, "position": int, "preset": str, "key": str, "value": str},
        (
            (one.name, position, preset, key, value if isinstance(value, str) else json.dumps(value))
            for one in toolkits
            for position, (preset, values) in enumerate(one.data("defaults").items())
            for key, value in values.items()
        ),
    )


def error_models(toolkits: Sequence[Toolkit], shared: Mapping[str, Any]) -> Iterator[SqlFile]:
    catalogues: known_errors.Catalogues = {None: shared} | {one.name: one.data("errors") for one in toolkits}
    yield _constant(
        "known_errors",
        "One row per entry of a catalogue of errors. The shared catalogue has no toolkit.",
        dict.fromkeys(("toolkit", "cause", "kind", "explanation", "remedy", "blames"), str),
        known_errors.entries(catalogues),
    )
    yield _constant(
        "error_phrases",
        "One row per phrase by which an entry is known.",
        {"toolkit": str, "cause": str, "position": int}
        | dict.fromkeys(("literal", "pattern", "first_name", "second_name"), str),
        known_errors.phrases(catalogues),
    )
    files = {one.name: one.folder / "catalogue" / "options.tsv" for one in toolkits}
    texts = {toolkit: file.read_text("utf-8") for toolkit, file in files.items() if file.is_file()}
    yield _constant(
        "known_options",
        "One row per toolkit, with the `keys` of the options that its newest release has.",
        {"toolkit": str, "keys": str},
        ((toolkit, " ".join(_CURRENT_OPTION.findall(text))) for toolkit, text in texts.items()),
    )


def _has_settings(toolkit: Toolkit) -> bool:
    return any((one.folder / "settings.sql").is_file() for one in (toolkit, toolkit.family))


def _constant(name: str, description: str, columns: Mapping[str, type], rows: Iterable[Sequence[object]]) -> SqlFile:
    """A select of constant rows. DuckDB plans one JSON text much faster than a list of values."""
    data = _literal(json.dumps([dict(zip(columns, row, strict=True)) for row in rows]))
    types = _literal(json.dumps([{column: _SQL_TYPES[kind] for column, kind in columns.items()}]))
    return SqlFile(name, f"-- {description}\nselect unnest(from_json({data}, {types}), max_depth := 2)", "toolkits")


def file_models(toolkits: Sequence[Toolkit], present: Collection[str]) -> Iterator[SqlFile]:
    """The model `toolkit_NAME` has the rows of every folder's NAME.sql or NAME.tsv.

    Planning SQL costs more than running it on a few attempts, so that of folders that are not `present` is left out.
    """
    selects: dict[str, dict[str, str]] = defaultdict(dict)
    for toolkit in toolkits:
        for file in toolkit.folder.iterdir():
            name, _, suffix = file.name.partition(".")
            if suffix in ("sql", "tsv") and name:
                text = file.read_text("utf-8-sig").rstrip("\n")
                selects[name][toolkit.name] = text if suffix == "sql" else _tsv_select(toolkit.name, text)
    for name, by_toolkit in selects.items():
        # With none present, the shortest still gives the model its columns.
        texts = [text for one, text in by_toolkit.items() if one in present] or [min(by_toolkit.values(), key=len)]
        union = "\nunion all by name\n".join(f"(\n{text}\n)" for text in texts)
        yield SqlFile(f"toolkit_{name}", union, f"toolkits/*/{name}")


def _tsv_select(toolkit: str, text: str) -> str:
    """DuckDB splits the text, so a long catalogue costs nothing until a stage selects from it."""
    header, _, body = text.partition("\n")
    columns = ", ".join(f"nullif(cells[{n}], '') as \"{name}\"" for n, name in enumerate(header.split("\t"), 1))
    lines = f"select string_split(unnest(string_split({_literal(body)}, chr(10))), chr(9)) as cells"
    return f"select {_literal(toolkit)} as toolkit, {columns} from ({lines})"


def _literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"

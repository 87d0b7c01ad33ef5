"""Reads a YAML or JSON mapping into options, each with its line. Tags are ignored, so nothing is ever executed."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

import yaml

from losswatch.errors import UnreadableFileError
from losswatch.read.masking import mask_secrets
from losswatch.read.option_values import option_value

__all__ = ["MAX_CONFIG_BYTES", "TOO_LARGE", "Option", "is_remark", "option_value", "parse_options"]

Option = tuple[int, str, str | None]
"""The 1-based line, the dotted key and the value."""

MAX_CONFIG_BYTES = 4 * 2**20
MAX_DEPTH = 50
MAX_KEY_LENGTH = 1000
MAX_VALUES = 200_000
TOO_LARGE = f"it is larger than the limit for a config, {MAX_CONFIG_BYTES >> 20} MB"

# JSON writes a character beyond U+FFFF as two escapes, which libyaml refuses.
_ESCAPED_PAIR = re.compile(r"\\\\|(\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2})")
# YAML 1.1 needs a point and a signed exponent, so the trainers that use PyYAML read 1e-4 as text.
_EXPONENT = re.compile(r"[-+]?(\d+[eE][-+]?|\d*\.\d*[eE])\d+")


class YamlSyntaxError(UnreadableFileError):
    """The text is not YAML. `lines` are those that the parser blames, first to last."""

    def __init__(self, problem: str, *lines: int) -> None:
        super().__init__(f"line {lines[0]} is not valid YAML or JSON: {problem}")
        self.lines = lines


class _Mapping(dict[str, object]):
    """Values by key, and the line of each key."""

    def __init__(self) -> None:
        self.lines: dict[str, int] = {}
        self.remarks: dict[tuple[str, str], tuple[int, object]] = {}  # A line and a value, by kind and key.


def is_remark(key: str) -> bool:
    return key.startswith("<")


def parse_options(text: str, remarks: bool = False) -> list[Option]:
    """The options of the first document in `text`. Of a repeated key the last value counts, as in the trainers.

    With `remarks` there are also rows, with keys of the form <kind>key, for what the stored values do not show:

    - `repeated`, `repeated section`: a later one overrides the key on this line.
    - `anchor`: its value has an anchor.
    - `list`: its value is a list of one item.
    - `blank`: it has no value, not even an empty string.
    - `exponent`: it is a number in a form that YAML 1.1 takes for text.
    """
    if len(text) > MAX_CONFIG_BYTES:
        raise UnreadableFileError(TOO_LARGE)
    text = _ESCAPED_PAIR.sub(lambda pair: json.loads(f'"{pair[1]}"') if pair[1] else pair[0], text)
    try:
        root = _Document(text).root()
    except yaml.MarkedYAMLError as error:
        marks = [mark for mark in (error.context_mark, error.problem_mark) if mark]
        # The context of a broken mapping is where that mapping starts, which can be far above the fault.
        lines = [mark.line + 1 for mark in (marks[-1:] if "block" in (error.context or "") else marks)]
        raise YamlSyntaxError(str(error.problem), *lines) from None
    except yaml.reader.ReaderError as error:
        line = text.encode().count(b"\n", 0, error.position) + 1
        raise YamlSyntaxError(error.reason, line) from None
    if not root:
        return []
    if not isinstance(root, _Mapping):
        raise YamlSyntaxError("expected options of the form `key: value`", 1)
    options = {option[1]: option for option in _flatten(root, "") if not is_remark(option[1])}
    return [*options.values(), *({one[1]: one for one in _remarks(root, "")}.values() if remarks else ())]


def _flatten(mapping: _Mapping, prefix: str) -> Iterator[Option]:
    for name, value in mapping.items():
        key, line = prefix + mask_secrets(name), mapping.lines[name]
        if len(key) > MAX_KEY_LENGTH:
            raise UnreadableFileError(f"line {line} has a key longer than the limit, {MAX_KEY_LENGTH:,} characters")
        if isinstance(value, _Mapping) and value:
            yield from _flatten(value, f"{key}.")
        else:
            yield line, key, option_value(key, value)


def _remarks(mapping: _Mapping, prefix: str) -> Iterator[Option]:
    for (kind, name), (line, value) in mapping.remarks.items():
        key = prefix + mask_secrets(name)
        yield line, f"<{kind}>{key}", option_value(key, value)
    for name, value in mapping.items():
        key, line = prefix + mask_secrets(name), mapping.lines[name]
        if isinstance(value, _Mapping):
            yield from _remarks(value, f"{key}.")
        elif isinstance(value, list) and len(value) == 1:
            yield line, f"<list>{key}", None
        elif isinstance(value, str) and _EXPONENT.fullmatch(value):
            yield line, f"<exponent>{key}", None


class _Document:
    """Builds values from libyaml's events. Its own composer has no limit on depth, and can overflow the C stack."""

    def __init__(self, text: str) -> None:
        self._next: Callable[[], Any] = yaml.CSafeLoader(text).get_event
        # An anchor's value, with the values, characters and levels that each use of it adds.
        self._anchors: dict[str, tuple[object, int, int, int]] = {}
        self._values = self._characters = self._deepest = 0

    def root(self) -> object:
        self._next()
        if isinstance(self._next(), yaml.StreamEndEvent):
            return None
        root = self._value(self._next(), 0)
        # Text that is indented less than the first key ends the document, and is an error only in the next one.
        self._next()
        self._next()
        return root

    def _value(self, event: yaml.NodeEvent, depth: int) -> object:
        values, characters, deepest = self._values, self._characters, self._deepest
        self._values += 1
        self._deepest = depth
        value: object
        if isinstance(event, yaml.ScalarEvent):
            value = event.value
            self._characters += len(event.value)
        elif isinstance(event, yaml.AliasEvent):
            value = self._alias(event)
        elif depth < MAX_DEPTH:
            value = self._mapping(depth + 1) if isinstance(event, yaml.MappingStartEvent) else self._list(depth + 1)
        if self._deepest >= MAX_DEPTH:
            raise UnreadableFileError(f"line {_line(event)} is nested deeper than the limit, {MAX_DEPTH} levels")
        if self._values > MAX_VALUES or self._characters > MAX_CONFIG_BYTES:
            raise UnreadableFileError(
                f"at line {_line(event)}, with its aliases written out, it passes the limit of "
                f"{MAX_VALUES:,} keys and values or {MAX_CONFIG_BYTES >> 20} MB"
            )
        if event.anchor and not isinstance(event, yaml.AliasEvent):
            added = (self._values - values, self._characters - characters, self._deepest - depth)
            self._anchors[event.anchor] = (value, *added)
        self._deepest = max(deepest, self._deepest)
        return value

    def _alias(self, event: yaml.AliasEvent) -> object:
        if event.anchor not in self._anchors:
            raise YamlSyntaxError("an alias (*name) comes before its anchor (&name) is complete", _line(event))
        value, values, characters, levels = self._anchors[event.anchor]
        self._values += values
        self._characters += characters
        self._deepest += levels
        return value

    def _list(self, depth: int) -> list[object]:
        items = []
        while not isinstance(event := self._next(), yaml.SequenceEndEvent):
            items.append(self._value(event, depth))
        return items

    def _mapping(self, depth: int) -> _Mapping:
        mapping, own = _Mapping(), set()
        while not isinstance(event := self._next(), yaml.MappingEndEvent):
            key, value = self._value(event, depth), self._value(start := self._next(), depth)
            if not isinstance(key, str):
                raise YamlSyntaxError("a key is a list or a mapping, as in an unfilled {{ template }}", _line(event))
            if key != "<<":
                if key in own:
                    first = mapping[key]
                    kind, first = ("repeated section", None) if isinstance(first, _Mapping) else ("repeated", first)
                    mapping.remarks.setdefault((kind, key), (mapping.lines[key], first))
                if start.anchor and not isinstance(start, yaml.AliasEvent):
                    mapping.remarks["anchor", key] = (_line(event), None)
                if isinstance(start, yaml.ScalarEvent) and not start.style and value in ("", "~", "null"):
                    mapping.remarks["blank", key] = (_line(event), None)
                own.add(key)
                mapping[key], mapping.lines[key] = value, _line(event)
                continue
            for merged in value if isinstance(value, list) else [value]:
                if not isinstance(merged, _Mapping):
                    raise YamlSyntaxError("`<<` merges something that is not a mapping", _line(event))
                for name in [name for name in merged if name not in mapping]:
                    mapping[name], mapping.lines[name] = merged[name], merged.lines[name]
        return mapping


def _line(event: yaml.Event) -> int:
    return event.start_mark.line + 1 if event.start_mark else 1

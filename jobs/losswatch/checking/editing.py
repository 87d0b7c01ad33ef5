"""Applies an edit to the text of a YAML or JSON config, and leaves its comments, order and layout as they are."""

import json
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field

import yaml

from losswatch.checking.problems import Edit
from losswatch.errors import UnreadableFileError
from losswatch.read.options import parse_options

_BOM = "\ufeff"


@dataclass
class _Entry:
    """A key with its value, by their offsets in the text. The root of the document has no key."""

    key: str
    start: int
    key_end: int
    line: int
    column: int
    end: int = 0
    value_start: int = 0
    is_flow: bool = False  # Its value is a mapping in braces.
    entries: list["_Entry"] = field(default_factory=list)

    def walk(self) -> Iterator[tuple["_Entry", "_Entry"]]:
        """Each entry below this one, with its parent."""
        for entry in self.entries:
            yield self, entry
            yield from entry.walk()


def edited(text: str, edit: Edit) -> str:
    """`text` itself if the edit would go inside an alias, or would leave an alias with no anchor."""
    body = text.removeprefix(_BOM)
    lines = body.replace("\r\n", "\n")
    try:
        result = _edited(lines, edit)
        if edit.action != "join":
            parse_options(result)
    except (yaml.YAMLError, UnreadableFileError, LookupError):
        return text
    return text.removesuffix(body) + (result.replace("\n", "\r\n") if "\r\n" in body else result)


def _edited(text: str, edit: Edit) -> str:
    if edit.action == "join":
        return "\n".join(line for number, line in enumerate(text.split("\n"), 1) if number != edit.line)
    root = _parsed(text)
    # Of a key that is given twice, the last is meant unless the edit names the line of another.
    found = [pair for pair in root.walk() if pair[1].key == edit.key]
    found = [pair for pair in found if pair[1].line == edit.line] or found
    if edit.action == "set":
        value = _json_value(edit.value or "") if root.is_flow else edit.value
        if not found:
            return _inserted(text, edit.key, f" {value}")
        entry = found[-1][1]
        anchor = re.match(r"\s*:\s*(&\S+)", text[entry.key_end : entry.end])
        return f"{text[: entry.key_end]}: {anchor[1] + ' ' if anchor else ''}{value}{text[entry.end :]}"
    parent, entry = found[-1]
    if edit.action == "remove":
        return _removed(text, root, parent, entry)
    section, _, name = (edit.value or "").rpartition(".")
    if section == parent.key:
        return text[: entry.start] + (json.dumps(name) if root.is_flow else name) + text[entry.key_end :]
    first, newline, rest = text[entry.key_end : entry.end].partition(":")[2].partition("\n")
    value = first + newline + re.sub(rf"(?m)^ {{0,{entry.column}}}", "", rest)
    return _inserted(_removed(text, root, parent, entry), edit.value or "", value)


def _removed(text: str, root: _Entry, parent: _Entry, entry: _Entry) -> str:
    if len(parent.entries) == 1 and parent is not root:
        # An empty section would be read as null.
        return _removed(text, root, next(above for above, one in root.walk() if one is parent), parent)
    if parent.is_flow:
        index = parent.entries.index(entry)
        if index:
            return text[: parent.entries[index - 1].end] + text[entry.end :]
        return text[: entry.start] + text[parent.entries[1].start :]
    return text[: entry.start - entry.column] + text[_line_end(text, entry.end) + 1 :]


def _inserted(text: str, key: str, value: str) -> str:
    """Adds an option at the end of the deepest of its sections that exists. `value` is all that follows the colon."""
    root = _parsed(text)
    holders = [entry for _, entry in root.walk() if key.startswith(f"{entry.key}.")]
    section = max(reversed(holders), key=lambda entry: len(entry.key), default=root)
    *names, name = key.removeprefix(f"{section.key}." if section.key else "").split(".")
    if section.is_flow:
        quote = json.dumps if root.is_flow else str
        added = "".join(f"{quote(one)}: {{" for one in names) + f"{quote(name)}:{value}" + "}" * len(names)
        if not section.entries:
            return text[: section.end - 1] + added + text[section.end - 1 :]
        last = section.entries[-1]
        space = "\n" + " " * last.column if text[last.start - last.column : last.start].isspace() else " "
        return f"{text[: last.end]},{space}{added}{text[last.end :]}"
    if not section.entries and section.value_start != section.end:
        raise LookupError(key)
    added = f"{name}:{value}"
    for outer in reversed(names):
        added = f"{outer}:\n{textwrap.indent(added, '  ')}"
    indent = section.entries[0].column if section.entries else section.column + 2
    end = _line_end(text, section.end)
    return f"{text[:end]}\n{textwrap.indent(added, ' ' * indent)}{text[end:]}"


def _line_end(text: str, offset: int) -> int:
    """The end of the line on which the text before `offset` ends."""
    end = text.find("\n", max(offset - 1, 0))
    return len(text) if end < 0 else end


def _json_value(value: str) -> str:
    return json.dumps(yaml.load(value, yaml.CSafeLoader))


def _parsed(text: str) -> _Entry:
    events = yaml.parse(text, yaml.CSafeLoader)
    root = _Entry("", 0, 0, 0, 0)
    _read_value(root, next(event for event in events if isinstance(event, yaml.NodeEvent)), events)
    return root


def _read_value(entry: _Entry, first: yaml.Event, events: Iterator[yaml.Event]) -> None:
    assert first.start_mark and first.end_mark
    entry.value_start, entry.end = first.start_mark.index, first.end_mark.index
    if not isinstance(first, yaml.CollectionStartEvent):
        return
    is_mapping = isinstance(first, yaml.MappingStartEvent)
    entry.is_flow = is_mapping and bool(first.flow_style)
    while not isinstance(event := next(events), yaml.CollectionEndEvent):
        start, end = event.start_mark, event.end_mark
        assert start and end
        name = getattr(event, "value", "")
        inner = _Entry(
            f"{entry.key}.{name}" if entry.key else name, start.index, end.index, start.line + 1, start.column
        )
        _read_value(inner, next(events) if is_mapping else event, events)
        entry.end = inner.end
        if is_mapping:
            entry.entries.append(inner)
    if first.flow_style and event.end_mark:
        entry.end = event.end_mark.index

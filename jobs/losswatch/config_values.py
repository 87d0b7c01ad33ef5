"""Typed values of a YAML config. Each knows its file and key, so that a mistake can name both."""

import math
import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NoReturn

import yaml

from losswatch.errors import UsageError
from losswatch.spelling import did_you_mean

MAX_BYTES = 2**20
MAX_DEPTH = 20


@dataclass(frozen=True)
class Value:
    """A YAML node, or None for a key that is absent or empty.

    Nodes keep the text as typed: `1e-3` is a number and a folder named `2024-05` is not, whatever YAML 1.1 says.
    No message repeats a free-form value, which could be a pasted secret.
    """

    file: Path
    key: str
    node: yaml.Node | None

    def fail(self, problem: str) -> NoReturn:
        line = f":{self.node.start_mark.line + 1}" if self.node else ""
        raise UsageError(f"{self.file}{line}: {self.key or 'the file'} {problem}")

    def child(self, name: str, node: yaml.Node | None = None) -> "Value":
        return Value(self.file, f"{self.key}.{name}" if self.key else name, node)

    def entries(self, known: Collection[str] | None = None) -> dict[str, "Value"]:
        """The keys that have a value. With `known`, any other key is a mistake."""
        if self.node is None:
            return {}
        if not isinstance(self.node, yaml.MappingNode):
            self.fail("must hold `key: value` lines, with a space after each colon.")
        found: dict[str, Value] = {}
        for key, node in self.node.value:
            name = replace(self, node=key).text()
            if name in found:
                self.child(name, key).fail("is set twice. Keep one.")
            if known is not None and name not in known:
                self._refuse_key(name, key, known)
            found[name] = self.child(name, _unless_null(node))
        return {name: value for name, value in found.items() if value.node}

    def _refuse_key(self, name: str, key: yaml.Node, known: Collection[str]) -> NoReturn:
        outer, dot, inner = name.partition(".")
        if not re.fullmatch(r"[\w.<-]{1,60}", name):
            replace(self, node=key).fail(f"has a key that is no plain name. {suggest('', known)}")
        if dot and outer in known:
            self.child(name, key).fail(f"must be nested: write `{outer}:`, and `{inner}:` indented below it.")
        self.child(name, key).fail(f"is not a known key. {suggest(name, known)}")

    def fields(self, *names: str) -> dict[str, "Value"]:
        """Every one of `names`, given or not."""
        return {name: self.child(name) for name in names} | self.entries(names)

    def items(self) -> list["Value"]:
        """The items of a list. A lone value is a list of one."""
        if isinstance(self.node, yaml.SequenceNode):
            return [Value(self.file, f"{self.key}[{i}]", _unless_null(node)) for i, node in enumerate(self.node.value)]
        return [self] if self.node else []

    def text(self, default: str | None = None) -> str:
        if self.node is None:
            return self.fail("needs a value.") if default is None else default
        if not isinstance(self.node, yaml.ScalarNode):
            self.fail("must be one value, not a list or a mapping.")
        return self.node.value.strip() or self.fail("is empty.")

    def matching(self, pattern: str, expected: str) -> str:
        return self.text() if re.fullmatch(pattern, self.text()) else self.fail(f"must be {expected}.")

    def choice(self, choices: Collection[str], default: str | None = None) -> str:
        chosen = self.text(default).lower()
        return chosen if chosen in choices else self.fail(f"is not a known value. {suggest(chosen, choices)}")

    def number(self) -> float:
        try:
            number = float(self.text())
        except ValueError:
            number = math.nan
        return number if math.isfinite(number) else self.fail("must be a plain number, such as 12 or 0.05.")

    def whole_number(self) -> int:
        return int(self.number()) if self.number().is_integer() else self.fail("must be a whole number.")


def suggest(name: str, known: Collection[str]) -> str:
    return did_you_mean(name, known).strip() or f"Choose from: {', '.join(sorted(known))}."


def read_yaml(file: Path) -> Value:
    try:
        with file.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise UsageError(f"{file}: is over {MAX_BYTES >> 20} MB, too large for a config. Check the path.")
        depth = 0
        for event in yaml.parse(data, yaml.SafeLoader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_DEPTH:
                raise UsageError(f"{file}: is nested over {MAX_DEPTH} levels deep. Check its brackets and indentation.")
        return Value(file, "", _unless_null(yaml.compose(data, yaml.SafeLoader)))
    except OSError as error:
        raise UsageError(f"{file}: cannot read the config: {error.strerror}. Check the path.") from None
    except yaml.MarkedYAMLError as error:
        line = f":{error.problem_mark.line + 1}" if error.problem_mark else ""
        raise UsageError(
            f"{file}{line}: is not valid YAML: {error.problem}. "
            "Indent with plain spaces, not tabs or non-breaking ones, and put 'single quotes' round a value that "
            "starts with * or { or holds a backslash."
        ) from None
    except yaml.YAMLError:
        raise UsageError(f"{file}: is not UTF-8 text. Save it as UTF-8.") from None


def _unless_null(node: yaml.Node | None) -> yaml.Node | None:
    return None if node is None or node.tag.endswith(":null") else node

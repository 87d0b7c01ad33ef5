"""One config, as the rules that are written in Python see it."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from importlib import import_module
from typing import Any, NamedTuple

from losswatch.checking.catalogue import Catalogue, Release, catalogue, release_of
from losswatch.checking.problems import Edit, Problem
from losswatch.errors import UnreadableFileError
from losswatch.read.options import parse_options
from losswatch.toolkits import registry

Rule = Callable[["Config"], Iterable[Problem]]


@dataclass(frozen=True)
class Trainer:
    """What a toolkit's checks/trainer.py says of how the trainer reads its config."""

    rules: tuple[Rule, ...]
    refuses_unknown: Callable[[Release], bool]  # Whether that release stops at a key that it does not know.
    # What its parser refuses: a blank, a blank choice, a list or a scalar for the other, a fraction, an exponent.
    refused_shapes: frozenset[str] = frozenset()
    expands_prefixes: bool = False  # It takes the start of an option's name for the whole name.
    dump_repeats_file: bool = False  # The dump in its log also shows the keys that it ignores.
    flags: frozenset[str] = frozenset()  # Keys that stand for flags of its command line.
    renamed: Mapping[str, str] = field(default_factory=dict)  # The successor of a key, where the value carries over.
    successors: Mapping[str, str] = field(default_factory=dict)  # What to write where the value does not.
    choices: Mapping[str, str] = field(default_factory=dict)  # The values that its code allows, beyond the catalogue.
    positive: Mapping[str, tuple[str, object]] = field(default_factory=dict)  # What a 0 does, and a usual value.
    # More edits, without which these would not take effect.
    companions: Callable[["Config", tuple[Edit, ...]], Iterable[Edit]] = lambda config, edits: ()


@cache
def trainer(toolkit: str) -> Trainer:
    found: Trainer = import_module(f"losswatch.toolkits.{registry.folders()[toolkit].name}.checks.trainer").TRAINER
    return found


@cache
def setting_keys(toolkit: str) -> dict[str, list[str]]:
    """The options that give each shared setting, the usual one first."""
    settings = registry.toolkits()[toolkit].data("options").get("settings", {})
    return {setting: [keys] if isinstance(keys, str) else keys for setting, keys in settings.items()}


class Remark(NamedTuple):
    """How a key is written in its file. read/options.py lists the kinds."""

    kind: str
    key: str
    value: str | None
    path: str | None
    line: int | None


@dataclass(frozen=True)
class Config:
    toolkit: str
    given: Mapping[str, str | None]
    defaults: Mapping[str, str | None] = field(default_factory=dict)  # Those of `config`, with the presets that apply.
    remarks: tuple[Remark, ...] = ()
    version: str | None = None  # As the log or the user states it.
    dumped: bool = False  # The options come from the dump in a log.
    launched: bool = False  # The trainer built its model.
    trained: bool = False  # It made a step.

    @cached_property
    def catalogue(self) -> Catalogue:
        return catalogue(self.toolkit)

    @cached_property
    def trainer(self) -> Trainer:
        return trainer(self.toolkit)

    @property
    def title(self) -> str:
        return str(registry.toolkits()[self.toolkit].traits["title"])

    @property
    def written(self) -> bool:
        """Whether a person chose the keys. A dump, like the file that a trainer writes itself, has every option."""
        return self.trainer.dump_repeats_file or not (self.dumped or "version" in self.given)

    @cached_property
    def stated_release(self) -> Release:
        return release_of(self.version or self.given.get("version") or "")

    @cached_property
    def newest_key(self) -> tuple[Release, str]:
        """The option that came last, with its first release."""
        entries = ((self.catalogue.find(key), key) for key in self.given if key not in self.trainer.flags)
        return max(((release_of(entry.since), key) for entry, key in entries if entry), default=((), ""))

    @cached_property
    def release(self) -> Release:
        """The release that reads it. If none is stated, the last one that has lost none of the options that it could
        have: people carry old keys into a new release, and seldom the other way."""
        if self.stated_release:
            return self.stated_release
        ends = [release_of(entry.until) for entry in map(self.catalogue.find, self.given) if entry and entry.until]
        end = min((end for end in ends if end > self.newest_key[0]), default=None)
        return max(release for release in self.catalogue.releases if not end or release < end)

    @cached_property
    def fork(self) -> str:
        """The fork whose own options it uses. A single one may be a slip."""
        own = list(filter(None, map(self.catalogue.fork_of, self.given)))
        return own[0] if len(own) > 1 else ""

    @cached_property
    def trainers_problems(self) -> list[Problem]:
        """What its trainer's own rules find. They know nothing of forks."""
        return [] if self.fork else [problem for rule in self.trainer.rules for problem in rule(self)]

    def get(self, key: str) -> str | None:
        """The value that the trainer uses."""
        if (value := self.given.get(key)) is not None:
            return value
        entry = self.catalogue.entries.get(key)
        return self.defaults.get(key) or (entry.default or None if entry and not self.dumped else None)

    def on(self, key: str) -> bool:
        return self.get(key) not in (None, "false", "0", "none")

    def changed(self, key: str) -> bool:
        """Whether the config sets an option to anything but its default."""
        entry = self.catalogue.entries.get(key)
        return self.given.get(key) not in (None, entry and entry.default)

    def count(self, *keys: str) -> int:
        """The first of these options that is a whole number above 0, or else 0."""
        values = (self.get(key) or "" for key in keys)
        return next((int(value) for value in values if value.isdecimal() and len(value) < 19 and int(value)), 0)

    def number(self, key: str) -> float:
        """NaN, which fails every comparison, unless the option is a number."""
        try:
            return float(self.get(key) or "nan")
        except ValueError:
            return float("nan")

    def items(self, key: str) -> list[str]:
        return list(items_of(self.get(key)))

    def under(self, section: str) -> list[str]:
        """The given keys in a section."""
        return [key for key in self.given if key.startswith(f"{section}.")]

    def remarked(self, kind: str) -> dict[str, Remark]:
        return {remark.key: remark for remark in self.remarks if remark.kind == kind}

    def edited(self, edits: Iterable[Edit]) -> "Config":
        given, touched = dict(self.given), set()
        for action, key, value, line in edits:
            touched.add(key)
            section = f"{key}."
            inside = [] if line else [old for old in given if key in old and (old == key or old.startswith(section))]
            taken = {old: given.pop(old) for old in inside}
            if action == "set":
                given[key] = _stored(key, value)
            elif action == "move":
                given |= {f"{value}{old.removeprefix(key)}": moved for old, moved in taken.items()}
        return replace(self, given=given, remarks=tuple(one for one in self.remarks if one.key not in touched))


@lru_cache(maxsize=4096)
def items_of(value: str | None) -> tuple[str, ...]:
    """The items of a stored value, which is a bare scalar or a JSON list."""
    try:
        items: list[Any] = json.loads(value) if value and value.startswith("[") else [value] if value else []
    except (ValueError, RecursionError):
        items = [value]
    return tuple(item if isinstance(item, str) else json.dumps(item) for item in items)


@lru_cache(maxsize=4096)
def _stored(key: str, value: str | None) -> str | None:
    try:
        return parse_options(f"{json.dumps(key)}: {value}")[0][2]
    except UnreadableFileError:
        return value

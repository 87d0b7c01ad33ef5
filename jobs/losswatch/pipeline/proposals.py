"""Configs that have not run yet, presented to the models as the one attempt of a run each."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from losswatch.checking.catalogue import FILE, catalogue
from losswatch.errors import UnreadableFileError
from losswatch.pipeline.stage import Models
from losswatch.read.config_file import is_config_name, read_config
from losswatch.read.config_format import Values, config_formats
from losswatch.read.options import MAX_CONFIG_BYTES, TOO_LARGE, Option, parse_options
from losswatch.toolkits import registry

_LOG_SUFFIXES = {".log", ".out", ".err", ".gz", ".xz", ".bz2", ".zst"}
_FOR_LOGS = "For the options in a log, use `losswatch scan`, which applies the same rules."


@dataclass
class Proposal:
    """What a trainer would be started with."""

    name: str
    toolkit: str
    options: dict[str, dict[str, Any]] = field(default_factory=dict)
    version: str | None = None

    def add_file(self, path: str, options: Iterable[Option]) -> None:
        """Adds a file's options over those so far."""
        options = list(options)
        self._forget(key for _, key, _ in options)
        self.options |= {key: {"key": key, "value": value, "path": path, "line": line} for line, key, value in options}

    def override(self, key: str, value: str | None) -> None:
        """Sets an option as the trainer's command line would."""
        overruled = config_formats()[self.toolkit].overruled(key, value)
        self._forget([key, *(other for other in overruled if self.options.get(other, {}).get("path"))])
        self.options[key] = {"key": key, "value": value}

    def add_flags(self, flags: Values) -> str | None:
        """Adds what the trainer makes of these flags, if it has such flags. Returns what had to be assumed."""
        command_line = config_formats()[self.toolkit].command_line
        if not command_line:
            return None
        added, assumed = command_line({key: option["value"] for key, option in self.options.items()}, flags)
        for key, value in added.items():
            self.override(key, value)
        return assumed

    def _forget(self, keys: Iterable[str]) -> None:
        """Drops these options, and the remarks on how they were written."""
        dropped = set(keys)
        self.options = {key: one for key, one in self.options.items() if key.rpartition(">")[2] not in dropped}


def read_proposal(contents: Mapping[Path, bytes], toolkit: str | None = None) -> Proposal:
    """A proposal from the parts of its config. A part whose keys do not tell its toolkit is read as the others are."""
    name = " + ".join(map(shown, contents))
    toolkit = toolkit or next((part[0] for path in contents if (part := _part(path, contents[path], None))), None)
    toolkit = toolkit or _toolkit_by_catalogue(contents.values())
    if toolkit is None and any(path.suffix in _LOG_SUFFIXES for path in contents):
        raise UnreadableFileError(f"{name} is no config. {_FOR_LOGS}")
    if toolkit is None:
        raise UnreadableFileError(
            f"{name} has no training options of {registry.projects('config.py')}. "
            "If it is part of a config, give all the parts with --merge. Otherwise name its --toolkit."
        )
    proposal = Proposal(name, toolkit)
    for path, content in contents.items():
        if part := _part(path, content, toolkit):
            proposal.add_file(shown(path), part[1])
    if not proposal.options:
        raise UnreadableFileError(f"{name} sets no options. Check that it was saved.")
    return proposal


def supply_proposals(models: Models, proposals: Sequence[Proposal]) -> None:
    """Has `models` take the inputs that they would derive from logs from `proposals` instead."""
    rows = [vars(one) | {"options": list(one.options.values())} for one in proposals]
    models.assign(proposals=json.dumps(rows))


def _toolkit_by_catalogue(contents: Iterable[bytes]) -> str | None:
    """For a config too short to show a telling key: the one trainer that knows most of its keys, and at least two."""
    try:
        keys = [key for content in contents for _, key, _ in parse_options(content.decode(errors="replace"))][:100]
    except UnreadableFileError:
        return None
    known = {name: sum(catalogue(name).find(key) is not None for key in keys) for name in registry.having(FILE)}
    best, second = sorted(known, key=lambda name: -known[name])[:2]
    return best if known[best] > max(1, known[second], len(keys) / 2) else None


def shown(path: Path) -> str:
    return os.fsencode(path).decode(errors="replace")


def configs_in(path: Path) -> list[Path]:
    """The training configs directly in a folder. A file, or a folder with none, stands for itself."""

    def is_config(file: Path) -> bool:
        try:
            return bool(read_config(read_content(file)))
        except UnreadableFileError:
            return file.suffix != ".json"  # Large JSON files are a model's, and a broken YAML file is worth a message.

    named = sorted(file for file in path.glob("*") if is_config_name(file.name)) if path.is_dir() else []
    return [file for file in named if is_config(file)] or [path]


def read_content(path: Path) -> bytes:
    if path.is_dir():
        raise UnreadableFileError(f"{shown(path)} holds no training config. {_FOR_LOGS}")
    try:
        with path.open("rb") as file:
            content = file.read(MAX_CONFIG_BYTES + 1)
    except OSError as error:
        raise UnreadableFileError(f"{shown(path)}: {error.strerror}. Give the path of a config file.") from None
    if not content.strip():
        raise UnreadableFileError(f"{shown(path)} is empty. Check that it was saved.")
    if len(content) > MAX_CONFIG_BYTES:
        raise UnreadableFileError(f"{shown(path)}: {TOO_LARGE}.")
    return content


def _part(path: Path, content: bytes, toolkit: str | None) -> tuple[str, list[Option]] | None:
    try:
        return read_config(content, toolkit)
    except UnreadableFileError as error:
        raise UnreadableFileError(f"{shown(path)}: {error}.") from None

"""Lists the files under the sources, without opening any."""

import glob
import os
import stat
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fnmatch import fnmatchcase, translate
from itertools import filterfalse
from pathlib import Path
from re import compile as compile_pattern
from typing import NamedTuple

from losswatch.display import stored_path
from losswatch.errors import LosswatchError
from losswatch.read.config_file import is_companion_name, is_config_name
from losswatch.warehouse.layout import LOCK, MANIFEST
from losswatch.warehouse.location import S3, absolute, resolve

_TOOL_FOLDERS = {".git", ".hg", ".svn", ".ipynb_checkpoints", "__pycache__", "node_modules", "site-packages"}
_TOOL_FOLDERS |= {".~tmp~", ".rsync-partial"}
# While rsync copies train.log, it writes to .train.log.Xy2abc.
_BEING_COPIED = compile_pattern(r"\..+\.(?!\d{6}|stdout|stderr)[A-Za-z0-9]{6}")
_MOST_NS = 2**63 - 1


class Found(NamedTuple):
    path: str
    bytes: int
    modified_ns: int
    named: bool = False  # given by its own name, not found in a folder


@dataclass
class Listing:
    files: dict[str, Found] = field(default_factory=dict)
    roots: list[str] = field(default_factory=list)  # the sources that could be listed
    failures: dict[str, str] = field(default_factory=dict)  # what could not, with the cause

    def covers(self, path: str) -> bool:
        """Whether `path` would be in `files` if it existed."""

        def under(folder: str) -> bool:
            return f"{path}/".startswith(folder.rstrip("/") + "/") or fnmatchcase(path, folder)

        return any(map(under, self.roots)) and not any(map(under, self.failures))


def discover(sources: Iterable[str], exclude: Iterable[str] = (), beside: Iterable[str] = ()) -> Listing:
    """Every file under `sources`, which are files, folders, globs or s3:// URLs, and the files `beside`."""
    finder = _Finder(exclude)
    for source in map(absolute, sources):
        try:
            found = list(finder.in_bucket(source) if source.startswith(S3) else finder.on_disk(source))
        except (OSError, LosswatchError) as error:
            finder.listing.failures[source] = getattr(error, "strerror", None) or str(error)
        else:
            finder.listing.roots.append(source)
            finder.listing.files |= {
                file.path: file for file in found if file.named or file.path not in finder.listing.files
            }
    for path in beside:
        if path not in finder.listing.files and not finder.excluded(path):
            with suppress(OSError):
                finder.listing.files |= {file.path: file._replace(named=False) for file in finder.on_disk(path)}
    return finder.listing


def companions(sources: Sequence[str]) -> set[str]:
    """What completes a log that is named alone: the configs beside it, and its validation log."""
    named = {Path(source) for source in map(absolute, sources) if os.path.isfile(source)}  # noqa: PTH113
    logs = {path for path in named if not is_config_name(path.name)}
    beside = {path.with_name(path.name.replace("train", "valid")) for path in logs}
    for folder in {path.parent for path in logs}:
        beside |= {path for path in folder.glob("*") if is_companion_name(path.name)}
    return {str(path) for path in beside - named if path.is_file()}


class _Finder:
    def __init__(self, exclude: Iterable[str]) -> None:
        self.listing = Listing()
        self.visited: set[tuple[int, int]] = set()
        globs = [pattern if pattern.startswith(("/", S3)) else f"*/{pattern}" for pattern in exclude]
        patterns = [translate(pattern.rstrip("/") + below) for pattern in globs for below in ("", "/*")]
        self.excluded = compile_pattern("|".join(patterns) or "(?!)").match

    def on_disk(self, source: str) -> Iterator[Found]:
        is_pattern = glob.has_magic(source) and not os.path.lexists(source)
        paths = sorted(glob.glob(source, recursive=True)) if is_pattern else [source]  # noqa: PTH207
        if not paths:
            raise LosswatchError("Nothing matches this pattern")
        for path in paths:
            status = os.stat(path)  # noqa: PTH116
            if stat.S_ISDIR(status.st_mode):
                yield from self._in_folder(path)
            elif not stat.S_ISREG(status.st_mode):
                raise LosswatchError("It is a pipe or a device. Save the log to a file first")
            elif not (is_pattern and self.excluded(path)):
                yield _found(path, status, not is_pattern)

    def _in_folder(self, top: str) -> Iterator[Found]:
        # Linked folders wait until the real ones are done, so that a file is known by its real path where it has one.
        folders, linked = [top], list[str]()
        while folders or linked:
            folder = (folders or linked).pop()
            try:
                entries = self._entries(folder)
            except OSError as error:
                self.listing.failures[stored_path(folder)] = error.strerror or str(error)
                continue
            for entry in entries:
                try:
                    if entry.is_dir():
                        (linked if entry.is_symlink() else folders).append(entry.path)
                    elif entry.is_file():
                        yield _found(entry.path, entry.stat())
                except OSError:
                    continue  # deleted since it was listed, or a link to itself

    def _entries(self, folder: str) -> list[os.DirEntry[str]]:
        status = os.stat(folder)  # noqa: PTH116
        if (status.st_dev, status.st_ino) in self.visited:
            return []
        self.visited.add((status.st_dev, status.st_ino))
        entries = {entry.name: entry for entry in os.scandir(folder)}
        if LOCK in entries and MANIFEST in entries:
            return []
        names = sorted(filterfalse(_BEING_COPIED.fullmatch, entries.keys() - _TOOL_FOLDERS), reverse=True)
        return [entries[name] for name in names if not self.excluded(entries[name].path)]

    def in_bucket(self, source: str) -> Iterator[Found]:
        from pyarrow.fs import FileSelector, FileType

        parts = source.split("/")
        fixed = next((position for position, part in enumerate(parts) if glob.has_magic(part)), len(parts))
        store, base = resolve("/".join(parts[:fixed]))
        top = store.get_file_info(base)
        if top.type == FileType.NotFound:
            raise LosswatchError("No such bucket, key or prefix")
        listed = [top] if top.is_file else store.get_file_info(FileSelector(base, recursive=True))
        objects = {S3 + info.path: info for info in listed if info.is_file}
        locked = (path.removesuffix(LOCK) for path in objects if path.endswith(f"/{LOCK}"))
        warehouses = tuple(folder for folder in locked if folder + MANIFEST in objects)
        matches = [path for path in objects if fixed == len(parts) or fnmatchcase(f"{path}/", f"{source}/*")]
        if fixed < len(parts) and not matches:
            raise LosswatchError("Nothing matches this pattern")
        for path in matches:
            if top.is_file or not (self.excluded(path) or path.startswith(warehouses)):
                yield Found(path, objects[path].size, objects[path].mtime_ns, top.is_file)


def _found(path: str, status: os.stat_result, named: bool = False) -> Found:
    """A wrong clock can date a file past 2262, where nanoseconds overflow 64 bits."""
    return Found(stored_path(path), status.st_size, max(min(status.st_mtime_ns, _MOST_NS), -_MOST_NS), named)

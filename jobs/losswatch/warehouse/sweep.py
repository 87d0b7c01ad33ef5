"""Removes the files that are known to be of no use. Nothing here relies on the writer's lock.

A file that the manifest does not list is not garbage for that reason alone: it may be a live writer's, or the manifest
may be an old one that somebody restored. Clocks decide only how long garbage stays.
"""

import shutil
import time
from collections.abc import Mapping

from losswatch.warehouse.claims import Claim, parse_claim
from losswatch.warehouse.history import RECORDS_KEPT, newest_version
from losswatch.warehouse.layout import (
    COMMITS,
    JOURNAL,
    WRITERS,
    is_unfinished,
    original_path,
    part_origin,
    record_path,
    record_version,
    table_of,
)
from losswatch.warehouse.manifest import Manifest, Retired
from losswatch.warehouse.storage import Stat, Storage
from losswatch.warehouse.tables import APPENDED_TABLES, SOURCES, is_raw

GRACE_SECONDS = 3600.0
# How long the tasks of a lost writer may go on writing, and a restore may take.
LINGER_SECONDS = 7 * 86400.0

Origin = tuple[int, str]


class Survey:
    """The files of a warehouse, set against one of its manifests."""

    def __init__(self, storage: Storage, manifest: Manifest) -> None:
        self._storage, self._manifest = storage, manifest
        self.files: Mapping[str, Stat] = storage.files()
        # Listed second, so that every part that was seen has its claim seen too, unless its writer has finished.
        self.claims = {claim: stat for path, stat in storage.files(WRITERS).items() if (claim := parse_claim(path))}
        listed = {part.path for part in manifest.parts} | {file.path for file in manifest.retired}
        self._unlisted = {
            path: origin for path in self.files if original_path(path) not in listed and (origin := part_origin(path))
        }
        self._committed = {part_origin(path) for path in listed} if self._unlisted else set()

    def strays(self) -> dict[str, Origin]:
        """Unlisted parts with no known writer, which may be all that is left of a commit that the manifest lacks.

        Raw rows count only beside a list of sources that can explain them.
        """
        known = self._committed | {claim.origin for claim in self.claims}
        unknown = {
            path: origin
            for path, origin in self._unlisted.items()
            if origin not in known and original_path(path).endswith(".parquet")
        }
        if any(table_of(path) == SOURCES for path in unknown):
            return unknown
        return {path: origin for path, origin in unknown.items() if table_of(path) in APPENDED_TABLES}

    def newer_strays(self) -> list[str]:
        """Signs that the manifest is older than the warehouse."""
        newer = [path for path, (version, _) in self.strays().items() if version > self._manifest.version]
        return sorted(newer) if newer and self._is_current() else []

    def sweep(self, own: Claim | None = None) -> None:
        """`own` is the claim of a writer that has finished, and whose commit cannot still be on its way."""
        version = self._manifest.version
        ended = {claim for claim in self.claims if claim.has_ended()} | ({own} if own else set())
        if any(claim.version > version for claim in ended) and not self._is_current():
            return  # one of them may have committed before it ended
        self._storage.delete([*self._replaced(), *self._uncommitted({claim.origin for claim in ended}), *self._notes()])
        # A claim goes last, since it is what shows that its writer's files are garbage.
        self._storage.delete(
            [
                claim.path
                for claim, stat in self.claims.items()
                if claim in ended or (claim.version <= version and self._age(stat) > LINGER_SECONDS)
            ]
        )
        for folder in self._storage.scratch.glob("*"):
            claim = parse_claim(folder.name)
            if not claim or claim.version <= version or claim.has_ended():
                shutil.rmtree(folder, ignore_errors=True)

    def _replaced(self) -> list[str]:
        pinned = self._storage.pinned(self._manifest.version)

        def is_read(file: Retired) -> bool:
            added, _ = part_origin(file.path) or (0, "")
            return any(added <= version < file.version for version in pinned)

        def is_due(file: Retired) -> bool:
            return file.version <= self._manifest.purged_version or not (in_grace(file) or is_read(file))

        due = {file.path for file in self._manifest.retired if is_due(file)}
        return [path for path in self.files if original_path(path) in due]

    def _uncommitted(self, ended: set[Origin]) -> list[str]:
        strays, known = self.strays(), self._committed | {claim.origin for claim in self.claims}

        def is_garbage(path: str, origin: Origin) -> bool:
            if origin in ended:
                return True
            # Until someone else has committed the version that a file is meant for, its writer still can.
            if origin[0] > self._manifest.version or path in strays:
                return False
            if origin in known or not is_raw(table_of(path)) or origin[0] <= self._manifest.purged_version:
                return True
            # Raw rows of nobody's: a late task's, or the first files of a restore whose list of sources is yet to come.
            return self._age(self.files[path]) > LINGER_SECONDS

        return [path for path, origin in self._unlisted.items() if is_garbage(path, origin)]

    def _notes(self) -> list[str]:
        """Old records of commits, and what appends and commits left half written."""
        oldest = self._manifest.version - RECORDS_KEPT

        def is_due(path: str, age: float) -> bool:
            if not is_unfinished(path):
                return 0 < (record_version(path) or 0) <= oldest
            # A draft may be a spare copy of what a purge has erased.
            is_purged = table_of(path) == COMMITS and self._manifest.purged_version >= self._manifest.version
            return age > (0 if is_purged else GRACE_SECONDS)

        notes = (path for path in self.files if path.startswith((COMMITS, JOURNAL)))
        return [path for path in notes if is_due(path, self._age(self.files[path]))]

    def _age(self, stat: Stat) -> float:
        """Seconds from a file's last change to the last commit, both by the storage's own clock."""
        return self.files.get(record_path(self._manifest.version), stat).modified - stat.modified

    def _is_current(self) -> bool:
        return newest_version(self._storage) <= self._manifest.version


def in_grace(file: Retired) -> bool:
    return time.time() - file.at < GRACE_SECONDS

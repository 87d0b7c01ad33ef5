"""One version of a warehouse, which later commits do not change."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import ClassVar

from losswatch.errors import LosswatchError
from losswatch.warehouse.damage import Faults, affordable, content_faults, local_sizes, parquet_faults, size_faults
from losswatch.warehouse.history import Head, read_head
from losswatch.warehouse.layout import JOURNAL, Part, entry_part
from losswatch.warehouse.manifest import FORMAT_VERSION
from losswatch.warehouse.storage import DamageError, Stat, Storage, explained
from losswatch.warehouse.tables import raw_columns


class Snapshot:
    """The parts in one manifest, and the journal entries that it has not taken in yet."""

    last_read: ClassVar["Snapshot | None"] = None  # where to look for damage when a command fails for no clear reason

    def __init__(self, storage: Storage, head: Head, journal: Sequence[Part]) -> None:
        self._storage = storage
        self._checked: set[Part] = set()
        self._used: set[Part] = set()
        self._for_writer = False
        self.head = head
        self.manifest = manifest = head.manifest
        self.journal = tuple(journal)
        self.location = storage.location
        self.version = manifest.version
        self.committed_at = manifest.committed_at
        self.state = manifest.state

    @property
    def stamp(self) -> str:
        """Differs between any two snapshots that show different rows."""
        entries = hashlib.sha256(" ".join(part.path for part in self.journal).encode()).hexdigest()
        return f"{self.manifest.id}-{self.version}-{entries[:16]}"

    @property
    def all_parts(self) -> tuple[Part, ...]:
        return self.manifest.parts + self.journal

    def parts(self, table: str) -> list[Part]:
        return [part for part in self.all_parts if part.table == table]

    def local_path(self, part: Part) -> str:
        """The file itself, or a cached copy of one on S3."""
        return self.local_paths([part])[0]

    def local_paths(self, parts: Sequence[Part]) -> list[str]:
        """`local_path` of each part, downloading several at a time. Damage that is cheap to see is an error."""
        with explained("read", self.location):
            paths = self._storage.local_paths(parts)
            # A part that is not in this snapshot is one that its writer has just made.
            unseen = set(parts).intersection(self.all_parts) - self._used
            files = {part: path for part, path in zip(parts, paths, strict=True) if part in unseen}
            self._refuse(size_faults(files, local_sizes(files)))
            # A writer checks all that it reads, or it would copy damage into a file with a good checksum.
            self._check([part for part in files if self._for_writer or self._touched(Path(files[part]))])
            self._check(affordable(files.keys() - self._checked))
            unsummed = {part: path for part, path in files.items() if not (part.checksum or part in self._checked)}
            self._refuse(parquet_faults(unsummed, self.manifest.format_version))
        self._used |= unseen
        Snapshot.last_read = self
        return paths

    def check_for_writer(self, files: Mapping[str, Stat]) -> None:
        """Checks the size of every part, and the content of those changed since the commit and of a few more."""
        self._for_writer = True
        self._refuse(size_faults(self.all_parts, {path: stat.size for path, stat in files.items()}))
        written = self.head.written or float("inf")
        self._check([part for part in self.manifest.parts if files[part.path].modified >= written], fresh=True)
        self._check(affordable(self.journal if self._storage.remote else self.all_parts))
        if self.manifest.format_version == FORMAT_VERSION:
            changed = {name for name, now in raw_columns().items() if now != self.manifest.raw_columns.get(name)}
            raw = [part for part in self.manifest.parts if part.table in changed]
            self._refuse(parquet_faults(dict(zip(raw, self._storage.local_paths(raw), strict=True)), FORMAT_VERSION))

    def check_all(self) -> None:
        with explained("read", self.location):
            self._check(self.all_parts)

    def blame_damage(self) -> None:
        """After a query has failed: raises DamageError if a part that was handed out is damaged."""
        with suppress(OSError):
            self._check(list(self._used))

    @contextmanager
    def pin(self) -> Iterator[None]:
        """Keeps this version's files past the grace period, while the context is open."""
        with ExitStack() as stack:
            with explained("read", self.location):
                stack.enter_context(self._storage.pin(self.version, self.all_parts))
            yield

    def _touched(self, file: Path) -> bool:
        return not self._storage.remote and file.stat().st_mtime >= (self.head.written or float("inf"))

    def _check(self, parts: Sequence[Part], fresh: bool = False) -> None:
        if parts := [part for part in parts if part not in self._checked]:
            self._refuse(content_faults(self._storage, parts, self.manifest.format_version, fresh))
            self._checked.update(parts)

    def _refuse(self, faults: Faults) -> None:
        if not faults:
            return
        part, latest = min(faults, key=lambda part: part.path), read_snapshot(self._storage)
        if not latest or part.path not in {current.path for current in latest.all_parts}:
            raise LosswatchError(f"{self.location} was changed while it was being read. Try again.")
        others = f", and {len(faults) - 1:,} more of its files cannot be used" if len(faults) > 1 else ""
        raise DamageError(self.location, part.path, faults[part] + others)


def read_snapshot(storage: Storage) -> Snapshot | None:
    # The journal comes first: an entry that a commit takes in meanwhile is then known from that commit's manifest.
    listed = storage.files(JOURNAL)
    head = read_head(storage)
    return snapshot_of(storage, head, listed) if head else None


def snapshot_of(storage: Storage, head: Head, files: Mapping[str, Stat]) -> Snapshot:
    """`head`, with those journal entries among `files` that it has not taken in."""
    folded = {file.path for file in head.manifest.retired}
    entries = (entry_part(path, stat.size) for path, stat in sorted(files.items()) if path not in folded)
    return Snapshot(storage, head, [entry for entry in entries if entry])

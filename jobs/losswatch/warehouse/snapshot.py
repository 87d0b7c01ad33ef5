"""One version of a warehouse, which later commits do not change."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

from losswatch.warehouse.layout import JOURNAL, Part, entry_part
from losswatch.warehouse.manifest import Manifest, decode
from losswatch.warehouse.storage import Storage, explained


class Snapshot:
    """The parts in one manifest, and the journal entries that it has not taken in yet."""

    def __init__(self, storage: Storage, manifest: Manifest, tag: str, journal: Sequence[Part]) -> None:
        self._storage = storage
        self.manifest = manifest
        self.tag = tag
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

    def parts(self, table: str) -> list[Part]:
        return [part for part in self.manifest.parts + self.journal if part.table == table]

    def local_path(self, part: Part) -> str:
        """The file itself, or a cached copy of one on S3."""
        return self.local_paths([part])[0]

    def local_paths(self, parts: Sequence[Part]) -> list[str]:
        """`local_path` of each part, downloading several at a time."""
        with explained("read", self.location):
            return self._storage.local_paths(parts)

    @contextmanager
    def pin(self) -> Iterator[None]:
        """Keeps this version's files past the grace period, while the context is open."""
        with ExitStack() as stack:
            with explained("read", self.location):
                stack.enter_context(self._storage.pin(self.version, self.manifest.parts + self.journal))
            yield


def read_snapshot(storage: Storage) -> Snapshot | None:
    # The journal comes first: an entry that a commit takes in meanwhile is then known from that commit's manifest.
    listed = storage.files(JOURNAL)
    found = storage.read_manifest()
    if not found:
        return None
    manifest = decode(found[0], storage.location)
    folded = {file.path for file in manifest.retired}
    entries = (entry_part(path, size) for path, size in sorted(listed.items()) if path not in folded)
    return Snapshot(storage, manifest, found[1], [entry for entry in entries if entry])

"""Changes to a warehouse that become visible all at once, or never."""

import copy
import secrets
import shutil
import time
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from losswatch.errors import LosswatchError
from losswatch.warehouse.layout import APPENDED, Part, part_origin, part_path
from losswatch.warehouse.manifest import Manifest, Retired
from losswatch.warehouse.snapshot import Snapshot, read_snapshot
from losswatch.warehouse.storage import Storage, explained
from losswatch.warehouse.sweep import in_grace, sweep

# Appended rows join their table's last file until it is this large.
_MERGE_BYTES = 4 << 20


class Transaction:
    """Made by `Warehouse.transaction`, which holds the writer's lock for as long as this is in use."""

    def __init__(self, storage: Storage, snapshot: Snapshot) -> None:
        self._storage = storage
        self._writer = secrets.token_hex(4)
        self._version = snapshot.version + 1
        self._parts = {part.path: part for part in snapshot.manifest.parts + snapshot.journal}
        self._before = frozenset(self._parts)
        self._open = True
        self._swap_sent = False
        self._wrote = False
        self.snapshot = snapshot
        self.state = copy.deepcopy(snapshot.state)
        sweep(storage, snapshot.manifest)
        shutil.rmtree(storage.scratch, ignore_errors=True)
        self.scratch = storage.scratch / self._writer
        self.scratch.mkdir(parents=True)

    def new_path(self, table: str) -> str:
        """A fresh relative path, which any process may write to through `url`."""
        self._require_open()
        path = part_path(table, self._version, self._writer)
        self._wrote = True
        with explained("write", self._storage.location):
            self._storage.prepare(path)
        return path

    def url(self, path: str) -> str:
        return f"{self._storage.location}/{path}"

    def add(self, part: Part) -> None:
        """Adds a file written to a path from `new_path`."""
        self._require_open()
        if part_origin(part.path) != (self._version, self._writer) or not part.path.startswith(f"{part.table}/"):
            raise ValueError(f"{part.path} did not come from this transaction's new_path({part.table!r})")
        self._parts[part.path] = part

    def store(self, table: str, shard: str, local_file: Path, rows: int) -> Part:
        """Moves a local Parquet file into the warehouse and adds it."""
        with explained("write", self._storage.location):
            part = Part(table, shard, self.new_path(table), rows, local_file.stat().st_size)
            self._storage.put(part.path, local_file)
        self.add(part)
        return part

    def drop(self, part: Part) -> None:
        self._require_open()
        del self._parts[part.path]

    def parts(self, table: str) -> list[Part]:
        """The table's parts as a commit would leave them."""
        return [part for part in list(self._parts.values()) if part.table == table]  # another thread may add one

    def local_path(self, part: Part) -> str:
        return self.snapshot.local_path(part)

    def commit(self, purge: bool = False) -> Snapshot:
        """Publishes the changes. With `purge`, every replaced file goes at once, whoever is reading it."""
        self._require_open()
        with explained("write", self._storage.location):
            self._fold_journal()
            self._open = False
            manifest = self._next_manifest(purge)
            data = manifest.encode()
            self._storage.seal([path for path in self._parts if path not in self._before])
            self._swap_sent = True
            if not self._storage.swap_manifest(data, self.snapshot.tag, self._version):
                raise self._overtaken()
        # The commit stands whatever happens now, and the next writer sweeps too. Only a purge has promised more.
        with explained("remove files from", self._storage.location), suppress(*(() if purge else (OSError,))):
            sweep(self._storage, manifest)
        self._wrote = False
        with explained("read", self._storage.location):
            return read_snapshot(self._storage) or self.snapshot

    def close(self) -> None:
        """Removes what was written and not committed."""
        self._open = False
        shutil.rmtree(self.scratch, ignore_errors=True)
        with suppress(OSError):
            self.scratch.parent.rmdir()
        with suppress(OSError, LosswatchError):
            if self._wrote and (latest := read_snapshot(self._storage)):
                # A request that got no answer can still reach the server, and then its files are needed.
                sweep(self._storage, latest.manifest, None if self._swap_sent else self._writer)

    def _next_manifest(self, purge: bool) -> Manifest:
        present = self._storage.files()
        for path, part in self._parts.items():
            if path not in self._before and present.get(path) != part.bytes:
                if (latest := self._storage.read_manifest()) and latest[1] != self.snapshot.tag:
                    raise self._overtaken()
                raise LosswatchError(
                    f"{self.url(path)} is missing or incomplete, so nothing was committed. "
                    "On a cluster the warehouse must be on S3, or mounted at the same path on every machine."
                )
        previous = self.snapshot.manifest
        retired = [file for file in previous.retired if file.path in present or in_grace(file)]
        retired += [Retired(path, self._version, int(time.time())) for path in sorted(self._before - set(self._parts))]
        return replace(
            previous,
            version=self._version,
            committed_at=datetime.now(UTC),
            purged_version=self._version if purge else previous.purged_version,
            state=self.state,
            parts=tuple(self._parts.values()),
            retired=tuple(retired),
        )

    def _fold_journal(self) -> None:
        entries = [entry for entry in self.snapshot.journal if entry.path in self._parts]
        for table in dict.fromkeys(entry.table for entry in entries):
            from losswatch.warehouse.journal import merge

            parts = [p for p in self.parts(table) if p.shard == APPENDED and (p.bytes < _MERGE_BYTES or p in entries)]
            merged = self.scratch / f"{APPENDED}-{secrets.token_hex(4)}.parquet"
            merge(self.snapshot.local_paths(parts), merged)
            self.store(table, APPENDED, merged, sum(part.rows for part in parts))
            for part in parts:
                self.drop(part)

    def _overtaken(self) -> LosswatchError:
        return LosswatchError(
            f"Another writer changed {self._storage.location} first, so nothing was committed. Run the command again."
        )

    def _require_open(self) -> None:
        if not self._open:
            raise RuntimeError("this transaction has ended")

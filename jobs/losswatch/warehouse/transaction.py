"""Changes to a warehouse that become visible all at once, or never."""

import copy
import secrets
import shutil
import threading
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from losswatch.errors import LosswatchError
from losswatch.warehouse import history
from losswatch.warehouse.claims import new_claim
from losswatch.warehouse.layout import APPENDED, SET_ASIDE, Part, checksum, part_origin, part_path, spare_path
from losswatch.warehouse.manifest import FORMAT_VERSION, Manifest, Retired
from losswatch.warehouse.snapshot import Snapshot, read_snapshot
from losswatch.warehouse.storage import Storage, explained
from losswatch.warehouse.sweep import Survey, in_grace
from losswatch.warehouse.tables import KEPT, raw_columns

# Appended rows join their table's last file until it is this large.
_MERGE_BYTES = 4 << 20
_UPLOADS = 8


class Transaction:
    """Made by `Warehouse.transaction`, which holds the writer's lock for as long as this is in use."""

    def __init__(self, storage: Storage, snapshot: Snapshot) -> None:
        self._storage = storage
        self._version = snapshot.version + 1
        self._claim = new_claim(self._version)
        self._claiming = threading.Lock()
        self._claimed = False
        self._parts = {part.path: part for part in snapshot.all_parts}
        self._before = frozenset(self._parts)
        self._unlisted: set[str] = set()
        self._erased: list[str] = []
        self._open = True
        self._commit_sent = False
        self.committed = False
        self.snapshot = snapshot
        self.format_version = snapshot.manifest.format_version
        self.state = copy.deepcopy(snapshot.state)
        self.scratch = storage.scratch / self._claim.name
        self.scratch.mkdir(parents=True)

    def new_path(self, table: str) -> str:
        """A fresh relative path, which any process may write to through `url`."""
        self._require_open()
        path = part_path(table, *self._claim.origin)
        with explained("write", self._storage.location), self._claiming:
            if not self._claimed:
                self._storage.write(self._claim.path, b"")
                self._claimed = True
            self._storage.prepare(path)
        return path

    def url(self, path: str) -> str:
        return f"{self._storage.location}/{path}"

    def add(self, part: Part) -> None:
        """Adds a file written to a path from `new_path`."""
        self._require_open()
        if part_origin(part.path) != self._claim.origin or not part.path.startswith(f"{part.table}/"):
            raise ValueError(f"{part.path} did not come from this transaction's new_path({part.table!r})")
        self._parts[part.path] = part

    def store(self, table: str, shard: str, local_file: Path, rows: int) -> Part:
        """Moves a local Parquet file into the warehouse and adds it."""
        with explained("write", self._storage.location):
            part = Part(table, shard, self.new_path(table), rows, local_file.stat().st_size, checksum(local_file))
            self._storage.put(part.path, local_file)
        self.add(part)
        return part

    def drop(self, part: Part) -> None:
        self._require_open()
        del self._parts[part.path]

    def parts(self, table: str | None = None) -> list[Part]:
        """The parts of the table, or of all tables, as a commit would leave them."""
        return [part for part in list(self._parts.values()) if table in (None, part.table)]  # a thread may add one

    def local_path(self, part: Part) -> str:
        return self.snapshot.local_path(part)

    def vouch(self, part: Part, digest: str) -> None:
        """Records the checksum of a part that had none."""
        self._parts[part.path] = replace(part, checksum=digest)

    def retire(self, paths: Iterable[str]) -> None:
        """Gives up files that the manifest does not list, once a repair has taken what they hold."""
        self._unlisted.update(paths)

    def erase_after_commit(self, path: str) -> None:
        self._erased.append(path)

    def commit(self, purge: bool = False) -> Snapshot:
        """Publishes the changes. With `purge`, every replaced file goes at once, whoever is reading it."""
        self._require_open()
        location = self._storage.location
        with explained("write", location):
            self._fold_journal()
            self._open = False
            manifest = self._next_manifest(purge)
            self._storage.seal([path for path in self._parts if path not in self._before])
            self._commit_sent = True
            history.commit(self._storage, manifest)
        self.committed = True
        # The commit stands whatever happens now, and the next writer does this too. Only a purge has promised more.
        with explained("remove files from", location), suppress(*(() if purge else (OSError,))):
            history.publish(self._storage, manifest)
            Survey(self._storage, manifest).sweep(self._claim)
            self._claimed = False
            if purge:
                self._storage.delete(self._erased)
        with explained("read", location):
            return read_snapshot(self._storage) or self.snapshot

    def is_overtaken(self) -> bool:
        return not self._commit_sent and history.newest_version(self._storage) >= self._version

    def close(self) -> None:
        """Removes what was written and not committed."""
        self._open = False
        shutil.rmtree(self.scratch, ignore_errors=True)
        with suppress(OSError, LosswatchError):
            if self._claimed and (latest := history.read_head(self._storage)):
                # A request that got no answer can still reach the server, and then its files are needed.
                undecided = self._commit_sent and latest.manifest.version < self._version
                Survey(self._storage, latest.manifest).sweep(None if undecided else self._claim)

    def _next_manifest(self, purge: bool) -> Manifest:
        previous = self.snapshot.manifest
        if purge and self.format_version == previous.format_version:
            self._require_no_strays()
        present = self._storage.files()
        for path, part in self._parts.items():
            if path not in self._before:
                if path not in present or present[path].size != part.bytes:
                    raise LosswatchError(
                        f"{self.url(path)} is missing or incomplete, so nothing was committed. "
                        "On a cluster the warehouse must be on S3, or mounted at the same path on every machine."
                    )
                if not part.checksum and not self._storage.remote:
                    self.vouch(part, checksum(self.url(path)))
        self._write_spares([p for p in self.parts() if p.table in KEPT and spare_path(p.path) not in present])
        gone = (self._before | self._unlisted) - set(self._parts) - {file.path for file in previous.retired}
        retired = [
            file
            for file in previous.retired
            if in_grace(file) or file.path in present or spare_path(file.path) in present
        ]
        retired += [Retired(path, self._version, int(time.time())) for path in sorted(gone)]
        # The ingest that follows a migration replaces derived text that was made from unmasked rows.
        purged = self._version + (self.format_version != previous.format_version) if purge else 0
        return replace(
            previous,
            format_version=self.format_version,
            version=self._version,
            committed_at=datetime.now(UTC),
            purged_version=max(purged, previous.purged_version),
            raw_columns=raw_columns() if self.format_version == FORMAT_VERSION else {},
            state=self.state,
            parts=tuple(self._parts.values()),
            retired=tuple(retired),
        )

    def _write_spares(self, parts: list[Part]) -> None:
        def write(part: Part, file: str) -> None:
            self._storage.write(spare_path(part.path), Path(file).read_bytes())

        with ThreadPoolExecutor(_UPLOADS) as pool:
            list(pool.map(write, parts, self.snapshot.local_paths(parts)))

    def _require_no_strays(self) -> None:
        """A purge can neither leave these files, which may hold what is to be erased, nor delete them."""
        if strays := [*Survey(self._storage, self.snapshot.manifest).strays(), *self._storage.files(SET_ASIDE)]:
            raise LosswatchError(
                f"Nothing was erased, because {self.url(min(strays))} may hold the same rows. It is in no version "
                "of the warehouse and may be the only copy of others. Move it elsewhere or delete it, with any others "
                "that `losswatch verify` names."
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

    def _require_open(self) -> None:
        if not self._open:
            raise RuntimeError("this transaction has ended")

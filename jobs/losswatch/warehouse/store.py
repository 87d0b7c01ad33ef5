"""A warehouse: read it through a snapshot, change it through a transaction, or append a few rows."""

import secrets
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from losswatch.errors import LosswatchError
from losswatch.warehouse.folder import Folder
from losswatch.warehouse.layout import LOCK, MANIFEST, READERS, UNFINISHED, Part, entry_path
from losswatch.warehouse.location import S3, absolute
from losswatch.warehouse.lock import writer_lock
from losswatch.warehouse.manifest import Manifest
from losswatch.warehouse.snapshot import Snapshot, read_snapshot
from losswatch.warehouse.storage import BusyError, Storage, explained
from losswatch.warehouse.transaction import Transaction

__all__ = ["BusyError", "Part", "Snapshot", "Transaction", "Warehouse"]

# What a folder can hold and still be empty: the traces of a killed first writer, of a file system and of a desktop.
_NOTHING = {LOCK, READERS, MANIFEST + UNFINISHED, "lost+found", ".DS_Store", ".gitkeep"}
_JOURNAL_ENTRIES = 32


class Warehouse:
    def __init__(self, location: str) -> None:
        self.location = absolute(location)
        self._storage: Storage
        if self.location.startswith(S3):
            from losswatch.warehouse.bucket import Bucket

            with explained("reach", self.location):
                self._storage = Bucket(self.location)
        else:
            self._storage = Folder(self.location)

    def exists(self) -> bool:
        with explained("read", self.location):
            return self._storage.read_manifest() is not None

    def snapshot(self) -> Snapshot:
        """The latest version."""
        with explained("read", self.location):
            snapshot = read_snapshot(self._storage)
        if not snapshot:
            raise LosswatchError(
                f"There is no warehouse at {self.location}. "
                "Make one with `losswatch ingest PATH...`, or name another with --warehouse."
            )
        return snapshot

    def stamp(self) -> str:
        """A cache key that changes with every commit and every append."""
        return self.snapshot().stamp

    @contextmanager
    def transaction(self, wait_seconds: float = 600) -> Iterator[Transaction]:
        """Holds the writer's lock, creating the warehouse if need be. Raises BusyError after `wait_seconds`."""
        with ExitStack() as stack:
            with explained("write", self.location):
                self._require_warehouse_or_nothing()
                stack.enter_context(writer_lock(self._storage, wait_seconds))
                if not self.exists():
                    self._storage.swap_manifest(Manifest(secrets.token_hex(8)).encode(), None, 0)
                transaction = Transaction(self._storage, self.snapshot())
            stack.callback(transaction.close)
            yield transaction

    def append(self, table: str, rows: Sequence[Mapping[str, object]]) -> None:
        """Adds a few rows to a table of sql/tables/, at once and durably, whoever holds the writer's lock."""
        from losswatch.warehouse.journal import write_entry

        if not rows:
            return
        with explained("write", self.location), tempfile.TemporaryDirectory(prefix="losswatch-") as scratch:
            entry, path = Path(scratch, "entry.parquet"), entry_path(table, len(rows))
            write_entry(table, rows, entry)
            if not self.exists():
                with self.transaction():
                    pass
            waiting = len(self.snapshot().journal)
            self._storage.put(path, entry)
            self._storage.seal([path])
        if waiting >= _JOURNAL_ENTRIES:
            # The rows are safe already, so a busy warehouse or a failed commit is left to the next writer.
            with suppress(LosswatchError), self.transaction(wait_seconds=0) as transaction:
                transaction.commit()

    def _require_warehouse_or_nothing(self) -> None:
        # The names come first: a writer that is creating the warehouse makes its manifest before anything else.
        others = self._storage.names() - _NOTHING
        if not read_snapshot(self._storage) and others:
            raise LosswatchError(
                f"{self.location} is not a losswatch warehouse: it holds {min(others)!r} and no {MANIFEST}. "
                "Nothing was written. Give --warehouse a new or empty folder."
            )

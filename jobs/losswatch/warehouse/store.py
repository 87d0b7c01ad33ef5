"""A warehouse: read it through a snapshot, change it through a transaction, or append a few rows."""

import secrets
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from losswatch.errors import LosswatchError, UsageError
from losswatch.terminal.output import say
from losswatch.warehouse import history
from losswatch.warehouse.folder import Folder
from losswatch.warehouse.layout import COMMITS, LOCK, MANIFEST, READERS, UNFINISHED, Part, entry_path
from losswatch.warehouse.location import S3, absolute
from losswatch.warehouse.lock import writer_lock
from losswatch.warehouse.manifest import FORMAT_VERSION, Manifest
from losswatch.warehouse.snapshot import Snapshot, read_snapshot
from losswatch.warehouse.storage import BusyError, DamageError, Storage, explained
from losswatch.warehouse.sweep import Survey
from losswatch.warehouse.transaction import Transaction

__all__ = ["BusyError", "DamageError", "Part", "Snapshot", "Transaction", "Warehouse"]

# What a folder can hold and still be empty: the traces of a killed first writer, of a file system and of a desktop.
_NOTHING = {LOCK, COMMITS, READERS, MANIFEST + UNFINISHED, "lost+found", ".DS_Store", ".gitkeep"}
_JOURNAL_ENTRIES = 32


class Warehouse:
    def __init__(self, location: str) -> None:
        self.location = absolute(location)
        self.storage: Storage
        if self.location.startswith(S3):
            from losswatch.warehouse.bucket import Bucket

            with explained("reach", self.location):
                self.storage = Bucket(self.location)
        else:
            self.storage = Folder(self.location)

    def exists(self) -> bool:
        """True of a damaged warehouse too."""
        with explained("read", self.location):
            try:
                return self.storage.read(MANIFEST) is not None or history.read_head(self.storage) is not None
            except DamageError:
                return True

    def snapshot(self) -> Snapshot:
        """The latest version."""
        with explained("read", self.location):
            snapshot = read_snapshot(self.storage)
        if not snapshot:
            raise LosswatchError(
                f"There is no warehouse at {self.location}. "
                "Make one with `losswatch ingest PATH...`, or name another with --warehouse."
            )
        return snapshot

    @contextmanager
    def transaction(self, wait_seconds: float = 600) -> Iterator[Transaction]:
        """Holds the writer's lock, creating or upgrading the warehouse if need be.

        Raises BusyError after `wait_seconds`, and DamageError before anything is changed in a damaged warehouse.
        """
        with ExitStack() as stack:
            with explained("write", self.location):
                self._require_warehouse_or_nothing()
                stack.enter_context(writer_lock(self.storage, wait_seconds))
                if not self.exists():
                    self.storage.admit_readers(0)
                    self.storage.create(MANIFEST, Manifest(secrets.token_hex(8)).encode())
                snapshot = self._swept_snapshot()
                if snapshot.manifest.format_version < FORMAT_VERSION:
                    from losswatch.warehouse.migrations import migrate

                    with self._writing(snapshot) as migration:
                        migrate(migration)
                    say(f"Upgraded {self.location} to format {FORMAT_VERSION}.")
                    snapshot = self._swept_snapshot()
                transaction = stack.enter_context(self._writing(snapshot))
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
            snapshot = self.snapshot()
            self.storage.put(path, entry)
            self.storage.seal([path])
        # An earlier format takes the same entries, and its upgrade is left to the next ingest.
        if len(snapshot.journal) >= _JOURNAL_ENTRIES and snapshot.manifest.format_version == FORMAT_VERSION:
            # The rows are safe already, so a busy warehouse or a failed commit is left to the next writer.
            with suppress(LosswatchError), self.transaction(wait_seconds=0) as transaction:
                transaction.commit()

    def _swept_snapshot(self) -> Snapshot:
        """The latest version, once it is known to be whole. A damaged warehouse keeps every file for its repair."""
        snapshot = self.snapshot()
        survey = Survey(self.storage, snapshot.manifest)
        if newer := survey.newer_strays():
            raise DamageError(self.location, MANIFEST, f"is older than the warehouse: it does not know {newer[0]}")
        recorded = history.read_record(self.storage, snapshot.version)
        if recorded and recorded.format_version == snapshot.manifest.format_version:
            listed = {part.path for part in snapshot.manifest.parts}
            if dropped := [part.path for part in recorded.parts if part.path not in listed]:
                raise DamageError(self.location, MANIFEST, f"was changed: it no longer lists {dropped[0]}")
        snapshot.check_for_writer(survey.files)
        survey.sweep()
        if not snapshot.head.published:
            history.publish(self.storage, snapshot.manifest)
            say(f"{self.location}/{MANIFEST} was behind, and is now version {snapshot.version}.")
        return snapshot

    @contextmanager
    def _writing(self, snapshot: Snapshot) -> Iterator[Transaction]:
        """A failure is put down to another writer if one has committed, since that sweeps this one's files."""
        transaction = Transaction(self.storage, snapshot)
        try:
            yield transaction
        except Exception as error:
            if not (transaction.committed or isinstance(error, UsageError | DamageError | history.OvertakenError)):
                with suppress(OSError):
                    if transaction.is_overtaken():
                        raise history.OvertakenError(self.location) from error
            raise
        finally:
            transaction.close()

    def _require_warehouse_or_nothing(self) -> None:
        # The names come first: a writer that is creating the warehouse makes its manifest before anything else.
        others = self.storage.names() - _NOTHING
        if not read_snapshot(self.storage) and others:
            raise LosswatchError(
                f"{self.location} is not a losswatch warehouse: it holds {min(others)!r} and no {MANIFEST}. "
                "Nothing was written. Give --warehouse a new or empty folder."
            )

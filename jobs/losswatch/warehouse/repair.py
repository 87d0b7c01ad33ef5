"""Mends a damaged warehouse from spare copies, raw rows and logs. What cannot be mended is set aside, not deleted."""

import errno
import secrets
import shutil
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path

from losswatch.display import counted
from losswatch.read.sources import Source
from losswatch.warehouse import history, schema
from losswatch.warehouse.connect import constant, new_connection
from losswatch.warehouse.layout import (
    SET_ASIDE,
    Part,
    entry_part,
    original_path,
    part_origin,
    record_version,
    spare_path,
    table_of,
)
from losswatch.warehouse.lock import writer_lock
from losswatch.warehouse.manifest import FORMAT_VERSION, Manifest
from losswatch.warehouse.salvage import WITNESSES, Salvage
from losswatch.warehouse.snapshot import Snapshot
from losswatch.warehouse.storage import Storage, explained
from losswatch.warehouse.store import Warehouse
from losswatch.warehouse.tables import FORGOTTEN, KEPT, SOURCES, is_raw
from losswatch.warehouse.transaction import Transaction
from losswatch.warehouse.verify import Diagnosis, all_faults, spare_of, verify

_RAW_ROWS = {"raw_progress": "progress lines", "raw_scores": "scores", "raw_marks": "events", "raw_options": "options"}
_CONSEQUENCES = {
    "acknowledgements": "Their findings need attention again.",
    "alerts": "Their findings will be sent again.",
    "nights": "The history of nights has a gap.",
    "sightings": "Their findings will count as new.",
    FORGOTTEN: "Forgotten runs whose logs still exist will come back.",
}


@dataclass
class Repaired:
    diagnosis: Diagnosis
    lost: list[str] = field(default_factory=list)  # what could not be brought back, one sentence each


def repair(warehouse: Warehouse, ingest: Callable[[Sequence[str]], object], wait_seconds: float = 600) -> Repaired:
    """Commits a version without the damaged parts, and has `ingest` read some logs and derive the rest."""
    storage = warehouse.storage
    if not warehouse.exists():
        warehouse.snapshot()  # says how to make one
    with explained("repair", warehouse.location):
        with writer_lock(storage, wait_seconds):
            found = verify(warehouse)
            if not found.faults:
                return Repaired(found)
            with closing(Transaction(storage, _starting_point(storage, found))) as transaction, new_connection() as db:
                work = _Repair(storage, transaction, Salvage(storage, transaction, db), found)
                work.run()
                transaction.commit()
                storage.delete([path for path in found.manifests if record_version(path)])
        if "fingerprints" not in transaction.state:
            ingest(work.logs)
        return work.outcome(warehouse.snapshot())


def _starting_point(storage: Storage, found: Diagnosis) -> Snapshot:
    """The snapshot to mend, or an empty one. Its number is past that of every commit, readable or not."""
    known, version = found.snapshot, history.newest_version(storage)
    if known and not found.outdated:
        return Snapshot(storage, history.Head(replace(known.manifest, version=version)), known.journal)
    files = storage.files()
    version = max([version, *(origin[0] for path in files if (origin := part_origin(path)))])
    # Only format 1 has no spare copies.
    format_version = FORMAT_VERSION if any(original_path(path) != path for path in files) else 1
    return Snapshot(storage, history.Head(Manifest(secrets.token_hex(8), format_version, version)), [])


class _Repair:
    def __init__(self, storage: Storage, transaction: Transaction, salvage: Salvage, found: Diagnosis) -> None:
        self._storage, self._transaction, self._salvage, self._found = storage, transaction, salvage, found
        self._files = storage.files()
        self._lost: list[str] = []
        self._incomplete: dict[int, tuple[str, set[str]]] = {}  # by source: its path, and the raw tables that lost rows
        self._in_case: list[str] = []  # what is set aside until the logs have been read again
        self.logs: list[str] = []

    def run(self) -> None:
        for path in self._found.strays:
            self._set_aside(path)
        self._transaction.retire(map(original_path, self._found.strays))
        if has_manifest := self._found.snapshot and not self._found.outdated:
            sources = self._drop_damaged_parts()
            public = [part for part in self._transaction.parts() if part.table in schema.tables()]
        else:
            sources, public = self._adopt_files(), []
        if sources is None:
            sources = self._sources_from_rows(public)
        elif has_manifest and not self._incomplete:
            return
        for source in sources:
            source.retry |= source.source in self._incomplete and source.replaced is None
        self.logs += [source.path for source in sources if source.retry and source.present]
        self._set_aside_public_rows(public)
        self._salvage.store_sources(sources)
        state = self._transaction.state
        state["next_source"] = max([state.get("next_source", 1), *(source.source + 1 for source in sources)])

    def outcome(self, repaired: Snapshot) -> Repaired:
        """An incomplete source that the ingest has kept is one that no log has replaced."""
        kept = {source.source for part in repaired.parts(SOURCES) for source in self._salvage.sources(part)}
        lost = [
            f"{path} is gone or was overwritten, and the warehouse has lost its "
            f"{', '.join(sorted(_RAW_ROWS.get(table, table) for table in tables))}."
            for number, (path, tables) in self._incomplete.items()
            if number in kept and tables
        ]
        if not lost:
            self._storage.delete(self._in_case)
        self._found.set_aside = sorted(self._storage.files(SET_ASIDE))
        return Repaired(self._found, self._lost + lost)

    def _drop_damaged_parts(self) -> list[Source] | None:
        """Returns the sources, unless their list is lost."""
        transaction, damaged = self._transaction, self._found.parts
        # The commit makes a spare again wherever there is none.
        sound = {spare_path(part.path) for part in transaction.parts() if part not in damaged}
        self._storage.delete([spare.path for spare in self._found.spares if spare.path in sound])
        sources_lost = False
        for part in damaged:
            transaction.drop(part)
            if part.table in KEPT and self._restore(part):
                continue
            transaction.state.pop("fingerprints", None)
            sources_lost |= part.table == SOURCES
            if is_raw(part.table):
                self._in_case += self._set_aside(part.path)
            elif part.table in _CONSEQUENCES:
                self._set_aside(part.path)
                self._lost.append(f"{counted(part.rows, 'row')} of {part.table}. {_CONSEQUENCES[part.table]}")
        if sources_lost:
            return None
        sources = [source for part in transaction.parts(SOURCES) for source in self._salvage.sources(part)]
        raw: dict[str | None, set[str]] = {}
        for part in (part for part in damaged if is_raw(part.table)):
            raw.setdefault(part.shard, set()).add(part.table)
        for source in sources:
            # A config has rows in no other table.
            if tables := {t for t in raw.get(source.shard, ()) if source.kind != "config" or t == "raw_options"}:
                self._incomplete[source.source] = source.path, tables
        return sources

    def _restore(self, part: Part) -> bool:
        spare = spare_of(part)
        if spare_path(part.path) not in self._files or all_faults(
            self._storage, [spare], self._transaction.format_version
        ):
            return False
        self._transaction.store(part.table, part.shard, self._copy(spare), part.rows)
        return True

    def _adopt_files(self) -> list[Source] | None:
        """Without a manifest nothing shows that a file is missing, so every log that is still there is read again."""
        files = {
            path: stat
            for path, stat in self._files.items()
            if (part_origin(path) or entry_part(path, 0)) and path not in self._found.strays
        }
        sources, unreadable = self._salvage.adopt(files)
        for path in unreadable:
            if is_raw(table_of(path)) or table_of(path) in _CONSEQUENCES or entry_part(path, 0):
                self._set_aside(path)
                self._lost.append(f"Whatever only {path} held: it cannot be read, and no manifest says what it was.")
        self._transaction.retire(map(original_path, files))
        shards = {part.shard for part in self._transaction.parts()}
        for source in sources or []:
            if source.kind:
                self._incomplete[source.source] = source.path, set() if source.shard in shards else set(_RAW_ROWS)
        return sources

    def _sources_from_rows(self, public: list[Part]) -> list[Source]:
        sources = self._salvage.sources_from_rows(public)
        if listed := [part for part in public if part.table == "files"]:
            self.logs += self._salvage.column(f"select path from ({self._salvage.rows(listed)}) where present")
        self._lost.append("The list of sources. It was made again from the raw rows, so some runs may have new names.")
        for part in (part for part in self._found.parts if is_raw(part.table)):
            self._lost.append(f"The {_RAW_ROWS.get(part.table, part.table)} in {part.path}, unless their logs remain.")
        self._in_case.clear()
        return sources

    def _set_aside_public_rows(self, public: list[Part]) -> None:
        """The next ingest replaces these rows, which for a log that is gone are now the only copy."""
        for raw, (table, _) in WITNESSES.items():
            affected = [(path, tables) for path, tables in self._incomplete.values() if raw in tables]
            if not (affected and (parts := [part for part in public if part.table == table])):
                continue
            rows = f"from ({self._salvage.rows(parts)}) where path in {constant([path for path, _ in affected])}"
            if paths := set(self._salvage.column(f"select distinct path {rows}")):
                self._in_case.append(f"{SET_ASIDE}/{table}-{self._transaction.snapshot.version:06d}.parquet")
                self._storage.put(self._in_case[-1], self._salvage.export(rows)[0])
            # A log that gave no step or no score has lost none.
            if raw in ("raw_progress", "raw_scores") and all(part.table != table for part in self._found.parts):
                for path, tables in affected:
                    if path not in paths:
                        tables.remove(raw)

    def _set_aside(self, path: str) -> list[str]:
        """Copies a file, if it can be read at all, to where no sweep goes."""
        target = f"{SET_ASIDE}/{path.replace('/', '-')}"
        if path not in self._files:
            return []
        try:
            copy = self._copy(Part(table_of(path), "", path, 0, self._files[path].size))
        except OSError as error:
            if error.errno in (errno.EIO, errno.EISDIR):
                return []
            raise
        self._storage.put(target, copy)
        return [target]

    def _copy(self, part: Part) -> Path:
        return shutil.copyfile(self._storage.local_paths([part])[0], self._transaction.scratch / secrets.token_hex(8))

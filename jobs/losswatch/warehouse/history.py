"""Commits. Version N exists once its manifest is created as _commits/N.json, which only one writer can do.

manifest.json is a copy of the newest record. It can fall behind, after a kill or a restore, and then the record counts.
"""

from contextlib import suppress
from dataclasses import dataclass

from losswatch.errors import LosswatchError
from losswatch.warehouse.layout import COMMITS, MANIFEST, record_path, record_version
from losswatch.warehouse.manifest import ForeignManifestError, Manifest, decode
from losswatch.warehouse.storage import DamageError, Stat, Storage
from losswatch.warehouse.tables import SOURCES

RECORDS_KEPT = 4


class OvertakenError(LosswatchError):
    def __init__(self, location: str) -> None:
        super().__init__(f"Another writer changed {location} first, so nothing was committed. Run the command again.")


@dataclass(frozen=True)
class Head:
    """The newest version."""

    manifest: Manifest
    published: bool = True  # whether manifest.json shows it
    written: float | None = None  # when it was committed, by the storage's clock


def records(storage: Storage) -> dict[int, Stat]:
    versions = ((record_version(path), stat) for path, stat in storage.files(COMMITS).items())
    return {version: stat for version, stat in versions if version is not None}


def read_record(storage: Storage, version: int) -> Manifest | None:
    return _read(storage, record_path(version))


def read_published(storage: Storage) -> Manifest | None:
    return _read(storage, MANIFEST)


def read_head(storage: Storage) -> Head | None:
    """None where there has never been a warehouse."""
    if not (published := read_published(storage)):
        if not _has_commits(storage):
            return None
        # A warehouse that is being created gets its manifest first, which may have been just now.
        if not (published := read_published(storage)):
            raise DamageError(storage.location, MANIFEST, "is missing")
    committed = records(storage)
    newest = max([published.version, *committed])
    written = committed[newest].modified if newest in committed else None
    if newest == published.version:
        return Head(published, True, written)
    if manifest := read_record(storage, newest):
        return Head(manifest, False, written)
    if newest in records(storage):
        raise DamageError(storage.location, record_path(newest), "cannot be opened")
    return read_head(storage)


def newest_version(storage: Storage) -> int:
    """A writer of format 1 leaves no record, so manifest.json counts too, if it can be read."""
    versions = [0]
    with suppress(DamageError):
        if published := read_published(storage):
            versions.append(published.version)
    return max(versions + list(records(storage)))


def commit(storage: Storage, manifest: Manifest) -> None:
    """Makes `manifest` the newest version, provided that the one before it still is."""
    storage.admit_readers(manifest.version)
    if (
        newest_version(storage) >= manifest.version
        or not storage.create(record_path(manifest.version), manifest.encode())
        # A writer that was paused just now may have taken the number of a record that has been swept since.
        or max(records(storage)) >= manifest.version + RECORDS_KEPT
    ):
        raise OvertakenError(storage.location)


def publish(storage: Storage, manifest: Manifest) -> None:
    storage.write(MANIFEST, manifest.encode())


def _read(storage: Storage, path: str) -> Manifest | None:
    data = storage.read(path)
    try:
        return None if data is None else decode(data, storage.location, path)
    except ForeignManifestError as error:
        if _has_commits(storage):
            raise DamageError(storage.location, path, "was overwritten by something else") from error
        raise


def _has_commits(storage: Storage) -> bool:
    return bool(records(storage) or storage.files(SOURCES))

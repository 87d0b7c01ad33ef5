"""Removes the files that no reader needs and no writer can commit any more."""

import time

from losswatch.warehouse.layout import part_origin, unfinished_since
from losswatch.warehouse.manifest import Manifest, Retired
from losswatch.warehouse.storage import Storage

GRACE_SECONDS = 3600.0


def sweep(storage: Storage, manifest: Manifest, abandoned_writer: str | None = None) -> None:
    """To be called with the writer's lock held, and with no files of one's own waiting for a commit."""
    current = {part.path for part in manifest.parts}
    retired = {file.path: file for file in manifest.retired}
    pinned = storage.pinned(manifest.version)

    def is_garbage(path: str) -> bool:
        origin = part_origin(path)
        if file := retired.get(path):
            added = origin[0] if origin else 0
            is_read = any(added <= version < file.version for version in pinned)
            return file.version <= manifest.purged_version or not (in_grace(file) or is_read)
        if origin and path not in current:
            # A file meant for a version that someone else has committed can never join the warehouse.
            return origin[0] <= manifest.version or storage.exclusive or origin[1] == abandoned_writer
        began = unfinished_since(path)
        return began is not None and time.time() - began > GRACE_SECONDS

    storage.delete([path for path in storage.files() if is_garbage(path)])


def in_grace(file: Retired) -> bool:
    return time.time() - file.at < GRACE_SECONDS

"""A warehouse on S3, or on another server that honours conditional writes."""

import hashlib
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path

from losswatch.warehouse import cache
from losswatch.warehouse.layout import Part
from losswatch.warehouse.lease import try_lease
from losswatch.warehouse.objects import Objects
from losswatch.warehouse.storage import Stat

_DOWNLOADS = 8


class Bucket:
    remote = True

    def __init__(self, location: str) -> None:
        self.location = location
        self._objects = Objects(location)

    @property
    def scratch(self) -> Path:
        return cache.cache_folder("scratch") / hashlib.sha256(self.location.encode()).hexdigest()[:16]

    def names(self) -> set[str]:
        return self._objects.first_names()

    def files(self, folder: str | None = None) -> dict[str, Stat]:
        found = self._objects.listing(f"{folder}/" if folder else "")
        return {path: stat for path, stat in found.items() if path.count("/") == 1}

    def read(self, path: str) -> bytes | None:
        content = self._objects.read(path)
        return content.data if content else None

    def create(self, path: str, data: bytes) -> bool:
        return self._objects.swap(path, data, None) is not None

    def write(self, path: str, data: bytes) -> None:
        self._objects.write(path, data)

    def prepare(self, path: str) -> None:
        """S3 has no folders to make."""

    def put(self, path: str, local_file: Path) -> None:
        self._objects.upload(path, local_file)
        local_file.unlink()

    def seal(self, paths: Sequence[str]) -> None:
        """An object is durable once it is visible."""

    def delete(self, paths: Sequence[str]) -> None:
        self._objects.delete(paths)
        cache.discard(map(self._url, paths))

    def local_paths(self, parts: Sequence[Part], fresh: bool = False) -> list[str]:
        def copy(part: Part) -> str:
            return cache.get(self._url(part.path), part.bytes, partial(self._objects.download, part.path), fresh)

        cache.trim()
        with ThreadPoolExecutor(_DOWNLOADS) as pool:
            return list(pool.map(copy, parts))

    def try_lock(self, holder: str) -> Callable[[], None] | str:
        return try_lease(self._objects, self.location, holder)

    def admit_readers(self, version: int) -> None:
        """Readers pin their own copies."""

    def pin(self, version: int, parts: Sequence[Part]) -> AbstractContextManager[object]:
        """A reader works on its own copies, so it needs no right to write to the bucket."""
        return cache.hold(self._url(part.path) for part in parts)

    def pinned(self, current: int) -> list[int]:
        return []

    def _url(self, path: str) -> str:
        return f"{self.location}/{path}"

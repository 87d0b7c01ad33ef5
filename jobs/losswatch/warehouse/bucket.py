"""A warehouse on S3, or on another server that honours conditional writes."""

import hashlib
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path

from losswatch.warehouse import cache
from losswatch.warehouse.layout import MANIFEST, Part
from losswatch.warehouse.lease import try_lease
from losswatch.warehouse.objects import Objects

_DOWNLOADS = 8


class Bucket:
    exclusive = False

    def __init__(self, location: str) -> None:
        self.location = location
        self._objects = Objects(location)

    @property
    def scratch(self) -> Path:
        return cache.cache_folder("scratch") / hashlib.sha256(self.location.encode()).hexdigest()[:16]

    def names(self) -> set[str]:
        return self._objects.first_names()

    def files(self, folder: str | None = None) -> dict[str, int]:
        sizes = self._objects.sizes(f"{folder}/" if folder else "")
        return {path: size for path, size in sizes.items() if path.count("/") == 1}

    def read_manifest(self) -> tuple[bytes, str] | None:
        content = self._objects.read(MANIFEST)
        return (content.data, content.tag) if content else None

    def swap_manifest(self, data: bytes, tag: str | None, version: int) -> bool:
        return self._objects.swap(MANIFEST, data, tag) is not None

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

    def local_paths(self, parts: Sequence[Part]) -> list[str]:
        def copy(part: Part) -> str:
            return cache.get(self._url(part.path), part.bytes, partial(self._objects.download, part.path))

        cache.trim()
        with ThreadPoolExecutor(_DOWNLOADS) as pool:
            return list(pool.map(copy, parts))

    def try_lock(self, holder: str) -> Callable[[], None] | str:
        return try_lease(self._objects, self.location, holder)

    def pin(self, version: int, parts: Sequence[Part]) -> AbstractContextManager[object]:
        """A reader works on its own copies, so it needs no right to write to the bucket."""
        return cache.hold(self._url(part.path) for part in parts)

    def pinned(self, current: int) -> list[int]:
        return []

    def _url(self, path: str) -> str:
        return f"{self.location}/{path}"

"""Local copies of parts on S3, for DuckDB to read. A part never changes, so a copy is never stale."""

import fcntl
import hashlib
import os
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

LIMIT_BYTES = 4 << 30
# A command may be about to open a copy that it asked for this recently.
RECENT_SECONDS = 3600.0


def cache_folder(name: str) -> Path:
    """A folder under the user's cache that nobody else can enter."""
    root = Path(os.getenv("XDG_CACHE_HOME") or Path.home() / ".cache", "losswatch").absolute()
    root.mkdir(mode=0o700, parents=True, exist_ok=True)
    root.chmod(0o700)
    (root / name).mkdir(exist_ok=True)
    return root / name


def get(url: str, size: int, download: Callable[[Path], object], fresh: bool = False) -> str:
    """The copy of `url`, which `download` writes if there is no whole one yet. It is absent if `url` is."""
    copy = _copy_of(url)
    with suppress(FileNotFoundError):
        if not fresh and copy.stat().st_size == size:
            os.utime(copy)
            return str(copy)
    descriptor, name = tempfile.mkstemp(dir=copy.parent)
    try:
        download(Path(name))
        os.fsync(descriptor)
        Path(name).replace(copy)
    except FileNotFoundError:
        copy.unlink(missing_ok=True)
    finally:
        os.close(descriptor)
        Path(name).unlink(missing_ok=True)
    return str(copy)


@contextmanager
def hold(urls: Iterable[str]) -> Iterator[None]:
    """Keeps the copies of `urls` while the context is open, or until its process ends."""
    with tempfile.NamedTemporaryFile("w", dir=cache_folder("held")) as listing:
        fcntl.flock(listing, fcntl.LOCK_SH)
        listing.write("\n".join(map(_name, urls)))
        listing.flush()
        yield


def discard(urls: Iterable[str]) -> None:
    held = _held()
    for url in urls:
        if _name(url) not in held:
            _copy_of(url).unlink(missing_ok=True)


def trim() -> None:
    """Removes the least recently used copies beyond the limit, except those in use."""
    copies = []
    for copy in cache_folder("parts").iterdir():
        with suppress(FileNotFoundError):
            status = copy.stat()
            copies.append((status.st_mtime, status.st_size, copy))
    excess = sum(size for _, size, _ in copies) - LIMIT_BYTES
    held = _held()
    for used_at, size, copy in sorted(copies):
        if excess > 0 and copy.name not in held and not _is_recent(used_at):
            copy.unlink(missing_ok=True)
            excess -= size


def _held() -> set[str]:
    names = set()
    for path in cache_folder("held").iterdir():
        with suppress(FileNotFoundError), path.open("r+") as listing:
            try:
                fcntl.flock(listing, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                names.update(listing.read().split())
            else:
                if not _is_recent(path.stat().st_mtime):
                    path.unlink()
    return names


def _is_recent(moment: float) -> bool:
    return time.time() - moment < RECENT_SECONDS


def _name(url: str) -> str:
    return hashlib.sha256(url.encode()).hexdigest()[:32] + ".parquet"


def _copy_of(url: str) -> Path:
    return cache_folder("parts") / _name(url)

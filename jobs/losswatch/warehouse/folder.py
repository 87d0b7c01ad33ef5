"""A warehouse in a local or mounted folder."""

import errno
import fcntl
import os
import re
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from losswatch.errors import LosswatchError, UsageError
from losswatch.warehouse.layout import LOCK, READERS, SCRATCH, UNFINISHED, Part, draft_path
from losswatch.warehouse.storage import Stat

# In a path that it takes for a pattern, DuckDB reads a backslash as a separator.
_UNREADABLE_PATH = re.compile(r"[\ud800-\udfff]|\\.*[*?\[]|[*?\[].*\\", re.DOTALL)
_UNSUPPORTED = (errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP)
_held_locks: set[int] = set()


def _drop_inherited_locks() -> None:
    """A forked worker that outlives a killed writer must not keep its lock."""
    while _held_locks:
        os.close(_held_locks.pop())


os.register_at_fork(after_in_child=_drop_inherited_locks)


class Folder:
    remote = False

    def __init__(self, location: str) -> None:
        if _UNREADABLE_PATH.search(location):
            raise UsageError(
                f"DuckDB cannot open files under {location!r}: the path is not UTF-8, or has both a backslash and "
                "one of * ? [. Choose another folder, or a symbolic link to this one."
            )
        self.location = location
        self._root = Path(location)

    @property
    def scratch(self) -> Path:
        return self._root / SCRATCH

    def names(self) -> set[str]:
        return {entry.name for entry in _entries(self._root)}

    def files(self, folder: str | None = None) -> dict[str, Stat]:
        folders = [folder] if folder else [e.name for e in _entries(self._root) if e.is_dir(follow_symlinks=False)]
        found = {}
        for name in folders:
            # lost+found is closed to all but root.
            with suppress(*(() if folder else (PermissionError,))):
                for entry in _entries(self._root / name):
                    with suppress(FileNotFoundError):
                        status = entry.stat()
                        found[f"{name}/{entry.name}"] = Stat(status.st_size, status.st_mtime)
        return found

    def read(self, path: str) -> bytes | None:
        try:
            return (self._root / path).read_bytes()
        except FileNotFoundError:
            return None

    def create(self, path: str, data: bytes) -> bool:
        """A hard link fails if its name is taken, on any machine, even where a lock is local to one."""
        with self._draft(path, data) as draft:
            try:
                (self._root / path).hardlink_to(draft)
            except FileExistsError:
                # NFS repeats a request whose answer was lost, and the second then fails on the first one's success.
                return self.read(path) == data
            except OSError as error:
                if error.errno not in (errno.EPERM, *_UNSUPPORTED):
                    raise
                # FAT and some FUSE mounts have no hard links, which leaves the lock as the guard.
                if (self._root / path).exists():
                    return False
                draft.replace(self._root / path)
        return True

    def write(self, path: str, data: bytes) -> None:
        with self._draft(path, data) as draft:
            draft.replace(self._root / path)

    @contextmanager
    def _draft(self, path: str, data: bytes) -> Iterator[Path]:
        """A durable file with `data`, for the caller to name `path`."""
        draft = self._root / draft_path()
        draft.parent.mkdir(exist_ok=True)
        self.prepare(path)
        try:
            draft.write_bytes(data)
            if data:
                _sync(draft)
            yield draft
            _sync((self._root / path).parent)
        finally:
            with suppress(OSError):
                draft.unlink()

    def prepare(self, path: str) -> None:
        (self._root / path).parent.mkdir(exist_ok=True)

    def put(self, path: str, local_file: Path) -> None:
        self.prepare(path)
        unfinished = self._root / (path + UNFINISHED)
        shutil.move(local_file, unfinished, copy_function=shutil.copyfile)
        _sync(unfinished)
        unfinished.replace(self._root / path)

    def seal(self, paths: Sequence[str]) -> None:
        files = [self._root / path for path in paths]
        for path in (*files, *{file.parent for file in files}, self._root):
            _sync(path)

    def delete(self, paths: Sequence[str]) -> None:
        for path in paths:
            (self._root / path).unlink(missing_ok=True)

    def local_paths(self, parts: Sequence[Part], fresh: bool = False) -> list[str]:
        return [f"{self.location}/{part.path}" for part in parts]

    def try_lock(self, holder: str) -> Callable[[], None] | str:
        """The kernel releases this lock when its process ends, however it ends."""
        self._root.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(self._root / LOCK, os.O_RDWR | os.O_CREAT, 0o666)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            os.close(descriptor)
            if isinstance(error, BlockingIOError):
                return (self._root / LOCK).read_text(errors="replace")
            if error.errno in (errno.ENOLCK, *_UNSUPPORTED):
                raise LosswatchError(
                    f"The file system of {self.location} is mounted without file locks ({error.strerror}). Mount it "
                    "with them (Lustre: -o flock; NFS: start its lock service), or keep the warehouse elsewhere."
                ) from error
            raise
        _held_locks.add(descriptor)
        with suppress(OSError):  # on a full disk the writer still has to get in, to clean up
            os.ftruncate(descriptor, 0)
            os.write(descriptor, holder.encode())

        def release() -> None:
            with suppress(OSError):
                os.ftruncate(descriptor, 0)
            _held_locks.discard(descriptor)
            os.close(descriptor)

        return release

    def admit_readers(self, version: int) -> None:
        self.prepare(f"{READERS}/{version}")
        (self._root / READERS / str(version)).touch()

    @contextmanager
    def pin(self, version: int, parts: Sequence[Part]) -> Iterator[None]:
        """A shared lock needs no right to write. Where there is none to be had, the grace period is the guard."""
        descriptor = None
        with suppress(OSError):
            descriptor = os.open(self._root / READERS / str(version), os.O_RDONLY)
            fcntl.flock(descriptor, fcntl.LOCK_SH | fcntl.LOCK_NB)
        try:
            yield
        finally:
            if descriptor is not None:
                os.close(descriptor)

    def pinned(self, current: int) -> list[int]:
        versions = []
        for entry in _entries(self._root / READERS):
            if entry.name.isdecimal() and int(entry.name) < current:
                try:
                    with suppress(FileNotFoundError), Path(entry).open("rb+") as file:
                        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                        # The version just replaced may have a reader that is about to pin it.
                        if int(entry.name) < current - 1:
                            Path(entry).unlink()
                except BlockingIOError:
                    versions.append(int(entry.name))
        return versions


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return list(entries)
    except FileNotFoundError:
        return []


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)

"""What a warehouse needs from the place that holds it. Paths are relative to the warehouse; failures are OSError."""

import shlex
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import NamedTuple, Protocol

from losswatch.errors import LosswatchError
from losswatch.warehouse.layout import Part


class BusyError(LosswatchError):
    """Another writer has the warehouse."""


class DamageError(LosswatchError):
    """A file of the warehouse is not as it was written."""

    def __init__(self, location: str, path: str, fault: str) -> None:
        super().__init__(f"{location}/{path} {fault}. Run `{repair_command(location)}`.")
        self.location, self.path, self.fault = location, path, fault

    def __reduce__(self) -> tuple[type, tuple[str, str, str]]:
        return DamageError, (self.location, self.path, self.fault)


def repair_command(location: str) -> str:
    return f"losswatch verify --repair --warehouse {shlex.quote(location)}"


class Stat(NamedTuple):
    size: int
    modified: float  # by the clock of the file system or the server, so only comparable with other files' times


class Storage(Protocol):
    location: str
    remote: bool  # whether local paths are downloaded copies

    @property
    def scratch(self) -> Path:
        """A local folder, in which each writer has a folder of its own."""

    def names(self) -> set[str]:
        """The first names at the top level: enough to tell whether the place is empty."""

    def files(self, folder: str | None = None) -> dict[str, Stat]:
        """Each file directly in `folder`, or in any top-level folder."""

    def read(self, path: str) -> bytes | None:
        """The content of a small file, if there is one."""

    def create(self, path: str, data: bytes) -> bool:
        """Writes a small file, whole and durably, unless it exists. Of several who try, exactly one succeeds."""

    def write(self, path: str, data: bytes) -> None:
        """Writes or replaces a small file, whole and durably."""

    def prepare(self, path: str) -> None:
        """Lets another process write to `path`."""

    def put(self, path: str, local_file: Path) -> None:
        """Moves a local file to `path`, where it appears whole or not at all."""

    def seal(self, paths: Sequence[str]) -> None:
        """Makes written files durable."""

    def delete(self, paths: Sequence[str]) -> None: ...

    def local_paths(self, parts: Sequence[Part], fresh: bool = False) -> list[str]:
        """Files on this machine with the content of `parts`, if they exist. With `fresh`, no earlier copy will do."""

    def try_lock(self, holder: str) -> Callable[[], None] | str:
        """Takes the writer's lock and gives the way to release it, or else says who has it."""

    def admit_readers(self, version: int) -> None:
        """Lets readers pin `version`."""

    def pin(self, version: int, parts: Sequence[Part]) -> AbstractContextManager[object]:
        """Keeps the local paths of `version`, which has `parts`, readable while the context is open."""

    def pinned(self, current: int) -> list[int]:
        """The versions before `current` that a reader has pinned."""


@contextmanager
def explained(action: str, location: str) -> Iterator[None]:
    """Turns a failure of the disk or the network into one message."""
    try:
        yield
    except OSError as error:
        advice = (
            "Check the bucket's name, the AWS keys and region, and AWS_ENDPOINT_URL"
            if "://" in location and error.errno is None  # an errno comes from the local cache
            else "Check the path, its permissions and the free space"
        )
        raise LosswatchError(f"Cannot {action} the warehouse {location}: {error}. {advice}.") from error

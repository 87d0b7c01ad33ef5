"""What a warehouse needs from the place that holds it. Paths are relative to the warehouse; failures are OSError."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Protocol

from losswatch.errors import LosswatchError
from losswatch.warehouse.layout import Part


class BusyError(LosswatchError):
    """Another writer has the warehouse."""


class Storage(Protocol):
    location: str
    # Whether the holder of the lock is sure to be alone. A lease can run out under a writer that is only paused.
    exclusive: bool

    @property
    def scratch(self) -> Path:
        """A local folder for writers, which only the holder of the lock uses."""

    def names(self) -> set[str]:
        """The first names at the top level: enough to tell whether the place is empty."""

    def files(self, folder: str | None = None) -> dict[str, int]:
        """The size of each file directly in `folder`, or in any top-level folder."""

    def read_manifest(self) -> tuple[bytes, str] | None:
        """The manifest and a tag of that content."""

    def swap_manifest(self, data: bytes, tag: str | None, version: int) -> bool:
        """Replaces the manifest, all at once and durably, unless it is no longer the one with `tag`."""

    def prepare(self, path: str) -> None:
        """Lets another process write to `path`."""

    def put(self, path: str, local_file: Path) -> None:
        """Moves a local file to `path`, where it appears whole or not at all."""

    def seal(self, paths: Sequence[str]) -> None:
        """Makes written files durable."""

    def delete(self, paths: Sequence[str]) -> None: ...

    def local_paths(self, parts: Sequence[Part]) -> list[str]:
        """Files on this machine with the content of `parts`."""

    def try_lock(self, holder: str) -> Callable[[], None] | str:
        """Takes the writer's lock and gives the way to release it, or else says who has it."""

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

"""The writer's lock on S3: an object that its holder keeps rewriting, and that others may take once it stops.

The lease only makes writers take turns. The conditional write of a commit's record is what keeps commits safe.
"""

import secrets
import threading
from collections.abc import Callable
from contextlib import suppress

from losswatch.errors import LosswatchError
from losswatch.warehouse.layout import LOCK
from losswatch.warehouse.objects import Objects

RENEW_SECONDS = 10.0
EXPIRY_SECONDS = 60.0


def try_lease(objects: Objects, location: str, holder: str) -> Callable[[], None] | str:
    """Takes the lease and gives the way to release it, or else says who has it."""
    current = objects.read(LOCK)
    if current and (other := current.data.partition(b"\n")[0]) and current.age < EXPIRY_SECONDS:
        return other.decode(errors="replace")
    tag = _write(objects, holder, current.tag if current else None)
    if not tag:
        if current and (now := objects.read(LOCK)) and now.tag == current.tag:
            raise LosswatchError(
                f"The server of {location} refuses a conditional write (If-Match) whose condition holds. "
                "Upgrade the server, or keep the warehouse in a folder."
            )
        return ""
    for false_tag in (None, f'"{secrets.token_hex(16)}"'):
        if _write(objects, "", false_tag):
            raise LosswatchError(
                f"The server of {location} ignores conditional writes (If-Match and If-None-Match), so two writers "
                "could lose a commit. Upgrade the server, or keep the warehouse in a folder."
            )
    released = threading.Event()

    def keep(tag: str | None) -> None:
        while tag and not released.wait(RENEW_SECONDS):
            with suppress(OSError):
                tag = _write(objects, holder, tag)
        if tag:
            with suppress(OSError):
                _write(objects, "", tag)

    keeper = threading.Thread(target=keep, args=(tag,), daemon=True)
    keeper.start()

    def release() -> None:
        released.set()
        keeper.join()

    return release


def _write(objects: Objects, holder: str, tag: str | None) -> str | None:
    # A tag is a hash of the content, so each write needs content of its own.
    return objects.swap(LOCK, f"{holder}\n{secrets.token_hex(8)}\n".encode(), tag)

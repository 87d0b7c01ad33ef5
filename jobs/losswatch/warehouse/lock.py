"""Waiting for the writer's lock."""

import os
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

from losswatch.terminal.output import say
from losswatch.warehouse.storage import BusyError, Storage

_POLL_SECONDS = 0.2


@contextmanager
def writer_lock(storage: Storage, wait_seconds: float) -> Iterator[None]:
    deadline = time.monotonic() + wait_seconds
    announced = False
    while isinstance(outcome := storage.try_lock(_this_process()), str):
        holder = outcome if outcome and outcome.isprintable() else "another process"
        if time.monotonic() >= deadline:
            raise BusyError(f"The warehouse {storage.location} is being written by {holder}. Try again when it ends.")
        if not announced:
            announced = True
            say(f"Waiting up to {wait_seconds:g} s: {storage.location} is being written by {holder}")
        time.sleep(_POLL_SECONDS)
    try:
        yield
    finally:
        outcome()


def _this_process() -> str:
    return f"process {os.getpid()} on {socket.gethostname()}, since {datetime.now(UTC):%Y-%m-%d %H:%M:%S} UTC"

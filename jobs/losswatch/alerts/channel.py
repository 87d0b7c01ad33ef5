"""What a way of delivering a digest provides."""

import os
from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Thread
from typing import Protocol, TypeVar

from losswatch.alerts.digest import Digest
from losswatch.errors import LosswatchError

DEADLINE_SECONDS = 30.0

Result = TypeVar("Result")


class DeliveryError(LosswatchError):
    """A digest did not arrive. The message holds no words of a server or a library, which could repeat a secret."""

    def __init__(self, cause: str, pause: float = 0) -> None:
        super().__init__(cause)
        self.pause = pause  # the seconds for which the server asked to be left alone


class Channel(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def most_listed(self) -> int: ...

    def fitted(self, digest: Digest) -> Digest:
        """`digest`, listing no more than one message holds."""

    def send(self, digest: Digest) -> str | None:
        """Raises DeliveryError if nobody got it. Returns what went wrong if only some did."""


def within_deadline(delivery: Callable[[], Result]) -> Result:
    """A socket's timeout starts anew with each byte and does not cover DNS, so a thread is left behind instead."""
    outcome: Future[Result] = Future()

    def deliver() -> None:
        try:
            outcome.set_result(delivery())
        except Exception as error:
            outcome.set_exception(error)

    Thread(target=deliver, daemon=True).start()
    if not wait([outcome], DEADLINE_SECONDS).done:
        raise DeliveryError(f"the server did not answer in {DEADLINE_SECONDS:g} s")
    return outcome.result()


def secret(variable: str, key: str) -> str:
    """The error names the config's `key`, because `variable` may be the secret itself, typed there by mistake."""
    # A value read from a file often ends in a line break.
    if value := os.environ.get(variable, "").strip("\r\n"):
        return value
    raise DeliveryError(f"the environment variable that {key} names is not set")

"""What a way of delivering a digest provides."""

import os
from typing import Protocol

from losswatch.alerts.digest import Digest
from losswatch.errors import LosswatchError


class DeliveryError(LosswatchError):
    """A digest did not arrive. The message holds no words of a server or a library, which could repeat a secret."""


class Channel(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def most_listed(self) -> int: ...

    def send(self, digest: Digest) -> str | None:
        """Raises DeliveryError if nobody got it. Returns what went wrong if only some did."""


def secret(variable: str) -> str:
    # A value read from a file often ends in a line break.
    if value := os.environ.get(variable, "").strip("\r\n"):
        return value
    raise DeliveryError(f"the environment variable {variable} is not set")

"""A writer's claim: an empty file, made before its first part, that says whose the uncommitted files are."""

import os
import re
import secrets
import socket
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from xxhash import xxh3_64_hexdigest

from losswatch.warehouse.layout import WRITERS

_NAME = re.compile(r"(\d{6,})-([0-9a-f]{8})-([0-9a-f]{16})-(\d{1,9})")


class Claim(NamedTuple):
    version: int  # the one that the writer means to commit
    writer: str
    machine: str
    process: int

    @property
    def name(self) -> str:
        return f"{self.version:06d}-{self.writer}-{self.machine}-{self.process}"

    @property
    def path(self) -> str:
        return f"{WRITERS}/{self.name}"

    @property
    def origin(self) -> tuple[int, str]:
        """What `part_origin` gives for this writer's parts."""
        return self.version, self.writer

    def has_ended(self) -> bool:
        """True only where it is certain, which takes being on the writer's machine."""
        if self.machine == _this_machine():
            try:
                with suppress(PermissionError):
                    os.kill(self.process, 0)
            except ProcessLookupError:
                return True
        return False


def new_claim(version: int) -> Claim:
    return Claim(version, secrets.token_hex(4), _this_machine(), os.getpid())


def parse_claim(name: str) -> Claim | None:
    match = _NAME.fullmatch(name.removeprefix(f"{WRITERS}/"))
    return Claim(int(match[1]), match[2], match[3], int(match[4])) if match else None


@cache
def _this_machine() -> str:
    """The same for two processes only if they share their process ids. Containers can share a host name."""
    facts = [socket.gethostname()]
    with suppress(OSError):
        facts += [Path("/proc/sys/kernel/random/boot_id").read_text(), str(Path("/proc/self/ns/pid").readlink())]
    return xxh3_64_hexdigest(" ".join(facts).encode())

"""Test hosts: network namespaces on a bridge of their own, with no route to anything else."""

import secrets
import shutil
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass

import pytest


@dataclass(frozen=True)
class Host:
    address: str = "127.0.0.1"
    prefix: tuple[str, ...] = ()  # of a command that is to run there


def _ip(command, check=True):
    return subprocess.run(["ip", *command.split()], check=check, capture_output=True).returncode


@contextmanager
def hosts(*names):
    """Each of `names` as a host. Without iproute2 and the right to make namespaces, the test is skipped."""
    switch = f"losswatch-{secrets.token_hex(3)}"
    if not shutil.which("ip") or _ip(f"netns add {switch}", check=False):
        pytest.skip("network namespaces cannot be made here")
    made = {}
    try:
        _ip(f"-n {switch} link add bridge0 up type bridge")
        for number, name in enumerate(names, 1):
            space = f"{switch}-{name}"
            _ip(f"netns add {space}")
            made[name] = Host(f"10.77.0.{number}", ("ip", "netns", "exec", space))
            _ip(f"-n {switch} link add port{number} up master bridge0 type veth peer name eth0 netns {space}")
            _ip(f"-n {space} address add {made[name].address}/24 dev eth0")
            for device in ("lo", "eth0"):
                _ip(f"-n {space} link set {device} up")
        yield made
    finally:
        for space in (*(host.prefix[-1] for host in made.values()), switch):
            _ip(f"netns delete {space}", check=False)

"""Runs losswatch as users do: in this process, or in one of its own where signals, pipes or Java matter."""

import io
import json
import subprocess
import sys
import time
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

import pytest

from losswatch.cli.main import main

BIN = Path(sys.executable).parent
LOSSWATCH = BIN / "losswatch"


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out, parse_constant=pytest.fail)


def call(*arguments):
    """Runs a command in this process."""
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    with redirect_stdout(out), redirect_stderr(err), pytest.raises(SystemExit) as ending:
        main(list(map(str, arguments)))
    return Outcome(ending.value.code, *(stream.buffer.getvalue().decode() for stream in (out, err)))


def start(*arguments, program="losswatch", **options):
    command = [BIN / program, *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options)


def finish(process):
    """The exit status and the printed lines."""
    try:
        output, _ = process.communicate(timeout=300)
    finally:
        process.kill()
    return process.returncode, output.splitlines()


def run(*arguments, **options):
    """Runs a command in a process of its own."""
    return finish(start(*arguments, **options))


def wait_until(condition):
    """A slow condition is asked less often, or it would take the CPU from what it waits for."""
    deadline = time.monotonic() + 120
    while (asked := time.monotonic()) and not condition():
        assert asked < deadline
        time.sleep(0.02 + 3 * (time.monotonic() - asked))

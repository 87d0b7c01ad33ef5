"""Runs the command of the config for a finding: no shell, the finding as JSON on standard input, and a time limit."""

import os
import shutil
import signal
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import takewhile

from losswatch.alerts.digest import Finding
from losswatch.config import Command
from losswatch.display import as_json
from losswatch.report.links import finding_url

NAME = "command"
# The writer's lock is held meanwhile. The findings that are left stay due.
_BUDGET_SECONDS = 240


def why_it_cannot_start(command: Command) -> str | None:
    if shutil.which(command.run[0]):
        return None
    return "The program of alerts.command.run is missing or not executable. Give each argument as an item of its own."


def within_budget(findings: Sequence[Finding]) -> Iterator[Finding]:
    end = time.monotonic() + _BUDGET_SECONDS
    return takewhile(lambda _: time.monotonic() < end, findings)


def run_for(command: Command, finding: Finding, dashboard_url: str | None) -> str | None:
    """Returns what went wrong, without the command's arguments or output, which could hold a secret."""
    line = as_json(finding | {"url": finding_url(dashboard_url, finding)}) + "\n"
    subject = f"alerts.command, run for the {finding['kind']} of {finding['name']},"
    try:
        process = subprocess.Popen(command.run, stdin=subprocess.PIPE, start_new_session=True)
    except OSError as error:
        return f"{subject} could not start: {error.strerror}."
    with process:
        try:
            process.communicate(line.encode(errors="replace"), command.timeout_seconds)
        except subprocess.TimeoutExpired:
            return f"{subject} was stopped after {command.timeout_seconds:g} s."
        finally:
            if process.returncode is None:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
    return f"{subject} ended with status {process.returncode}." if process.returncode else None

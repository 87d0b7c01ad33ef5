"""Runs every example of the pages on SQL, explain and Python."""

import os
import re
import shlex
import subprocess

import pytest

from tests import ROOT
from tests.commands import LOSSWATCH

BLOCKS = [
    pytest.param(language, code, id=f"{page}-{number}")
    for page in ["sql", "explain", "python"]
    for number, (language, code) in enumerate(
        re.findall(r"^```(\w*)\n(.*?)^```", (ROOT / "docs" / f"{page}.md").read_text(), re.MULTILINE | re.DOTALL)
    )
]


@pytest.mark.parametrize(("language", "code"), BLOCKS)
def test_example(cli, language, code):
    if language == "python":
        exec(code, {})
    elif language == "sql":
        assert cli("sql", "--format", "json", "--", code).json()
    elif language == "sh":
        environment = {**os.environ, "PATH": f"{LOSSWATCH.parent}{os.pathsep}{os.environ['PATH']}"}
        done = subprocess.run(["bash", "-eo", "pipefail", "-c", code], env=environment, capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, "")
        assert done.stdout.count("\n") > 1
    else:
        assert language == "console"
        command, *shown = code.splitlines(keepends=True)
        status, out, err = cli(*shlex.split(command)[2:])
        assert (status, err) == (0, "")
        assert re.fullmatch("".join(r"(?:.*\n)*?" if line == "...\n" else re.escape(line) for line in shown), out), out

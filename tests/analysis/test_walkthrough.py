"""Runs the commands of the README and of the walk-through in order, and follows the links of the docs."""

import os
import re
import shlex
import shutil
import subprocess

from tests import ROOT
from tests.commands import LOSSWATCH, call

PAGES = [ROOT / "README.md", ROOT / "examples" / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def run(command):
    """The exit status, and what a terminal would show of stdout and stderr."""
    if command.startswith("losswatch") and "|" not in command:
        status, out, err = call(*shlex.split(command)[1:])
        return status, out or err
    environment = {**os.environ, "PATH": f"{LOSSWATCH.parent}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(["bash", "-o", "pipefail", "-c", command], env=environment, capture_output=True, text=True)
    return done.returncode, done.stdout


def test_each_command_prints_what_the_page_shows(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    text = (ROOT / "README.md").read_text() + (ROOT / "docs" / "walkthrough.md").read_text()
    session = "".join(re.findall(r"^```console\n(.*?)^```", text, re.MULTILINE | re.DOTALL))
    steps = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", session, re.MULTILINE)
    assert len(steps) > 10
    for command, shown in steps:
        status, printed = run(command)
        pattern = ".*".join(re.escape(" ".join(part.split())) for part in shown.split("..."))
        assert status == 0 and re.fullmatch(pattern, " ".join(printed.split())), f"$ {command}\n{printed}"
    assert {"optimizer: adam", "learn-rate: 0.0003"} <= set((tmp_path / "retry.yml").read_text().splitlines())


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere_and_the_readme_names_every_page():
    broken = []
    for page in PAGES:
        prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []
    assert [page.name for page in PAGES[2:] if f"docs/{page.name}" not in PAGES[0].read_text()] == []

"""The package as users get it: built from the checkout, and run from another folder."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from tests import ROOT

PACKAGED = {"jobs/losswatch": "", "sql": "sql", "conf": "conf", "dashboards": "dashboards"}


def test_a_wheel_holds_everything_and_works_anywhere(tmp_path):
    source, target = tmp_path / "source", tmp_path / "site"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build"))
    install = ["pip", "install", "--quiet", "--no-deps", "--no-build-isolation", "--no-index", "--no-compile"]
    subprocess.run([sys.executable, "-m", *install, "--target", target, source], check=True)

    wanted = [
        Path(inside, file.relative_to(source / folder))
        for folder, inside in PACKAGED.items()
        for file in (source / folder).rglob("*.*")
    ]
    assert [file for file in wanted if not (target / "losswatch" / file).exists()] == []

    # -S leaves out the editable install, so only the wheel's files can answer.
    path = os.pathsep.join([str(target), sysconfig.get_path("purelib")])
    scan = [sys.executable, "-S", target / "bin/losswatch", "scan", ROOT / "examples/onmttf-25", "--format", "json"]
    printed = subprocess.run(scan, env=os.environ | {"PYTHONPATH": path}, cwd=target, capture_output=True, check=True)
    assert "loss_shift" in {finding["kind"] for finding in json.loads(printed.stdout)}

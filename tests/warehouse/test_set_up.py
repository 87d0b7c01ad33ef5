"""A machine that is not set up for losswatch gets one line that says how."""

import errno
import fcntl
import os
import re
import shutil
import subprocess
import sys

import pytest

from losswatch.engines import spark_driver
from losswatch.errors import LosswatchError
from tests import ROOT
from tests.warehouse.writers import advance

WITHOUT_POSIX = "import sys; sys.modules.update(fcntl=None, resource=None)\n"


def test_windows_is_pointed_to_wsl():
    def said(program):
        done = subprocess.run([sys.executable, "-c", WITHOUT_POSIX + program, "runs"], capture_output=True, text=True)
        return done.returncode, done.stderr.splitlines()

    status, (line,) = said("from losswatch.cli.main import run; run()")
    assert (status, "inside WSL" in line) == (2, True)
    assert "inside WSL" in said("import losswatch; losswatch.open()")[1][-1]


@pytest.mark.parametrize("code", [errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP])
def test_mount_without_locks_is_named(folder, monkeypatch, code):
    def flock(*arguments):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(fcntl, "flock", flock)
    with pytest.raises(LosswatchError, match="is mounted without file locks"):
        advance(folder)


def test_stale_spark_home_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("SPARK_HOME", str(tmp_path))
    with pytest.raises(LosswatchError, match=r"SPARK_HOME is .*no bin/spark-submit\. Unset it"):
        spark_driver.driver("local[1]", {}).__enter__()
    for name in ("bin/spark-submit", "jars/spark-core_2.12-3.5.1.jar"):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).touch(0o755)
    with pytest.raises(LosswatchError, match=r"holds Spark 3\.5, while PySpark is 4"):
        spark_driver.driver("local[1]", {}).__enter__()


@pytest.mark.parametrize("secrets", [None, "HOOK='a b'"])
def test_crontab_runs_under_dash_with_or_without_secrets(tmp_path, secrets):
    (line,) = re.findall(r"(?m)^(?:[\d*]+ ){5}(.+)$", (ROOT / "conf" / "crontab").read_text())
    line = line.replace("/etc/losswatch", str(tmp_path)).replace("/opt/losswatch/.venv/bin", str(tmp_path))
    (tmp_path / "losswatch").write_text('#!/bin/sh\necho "$1 $HOOK"\n')
    (tmp_path / "losswatch").chmod(0o755)
    if secrets:
        (tmp_path / "secrets").write_text(secrets)
    subprocess.run([shutil.which("dash") or "sh", "-c", line], env={"HOME": str(tmp_path)}, check=True)
    assert (tmp_path / "losswatch.log").read_text() == f"nightly {'a b' if secrets else ''}\n"

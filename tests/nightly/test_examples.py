"""The examples of conf/, with this checkout's paths in place of a server's, and the config's reference."""

import os
import re
import shlex
import shutil
import subprocess
from dataclasses import fields

import pytest

from losswatch.config import Config, load_config
from tests import ROOT
from tests.commands import BIN
from tests.ingested import rows


@pytest.fixture
def example(tmp_path):
    (tmp_path / "logs").mkdir()
    (tmp_path / "nightly.yaml").write_text("sources: logs\nwarehouse: warehouse\nalerts: {webhooks: {url_env: HOOK}}")

    def localised(name):
        text = (ROOT / "conf" / name).read_text()
        return text.replace("/opt/losswatch/.venv/bin", str(BIN)).replace("/etc/losswatch", str(tmp_path))

    return localised


def test_the_nightly_example_sets_a_master_and_its_alerts_can_be_switched_on(tmp_path):
    text = (ROOT / "conf" / "nightly.yaml").read_text()
    (tmp_path / "nightly.yaml").write_text(re.sub(r"(?m)^# (?=alerts:| )", "", text))
    config = load_config(tmp_path / "nightly.yaml")
    assert config.master and config.alerts.webhooks and config.alerts.email


def test_cron_passes_the_secrets_and_prints_only_a_failure(example, hook, tmp_path):
    (tmp_path / "secrets").write_text(f"HOOK='{hook.url}'\n")
    (command,) = re.findall(r"(?m)^(?:[\d*]+ ){5}([^%\n]+)$", example("crontab"))

    def cron():
        environment = {"HOME": str(tmp_path), "PATH": os.defpath}
        return subprocess.run(["/bin/sh", "-c", command], env=environment, capture_output=True, text=True).stdout

    assert cron() == ""
    (tmp_path / "logs").rmdir()
    assert "No such file" in cron() and len(hook.received) == 1


def test_the_systemd_units(example, tmp_path):
    service = example("losswatch.service")
    subprocess.run(shlex.split(re.search(r"ExecStart=(.*)", service)[1]), check=True)
    assert rows(tmp_path / "warehouse", "select status from nights") == [("ok",)]
    analyze = shutil.which("systemd-analyze") or pytest.skip("systemd is not installed")
    (tmp_path / "losswatch.service").write_text(service)
    (tmp_path / "losswatch.timer").write_text(example("losswatch.timer"))
    verdict = subprocess.run([analyze, "verify", *tmp_path.glob("losswatch.*")], capture_output=True, text=True)
    assert verdict.returncode == 0 and "losswatch" not in verdict.stderr


def test_the_reference_has_every_key():
    documented = re.findall(r"(?m)^\| `(\w+)` \|", (ROOT / "docs" / "nightly.md").read_text().partition("## Config")[2])
    assert {field.name for field in fields(Config)} <= set(documented)

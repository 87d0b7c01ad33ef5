"""scan, ingest, detect, runs and findings."""

import csv
import io
import shutil

import pytest

from losswatch.warehouse.schema import tables
from tests.ingested import write_files
from tests.synthetic import Spec, generate


def test_scan_prints_the_rows_of_findings_and_keeps_nothing(cli, examples_home):
    before = sorted(examples_home.rglob("*"))
    scanned = cli("scan", "examples", "--format", "json").json()
    assert scanned == cli("findings", "--format", "json").json()
    assert {column.name for column in tables()["findings"].columns} <= scanned[0].keys()
    assert [path for path in sorted(examples_home.rglob("*")) if "_readers" not in path.parts] == [
        path for path in before if "_readers" not in path.parts
    ]


def test_findings_read_as_sentences_with_a_place(cli):
    printed = cli("findings", "--run", "marian-54", "--kind", "divergence")
    assert printed.out.startswith("critical  marian-54  divergence at step ")
    assert "examples/marian-54/train.log:" in printed.out and "1 finding in 1 run" in printed.err


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["findings", "--fail-on", "critical"], 1),
        (["findings", "--fail-on", "critical", "--limit", "0"], 1),
        (["findings", "--fail-on", "warning", "--run", "marian-11"], 0),
        (["runs", "--run", "caf\udce9"], 0),
        (["findings", "--severity", "dire"], 2),
        (["findings", "--kind", "los_shift"], 2),
        (["findings", "-w", "nowhere"], 3),
        (["detect", "-w", "nowhere"], 3),
        (["scan", "nowhere"], 2),
        (["ingest", "nowhere", "-w", "new"], 2),
        (["scan", "examples/onmttf-25/model.py"], 3),
    ],
)
def test_exit_status(cli, examples_home, arguments, status):
    outcome = cli(*arguments)
    assert outcome.status == status and "Traceback" not in outcome.err
    assert not (examples_home / "nowhere").exists() and not (examples_home / "new").exists()


def test_a_named_log_brings_its_config_and_a_named_file_that_is_no_log_says_why(cli):
    printed = cli("scan", "examples/onmttf-25/model.py", "examples/onmtpy-43/train.log")
    assert printed.status == 0 and "model.py: skipped: it has no line that shows" in printed.err
    assert "Read 1 run from 4 files" in printed.err, "Each comes with the config beside it"


def test_runs_can_be_filtered(cli):
    killed = csv.DictReader(io.StringIO(cli("runs", "--status", "killed", "--format", "csv").out))
    assert [(run["name"], run["last_step"]) for run in killed] == [("marian-94", "1930"), ("rate-0.001-try-1", "27000")]
    assert [run["name"] for run in cli("runs", "--toolkit", "eole", "--format", "json").json()] == ["eole-72"]
    assert cli("findings", "--since", "2199-01-01", "--format", "json").json() == []


def test_a_second_ingest_adds_nothing_and_detect_needs_no_logs(cli, tmp_path):
    write_files(
        tmp_path, {"logs/\x1b[2Jrun.log": generate(Spec(ending="out_of_memory")).text, "off.yaml": "disable: [crash]"}
    )
    warehouse = ("-w", tmp_path / "warehouse")
    assert "Read 1 of 1 file and updated 1 run" in cli("ingest", tmp_path / "logs", *warehouse).err
    assert "Nothing new" in cli("ingest", tmp_path / "logs", *warehouse).err
    printed = cli("findings", *warehouse).out
    assert "crash" in printed and "\x1b" not in printed
    next((tmp_path / "logs").iterdir()).unlink()
    assert "crash" not in cli("detect", *warehouse, "-c", tmp_path / "off.yaml").out
    assert "crash" in cli("detect", *warehouse).out


def test_the_failed_runs_are_listed_with_why(cli):
    failed = {run["name"]: run for run in cli("runs", "--status", "failed", "--format", "json").json()}
    assert {name: (failed[name]["status"], failed[name]["problem"]) for name in ("marian-54", "marian-94")} == {
        "marian-54": ("finished", "divergence"),
        "marian-94": ("killed", "crash"),
    }
    assert not {"marian-11", "onmtpy-34", "rate-0.0007-try-2"} & failed.keys(), "A crash that was overcome is none"
    assert "Training loss is NaN" in cli("runs", "--status", "failed").out
    assert f"{len(failed)} runs failed" in cli("summary").out


def test_a_report_of_the_warehouse_leaves_out_what_is_acknowledged(cli, examples_home, tmp_path):
    warehouse = ("-w", shutil.copytree(examples_home / "warehouse", tmp_path / "warehouse"))
    assert cli("acknowledge", "--run", "eole-72", *warehouse).status == 0
    assert cli("report", tmp_path / "team.html", *warehouse).status == 0
    page = (tmp_path / "team.html").read_text()
    assert "<h2>marian-54" in page and "<h2>eole-72" not in page and "last ingested" in page
    (run,) = cli("runs", "--run", "eole-72", "--format", "json", *warehouse).json()
    assert (run["warnings"], run["problem"]) == (0, "loss_shift")

import re
import shutil

from losswatch.analysis.records import stored_records
from losswatch.report.page import write_report
from tests import ROOT
from tests.commands import call
from tests.fleet.logs import job
from tests.ingested import write_files


def test_the_summary_is_one_screen(team):
    lines = call("summary", "-w", team.warehouse.location).out.splitlines()
    headings = [line for line in lines if line and not line.startswith(" ")]
    assert headings == ["What ran", "What is broken", "Best per task", "What would help most"]
    assert len(lines) <= 26
    assert lines[3] == (
        "  294 GPU-hours spent, 26 wasted (9%): 20 in failed runs, 4 on repeated work, 2 after the best checkpoint."
    )
    assert "  learning_rate 0.0003 beats 0.0001 by 2 over 8 runs, in bleu on grid/dev.src." in lines
    assert "  bleu on pair/dev.src: 38 by good (best of 4, next 37)" in lines
    (told,) = call("summary", "-w", team.warehouse.location, "--format", "json", "--limit", 2).json()
    assert (told["runs"], len(told["leaders"]), len(told["changes"])) == (68, 2, 3)


def test_the_findings_of_one_incident(team):
    (start,) = team.column("select incident_id[:8] from incidents where kind = 'duplicate_jobs'")
    found = call("findings", "-w", team.warehouse.location, "--incident", start, "--format", "json").json()
    assert sorted(finding["kind"] for finding in found) == ["concurrent_writers"] * 2 + ["crash"] * 2
    assert call("findings", "-w", team.warehouse.location, "--incident", "nosuch").status == 2


def test_only_the_scan_of_a_large_tree_opens_with_it(tmp_path):
    write_files(tmp_path, {f"r{day}\x1b[2J/train.log": job(f"r{day}", day, ending="gpu") for day in range(10)})
    large = call("scan", tmp_path).out
    assert large.startswith("What ran\n  10 runs") and "\x1b" not in large
    assert "so these scores do not compare" in large
    (one,) = tmp_path.glob("r1*")
    assert "What ran" not in call("scan", one).out
    assert call("summary", one).out.startswith("What ran\n  1 run (marian")


def test_a_warehouse_of_format_1_is_told_what_to_run(tmp_path):
    warehouse = shutil.copytree(ROOT / "tests" / "warehouse" / "format-1", tmp_path / "warehouse")
    for command in ("summary", "incidents", "leaderboard"):
        status, _, said = call(command, "-w", warehouse)
        assert status == 2 and "Run `losswatch detect`" in said
    call("detect", "-w", warehouse)
    assert "What ran" in call("summary", "-w", warehouse).out


def test_the_report_of_a_large_tree_is_short(team, tmp_path):
    findings = stored_records(team.result.snapshot, "lists/nights_findings")
    write_report(str(tmp_path / "report.html"), team.result, findings, None)
    page = (tmp_path / "report.html").read_text().partition("<body>")[2]
    assert page.index("What ran") < page.index("What has ended") < page.index("<h2>harmful_setting in 4 runs")
    assert page.count("<article") == 7
    assert len(re.sub(r"<[^>]*>", " ", page).split()) < 1200

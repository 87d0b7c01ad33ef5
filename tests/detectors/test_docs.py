"""Keeps the table of kinds in docs/findings.md current. To rewrite it: python -m tests.detectors.test_docs."""

import re

from losswatch.config import default_thresholds
from losswatch.sqlfiles import shipped
from tests import ROOT

PAGE = ROOT / "docs" / "findings.md"
KINDS = re.compile(r"^\| Kind \|.*\n(\|.*\n)+", re.MULTILINE)


def current_page():
    lines = ["| Kind | Finds | Severity |", "|---|---|---|"]
    for kind, detector in sorted((shipped("detect/detectors") | shipped("fleet/detectors")).items()):
        header = [line for line in detector.header if not line.startswith("needs:")]
        finds, severity = " ".join(header).split(" severity: ")
        lines.append(f"| `{kind}` | {finds} | {severity} |")
    return KINDS.sub(lambda _: "\n".join(lines) + "\n", PAGE.read_text())


def test_the_kinds_are_current():
    page = PAGE.read_text()
    assert KINDS.search(page)
    assert page == current_page(), "Run: python -m tests.detectors.test_docs"


def test_the_thresholds_are_those_that_the_sql_reads():
    sql = "".join(file.text for folder in ("detect", "fleet", "macros") for file in shipped(folder).values())
    read = set(re.findall(r"getvariable\('(\w+\.\w+)'\)", sql))
    assert read <= default_thresholds().keys()
    assert {name for name in default_thresholds().keys() - read if not name.startswith("config.")} == set()


if __name__ == "__main__":
    PAGE.write_text(current_page())

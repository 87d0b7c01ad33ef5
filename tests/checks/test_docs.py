"""Keeps the table of rules in docs/configs.md current. To rewrite it: python -m tests.checks.test_docs."""

import re

from losswatch.checking.problems import RULES
from losswatch.config import default_thresholds
from losswatch.pipeline.checks import rule_toolkits, rules
from losswatch.sqlfiles import shipped
from tests import ROOT

PAGE = ROOT / "docs" / "configs.md"
TABLE = re.compile(r"^\| Rule \|.*\n(\|.*\n)+", re.MULTILINE)
THRESHOLD = re.compile(r"getvariable\('config\.(\w+)'\)")


def current_page():
    lines = ["| Rule | Toolkits | Finds | Thresholds |", "|---|---|---|---|"]
    for name, rule in rules().items():
        finds = " ".join(line for line in rule.header if not line.startswith("toolkits:"))
        thresholds = ", ".join(f"`{name}`" for name in dict.fromkeys(THRESHOLD.findall(rule.text)))
        lines.append(f"| `{name}` | {', '.join(rule_toolkits(rule)) or 'all'} | {finds} | {thresholds} |")
    lines += [f"| `{name}` | all | {finds} |  |" for name, finds in RULES.items()]
    lines[2:] = sorted(lines[2:])
    return TABLE.sub(lambda _: "\n".join(lines) + "\n", PAGE.read_text())


def test_the_table_of_rules_is_current():
    assert TABLE.search(PAGE.read_text())
    assert PAGE.read_text() == current_page(), "Run: python -m tests.checks.test_docs"


def test_the_thresholds_are_those_that_the_sql_reads():
    files = [*rules().values(), shipped("detect/configs")["checked_attempts"]]
    read = {f"config.{name}" for file in files for name in THRESHOLD.findall(file.text)}
    assert read == {name for name in default_thresholds() if name.startswith("config.")}


if __name__ == "__main__":
    PAGE.write_text(current_page())

"""Runs the config rules of sql/checks/."""

from collections.abc import Collection

from losswatch.analysis.models import Models
from losswatch.sqlfiles import SqlFile, shipped

# A header line that limits a rule to some toolkits. Planning a rule costs more than running it on a few attempts.
_TOOLKITS = "toolkits:"

_RULE = "select run_id, attempt, '{name}' as rule, severity, key, summary, advice from (\n{text}\n)"
_NO_RULE = "select run_id, attempt, '' as rule, '' as severity, '' as key, '' as summary, '' as advice from settings where false"
_PROBLEMS = """
select run_id, attempt, rule, severity, key, value, summary, advice, path, line
from (\n{rules}\n)
left join config using (run_id, attempt, key)
"""


def rule_toolkits(rule: SqlFile) -> list[str]:
    """The toolkits that a rule is limited to. Empty if it applies to all."""
    return [name for line in rule.header if line.startswith(_TOOLKITS) for name in line.replace(",", " ").split()[1:]]


def build_config_problems(models: Models, disabled: Collection[str] = ()) -> None:
    """Creates `config_problems` from `config`, `settings` and `attempt_starts`. `disabled` names rules, or `config`.

    `path` and `line` are NULL where the option at fault is a default or is missing.
    """
    models.build("settings")
    present = {toolkit for (toolkit,) in models.connection.execute("select distinct toolkit from settings").fetchall()}
    selects = [
        _RULE.format(name=name, text=rule.text)
        for name, rule in shipped("checks").items()
        if not {name, "config"}.intersection(disabled) and present.intersection(rule_toolkits(rule) or present)
    ]
    text = _PROBLEMS.format(rules="\nunion all\n".join(selects or [_NO_RULE]))
    models.create(SqlFile("config_problems", text, "sql/checks"))

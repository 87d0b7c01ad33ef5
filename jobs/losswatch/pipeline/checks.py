"""Runs the config rules of sql/detect/checks/ and of the toolkits' folders."""

from collections.abc import Collection

from losswatch.pipeline.stage import Models
from losswatch.sqlfiles import SqlFile, by_name, shipped
from losswatch.toolkits import registry

# A header line that limits a rule to some toolkits. Planning a rule costs more than running it on a few attempts.
_TOOLKITS = "toolkits:"

_RULE = "select run_id, attempt, '{name}' as rule, severity, key, summary, advice from (\n{text}\n)"
_NO_ROWS = "select run_id, attempt, '' as severity, '' as key, '' as summary, '' as advice from settings limit 0"


def rules() -> dict[str, SqlFile]:
    """Every config rule by name: the shared ones, and those in the toolkits' folders."""
    return dict(sorted(by_name([*shipped("detect/checks").values(), *registry.rules()]).items()))


def rule_toolkits(rule: SqlFile) -> list[str]:
    """The toolkits that a rule is limited to. Empty if it applies to all."""
    return [name for line in rule.header if line.startswith(_TOOLKITS) for name in line.replace(",", " ").split()[1:]]


def build_config_problems(models: Models, disabled: Collection[str] = ()) -> None:
    """Creates `config_problems` from `config`, `settings` and `attempt_starts`. `disabled` names rules, or `config`."""
    models.build("settings")
    present = {toolkit for (toolkit,) in models.connection.execute("select distinct toolkit from settings").fetchall()}
    due = {
        name: rule.text
        for name, rule in rules().items()
        if not {name, "config"}.intersection(disabled) and present.intersection(rule_toolkits(rule) or present)
    }
    selects = [_RULE.format(name=name, text=text) for name, text in (due or {"": _NO_ROWS}).items()]
    models.create(SqlFile("broken_rules", "\nunion all\n".join(selects), "sql/checks"))
    models.build("config_problems")

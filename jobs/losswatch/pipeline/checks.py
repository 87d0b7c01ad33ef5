"""Runs the config rules: those in SQL, from sql/detect/checks/ and the toolkits' folders, and those in Python."""

import json
import re
from collections.abc import Collection, Iterator
from functools import cache, lru_cache
from importlib.resources import files
from operator import itemgetter

import yaml
from xxhash import xxh3_64_hexdigest

from losswatch.checking.catalogue import FILE
from losswatch.checking.config import Config, Remark
from losswatch.checking.judge import completed, problems_of, stands_beside
from losswatch.checking.problems import Edit, Problem, put, remove
from losswatch.pipeline.stage import Models
from losswatch.sqlfiles import SqlFile, by_name, shipped
from losswatch.toolkits import registry

FOLDERS = ("catalogue", "checks")
"""The parts of a toolkit's folder that only the config rules use."""


_RULE = "select '{name}' as rule, * from (\n{text}\n)"
# The list of a rule's last select, which is not indented.
_WORDING = re.compile(r"^select\n.*?^from ", re.MULTILINE | re.DOTALL)
_NO_ROWS = """select run_id, attempt, '' as rule, '' as severity, '' as key, '' as summary, '' as advice, '' as edits
from settings where false"""


@cache
def rules() -> dict[str, SqlFile]:
    """Every SQL rule by name: the shared ones, and those in the toolkits' folders."""
    return dict(sorted(by_name([*shipped("detect/checks").values(), *registry.rules()]).items()))


def rule_toolkits(rule: SqlFile) -> list[str]:
    """The toolkits that a rule's header limits it to, which spares planning it for others. Empty for all."""
    return rule.directive("toolkits").replace(",", " ").split()


def python_rules_digest() -> str:
    """When it changes, so may the problems that the rules in Python find."""
    parts = [files("losswatch.checking"), *(one / name for one in registry.folders().values() for name in FOLDERS)]
    found = (file for part in parts if part.is_dir() for file in sorted(part.iterdir(), key=lambda file: file.name))
    return xxh3_64_hexdigest(b"".join(file.read_bytes() for file in found if file.name.endswith((".py", ".tsv"))))


def build_config_problems(models: Models, disabled: Collection[str] = ()) -> None:
    """Creates `config_problems` from `config`, `settings` and `attempt_starts`. `disabled` names rules, or `config`."""
    found = () if "config" in disabled else _problems(models, disabled)
    rows = [
        {"run_id": run_id, "attempt": attempt, "severity": problem.severity, "fatal": problem.fatal}
        | problem._asdict()
        | {"advice": problem.advice_in_words(), "edits": [edit._asdict() for edit in problem.edits]}
        for (run_id, attempt), problem in found
        if problem.rule not in disabled
    ]
    models.assign(problems=json.dumps(rows))
    models.build("config_problems")


def _problems(models: Models, disabled: Collection[str]) -> Iterator[tuple[tuple[str, int], Problem]]:
    configs = dict(_configs(models))
    judged: dict[int, list[Problem]] = {}
    for attempt, config in configs.items():
        if id(config) not in judged:
            judged[id(config)] = [completed(problem, config) for problem in problems_of(config)]
        yield from ((attempt, problem) for problem in judged[id(config)])
    for run_id, number, rule, outcome, key, summary, advice, edits in _broken_rules(models, disabled):
        problem = Problem(rule, outcome, key, summary, _edits(edits), advice)
        if not (known := configs.get((run_id, number))):
            yield (run_id, number), problem
        elif stands_beside(problem, judged[id(known)], known):
            yield (run_id, number), completed(problem, known)


def _configs(models: Models) -> Iterator[tuple[tuple[str, int], Config]]:
    """The config of each attempt whose toolkit has a catalogue. Attempts with equal configs share one object."""
    models.build("whole_configs")
    catalogued = registry.having(FILE)
    rows = models.connection.execute("from whole_configs").fetchall()
    options = {
        checksum: (_sorted(keys, values), _sorted(default_keys, default_values))
        for _, _, checksum, *_, keys, values, default_keys, default_values in rows
        if keys or default_keys
    }
    distinct: dict[tuple[object, ...], Config] = {}
    for run_id, attempt, checksum, toolkit, remarks, *facts, _, _, _, _ in rows:
        if toolkit in catalogued and checksum in options:
            if (key := (checksum, toolkit, remarks, *facts)) not in distinct:
                written = tuple(Remark(*remark.values()) for remark in json.loads(remarks)) if remarks else ()
                distinct[key] = Config(toolkit, *options[checksum], written, *facts)
            yield (run_id, attempt), distinct[key]


def _sorted(keys: list[str] | None, values: list[str | None] | None) -> dict[str, str | None]:
    return dict(sorted(zip(keys or (), values or (), strict=True), key=itemgetter(0)))


def _broken_rules(models: Models, disabled: Collection[str]) -> list[tuple]:
    """Most of a rule is its wording, which is planned only once the rest of the rule has found something."""
    present = {toolkit for (toolkit,) in models.connection.execute("select distinct toolkit from settings").fetchall()}
    texts = {
        name: rule.text
        for name, rule in rules().items()
        if name not in disabled and present.intersection(rule_toolkits(rule) or present)
    }
    models.build(*{name for rule in texts for name in rules()[rule].inputs})
    tests = [f"select '{name}' from (\n{_WORDING.sub('select 1 from ', text)}\n)" for name, text in texts.items()]
    broken = {name for (name,) in _rows(models, tests, "union all")}
    worded = [_RULE.format(name=name, text=text) for name, text in texts.items() if name in broken]
    return _rows(models, [_NO_ROWS, *worded], "union all by name") if worded else []


def _rows(models: Models, selects: list[str], union: str) -> list[tuple]:
    return models.connection.execute(models.inlined(f"\n{union}\n".join(selects))).fetchall() if selects else []


@lru_cache(maxsize=4096)
def _edits(text: str | None) -> tuple[Edit, ...]:
    """An SQL rule gives its edits as `key: value, key: value`, in which null removes an option."""
    values = yaml.load(f"{{{text or ''}}}", yaml.CBaseLoader)
    return tuple(remove(key) if value == "null" else put(key, value) for key, value in values.items())

"""Each config rule against its file in cases/: a recipe, the options that differ, and the problem or null."""

from pathlib import Path
from random import Random

import pytest
import yaml

from losswatch.pipeline.checks import build_config_problems, rule_toolkits, rules
from tests.checks.attempts import RECIPES, Attempt, models_over, rows

CASES = {
    f"{file.stem}: {name}": case | {"rule": file.stem}
    for file in sorted(Path(__file__).with_name("cases").iterdir())
    for name, case in yaml.safe_load(file.read_text()).items()
}


def attempts_of(case):
    toolkit = case["recipe"]
    edited = Attempt(toolkit, RECIPES[toolkit] | case["given"], "file", case.get("version"), case.get("resumed_from"))
    return [Attempt(toolkit, RECIPES[toolkit]), edited] if case.get("after_recipe") else [edited]


def problems_of(runs, disabled=(), thresholds=None):
    models = models_over(runs, thresholds)
    build_config_problems(models, disabled)
    return rows(models, "config_problems")


@pytest.fixture(scope="module")
def problems():
    return problems_of({name: attempts_of(case) for name, case in CASES.items()})


@pytest.mark.parametrize("name", CASES)
def test_case(problems, name):
    expect = CASES[name]["expect"]
    found = [row for row in problems if row["run_id"] == name and row["rule"] == CASES[name]["rule"]]
    assert [(row["severity"], row["key"]) for row in found] == ([(expect["severity"], expect["key"])] if expect else [])
    for row in found:
        assert expect["says"] in row["summary"] + row["advice"]


@pytest.mark.parametrize("rule", rules())
def test_a_rule_has_a_firing_case_and_a_near_miss(rule):
    cases = [case for case in CASES.values() if case["rule"] == rule]
    assert {case["expect"] is None for case in cases} == {True, False}
    assert {case["recipe"] for case in cases} <= set(rule_toolkits(rules()[rule]) or RECIPES)


@pytest.mark.parametrize("rule", rules().values(), ids=lambda rule: rule.name)
def test_a_rule_finds_nothing_in_no_attempts(rule, empty):
    empty.create(rule)
    assert rows(empty, rule.name) == []


@pytest.fixture(scope="module")
def empty():
    return models_over({})


def test_no_attempts_give_an_empty_table():
    assert problems_of({}) == []


def test_the_recipes_raise_nothing():
    presets = {
        task: [Attempt("marian", {"task": task, "train-sets": "a", "valid-sets": "b", "devices": [0, 1, 2, 3]})]
        for task in ("transformer-base", "transformer-big")
    }
    assert problems_of({name: [Attempt(name, options)] for name, options in RECIPES.items()} | presets) == []


def test_a_log_with_no_config_raises_nothing():
    toolkits = [*RECIPES, "opennmt-lua"]
    assert problems_of({name: [Attempt(name, {"reported.devices": 1})] for name in toolkits}) == []


def test_a_problem_names_its_line_unless_it_is_a_default(problems):
    places = {
        row["run_id"]: (row["value"], row["path"], row["line"]) for row in problems if row["rule"] in row["run_id"]
    }
    assert places["transformer_with_sgd: OpenNMT-tf's spelling"] == ("SGD", "file", 7)
    assert places["warmup_longer_than_run: auto_config's warm-up"] == ("8000", None, None)


def test_advice_uses_the_name_that_the_config_does():
    options = {"params.decay_type": "noam_decay", "params.decay_steps": 8000, "train.train_steps": 100}
    (problem,) = problems_of({"old": [Attempt("opennmt-tf", options)]})
    assert problem["advice"] == "Raise train.train_steps well above 8000, or set params.decay_steps: 10."


@pytest.mark.parametrize(
    ("change", "left"),
    [
        ({}, ["no_validation", "small_effective_batch"]),
        ({"disabled": ["no_validation"]}, ["small_effective_batch"]),
        ({"disabled": ["config"]}, []),
        ({"thresholds": {"config.min_update_tokens": 100}}, ["no_validation"]),
    ],
)
def test_rules_can_be_tuned_and_turned_off(change, left):
    case = {"recipe": "marian", "given": {"valid-sets": None, "mini-batch-fit": False, "mini-batch": 16}}
    assert sorted(row["rule"] for row in problems_of({"run": attempts_of(case)}, **change)) == left


KEYS = sorted({(case["recipe"], key) for case in CASES.values() for key in RECIPES[case["recipe"]] | case["given"]})
ODD_NUMBERS = [0, -1, -5, 1, 0.5, 2**31, 2**63 - 1, 10**30, 1e-300, "nan", "inf"]
ODD_VALUES = [*ODD_NUMBERS, "{}", "[", None, True, [0, "x"], [None, 1]]


def test_odd_values_break_no_rule_and_leave_no_sentence_out():
    random, runs = Random(0), {}
    for number in range(1500):
        case = random.choice(list(CASES.values()))
        keys = random.sample([key for toolkit, key in KEYS if toolkit == case["recipe"]], 3)
        odd = {key: random.choice(ODD_VALUES) for key in keys}
        runs[str(number)] = attempts_of(case | {"given": case["given"] | odd})
    models = models_over(runs)
    build_config_problems(models)
    report = rows(models, "check_report")
    assert [row for row in report if not row["summary"] or (row["severity"] and not row["advice"])] == []

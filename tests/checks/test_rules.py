"""Each config rule against its file in cases/, and each remedy against the rules."""

from random import Random

import pytest

from losswatch.checking.problems import RULES
from losswatch.pipeline.checks import build_config_problems, rule_toolkits, rules
from tests.checks.attempts import CASES, RECIPES, Attempt, attempts_of, models_over, remedied, rows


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


def test_each_remedy_silences_its_rule_and_raises_no_other(problems):
    with_edits = {f"{row['run_id']}, remedy of {row['rule']} {row['key']}": row for row in problems if row["edits"]}
    runs = {name: remedied(attempts_of(CASES[row["run_id"]]), row["edits"]) for name, row in with_edits.items()}
    before = {(row["run_id"], row["rule"]) for row in problems}
    left = [
        (row["run_id"], row["summary"])
        for row in problems_of(runs)
        for mended in [with_edits[row["run_id"]]]
        if row["attempt"] == mended["attempt"]
        and (
            (row["rule"], row["key"]) == (mended["rule"], mended["key"])
            or ((mended["run_id"], row["rule"]) not in before and row["severity"] != "info")
        )
    ]
    assert not left, "\n".join(map(str, left))
    without_remedy = {*rules(), *RULES} - {row["rule"] for row in with_edits.values()}
    # A vocabulary has to be built again, and test_fix.py has the slips that only a file's text can show.
    assert without_remedy == {"degenerate_vocabulary", "unaligned_vocabulary", *OF_LAYOUT, *OF_LOGS}


def test_what_the_trainer_cannot_get_past_is_fatal(problems):
    fatal = {row["run_id"] for row in problems if row["fatal"]}
    assert {"invalid_value: a delay of 0", "mismatched_gpus: a world with no ranks", "unknown_option: refused"} <= fatal
    assert not fatal & {"unknown_option: ignored", "learning_rate_too_high: Noam is advised with its width"}
    assert {row["severity"] for row in problems if row["fatal"]} == {"critical"}


OF_LAYOUT = {"repeated_option", "split_document"}
# Its remedy is an edit to a checkpoint, and not to a config.
OF_LOGS = {"batch_size_not_applied"}


@pytest.mark.parametrize("rule", [*rules(), *sorted(RULES.keys() - OF_LAYOUT)])
def test_a_rule_has_a_firing_case_and_a_near_miss(rule):
    cases = [case for case in CASES.values() if case["rule"] == rule]
    assert {case["expect"] is None for case in cases} == {True, False}
    assert {case["recipe"] for case in cases} <= set((rule in rules() and rule_toolkits(rules()[rule])) or RECIPES)


@pytest.mark.parametrize("rule", rules().values(), ids=lambda rule: rule.name)
def test_a_rule_finds_nothing_in_no_attempts(rule, empty):
    empty.build(*rule.inputs)
    assert empty.connection.execute(rule.text).fetchall() == []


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
    assert places["transformer_with_sgd: OpenNMT-tf's spelling"] == ("SGD", "file", 12)
    assert places["warmup_longer_than_run: auto_config's warm-up"] == ("8000", None, None)


def test_advice_uses_the_name_that_the_config_does():
    options = {"params.decay_type": "noam_decay", "params.decay_steps": 8000, "train.train_steps": 100}
    problems = problems_of({"old": [Attempt("opennmt-tf", options)]})
    (problem,) = [row for row in problems if row["severity"] != "info"]
    assert problem["advice"] == "Set params.decay_steps: 10, or raise train.train_steps well above 8000."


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
    case = {"recipe": "marian", "given": {"valid-sets": [], "mini-batch-fit": False, "mini-batch": 16}}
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


def test_a_dump_is_not_held_to_the_known_names_and_no_default_is_to_be_removed():
    options = RECIPES["marian"] | {"mini-batch-fit": False, "mini-batch": 16, "mini-batch-words": 0}
    (problem,) = problems_of({"run": [Attempt("marian", options | {"cost-type": "ce-mean-word"}, "log", "1.12.0")]})
    assert problem["advice"].startswith("Set mini-batch-fit: true and mini-batch: 1000,")

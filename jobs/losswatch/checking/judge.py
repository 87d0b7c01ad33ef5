"""Runs the rules that are written in Python on one config, and completes the remedies of any rule."""

from losswatch.checking.config import Config
from losswatch.checking.keys import key_problems
from losswatch.checking.layout import layout_problems
from losswatch.checking.problems import Problem
from losswatch.checking.values import value_problems


def problems_of(config: Config) -> list[Problem]:
    misread = [*layout_problems(config), *key_problems(config), *value_problems(config)]
    # The other rules see the config as it was meant, so that a misspelt option is not also reported as missing.
    edits = [edit for problem in misread if problem.severity != "info" for edit in problem.edits]
    meant = config.edited(edits) if edits else config
    if edits:
        misread = [_with_consequence(problem, config) for problem in misread]
    return [problem for problem in [*misread, *meant.trainers_problems] if _may_stand(problem, config)]


def _with_consequence(problem: Problem, config: Config) -> Problem:
    """A key that the trainer ignores is fatal after all if the option that it stands for is required."""
    targets = {edit.value for edit in problem.edits if edit.action == "move"}
    for other in config.trainers_problems if targets and problem.outcome == "warning" else ():
        if other.rule == "missing_option" and other.fatal and other.key in targets and _may_stand(other, config):
            # A release that is only inferred from the keys is not enough to call a config fatal.
            inferred = problem.rule == "outdated_option" and not config.stated_release
            outcome = problem.outcome if inferred else other.outcome
            return problem._replace(outcome=outcome, summary=f"{problem.summary} {other.summary}")
    return problem


def stands_beside(problem: Problem, others: list[Problem], config: Config) -> bool:
    """Whether an SQL rule's problem is one of its own. Those rules know nothing of forks or of misread keys."""
    if config.fork and (problem.fatal or problem.key not in config.given):
        return False
    moves = (edit for other in others if other.severity != "info" for edit in other.edits if edit.action == "move")
    return all(edit.value != problem.key for edit in moves) and _may_stand(problem, config)


def _may_stand(problem: Problem, config: Config) -> bool:
    """A start that got past a fatal problem did not have it: its command line or a fork took care of it."""
    if problem.outcome == "refused":
        return not (config.launched or config.trained or (config.dumped and not config.trainer.dump_repeats_file))
    return not (problem.outcome == "fails" and config.trained)


def completed(problem: Problem, config: Config) -> Problem:
    """Adds to a remedy that sets options whatever else the trainer needs once they are set."""
    if not any(edit.action == "set" for edit in problem.edits):
        return problem
    by_key = {edit.key: edit for edit in problem.edits}
    for companion in config.trainer.companions(config, problem.edits):
        by_key.setdefault(companion.key, companion)
    before = {(one.rule, one.key) for one in config.trainers_problems}
    after = config.edited(by_key.values())
    raised = [one for one in after.trainers_problems if (one.rule, one.key) not in before]
    needed = list((by_key | {edit.key: edit for one in raised for edit in one.edits}).values())
    # A value that the config already has is never advised, nor the removal of a default.
    after = config.edited(needed) if raised else after
    changing = [
        edit
        for edit in needed
        if (edit.action != "set" or after.given.get(edit.key) != config.given.get(edit.key))
        and (edit.action != "remove" or config.changed(edit.key))
    ]
    return problem._replace(edits=tuple(changing or needed))

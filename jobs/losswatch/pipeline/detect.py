"""Runs the shipped detectors and the user's own, in the detect stage and in the fleet stage."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import duckdb

from losswatch.analysis.records import shipped_sql
from losswatch.config import Baseline, Config, default_thresholds
from losswatch.labels import Capture
from losswatch.pipeline import branches
from losswatch.pipeline.checks import build_config_problems
from losswatch.pipeline.own_detectors import OwnDetector, mistake, read_own_detectors
from losswatch.pipeline.session import Statement
from losswatch.pipeline.stage import Models
from losswatch.sqlfiles import SqlFile, shipped
from losswatch.warehouse.connect import constant


@dataclass(frozen=True)
class Rules:
    """All of a config that detection depends on. It travels with each task, so executors need none of its files."""

    thresholds: Mapping[str, float] = field(default_factory=default_thresholds)
    disable: tuple[str, ...] = ()
    own: tuple[OwnDetector, ...] = ()
    labels: tuple[Capture, ...] = ()
    baselines: tuple[Baseline, ...] = ()

    @classmethod
    def of(cls, config: Config) -> "Rules":
        own = read_own_detectors(config.detectors, config.disable)
        return cls(config.thresholds, config.disable, own, config.labels, config.baselines)

    def shipped_in(self, folder: str) -> list[SqlFile]:
        """The shipped detectors that are neither turned off nor replaced by the user's."""
        unwanted = {*self.disable, *(detector.file.name for detector in self.own)}
        return [detector for kind, detector in shipped(folder).items() if kind not in unwanted]

    def own_that(self, *, compare_runs: bool) -> list[OwnDetector]:
        return [detector for detector in self.own if detector.compares_runs == compare_runs]


def build_findings(models: Models, rules: Rules) -> None:
    """Creates the detect stage's outputs from the public tables of some whole runs."""
    _prepare(models, rules)
    build_config_problems(models, rules.disable)
    detectors = rules.shipped_in("detect/detectors")
    run_detectors(models, rules, detectors, rules.own_that(compare_runs=False))
    if branches.has_branches(models):
        _compare_with_parents(models, rules, [detector for detector in detectors if detector.name == "loss_shift"])
    models.build(*models.stage.outputs)


def _compare_with_parents(models: Models, rules: Rules, detectors: Sequence[SqlFile]) -> None:
    """Adds to `changes` and `found` what differs across each branch point."""
    models.build("changes")
    copies = [detector for detector in rules.own if detector.file.name == "loss_shift" and detector.needs]
    with models.stage.open(models.connection) as spliced:
        spliced.load(**branches.spliced_inputs(models))
        _prepare(spliced, rules)
        run_detectors(spliced, rules, detectors, copies)
        models.connection.execute(branches.SHIFTS.format(found=spliced.given("found")))
        models.connection.execute(branches.CHANGES.format(changes=spliced.output("changes")))


def _prepare(models: Models, rules: Rules) -> None:
    """`columns:` lines give run_id the type `run_key`, so that a join to an empty model casts no long table to text."""
    models.connection.execute("create type run_key as enum (select run_id from runs order by all)")
    give_thresholds(models, rules)


def give_thresholds(models: Models, rules: Rules) -> None:
    """Setting them all as variables would cost as much as several models, so only those that macros read are set."""
    macros = "".join(file.text for file in shipped("macros").values())
    models.inline(**rules.thresholds)
    models.assign(**{name: value for name, value in rules.thresholds.items() if f"'{name}'" in macros})


def run_detectors(models: Models, rules: Rules, detectors: Sequence[SqlFile], own: Sequence[OwnDetector]) -> None:
    """Adds what they find to the table `found`."""
    inserts = [
        Statement(_insert(file.name, file.text), ["found", *file.inputs], file.directive("needs")) for file in detectors
    ]
    models.build("found", then=inserts)
    if own:
        models.assign(**rules.thresholds)
    for users in own:
        _run_own(models, users)


def _insert(kind: str, select: str) -> str:
    return f"insert into found by name select {constant(kind)} as kind, * from (\n{select}\n)"


def _run_own(models: Models, detector: OwnDetector) -> None:
    """Runs a user's detector, and turns any mistake in it into a message."""
    connection, file = models.connection, detector.file
    gate = Statement("", needs=detector.needs)
    models.build("runs", *detector.inputs, *gate.probed)
    try:
        if gate.needs and not models.has_work(gate):
            return
        connection.execute(f"create or replace view own_detector as\n{file.text}")
        if "kind" in map(str.lower, connection.sql("from own_detector").columns):
            raise mistake(file, "it selects a column `kind`, but the file's name is the kind")
        connection.execute(_insert(file.name, "from own_detector"))
    except duckdb.Error as error:
        raise mistake(file, str(error)) from error
    for (fault,) in connection.execute(shipped_sql("lists/detector_fault", kind=file.name)).fetchall():
        raise mistake(file, fault)

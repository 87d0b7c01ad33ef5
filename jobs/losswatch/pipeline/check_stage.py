"""Runs the config rules on configs that have not started, as `losswatch check` was asked to."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from duckdb import DuckDBPyConnection

from losswatch.analysis.records import Record, records
from losswatch.pipeline.checks import build_config_problems, rules
from losswatch.pipeline.proposals import Proposal, read_proposal, supply_proposals
from losswatch.pipeline.stage import Models
from losswatch.pipeline.stages import CHECK
from losswatch.read.config_format import Values
from losswatch.warehouse.connect import define_macros, new_connection


@dataclass(frozen=True)
class Checker:
    thresholds: Mapping[str, float]
    disabled: Collection[str] = ()
    toolkit: str | None = None
    version: str | None = None
    # What the trainer gets from its command line.
    overrides: Sequence[tuple[str, str | None]] = ()
    flags: Values = field(default_factory=dict)
    devices: int | None = None

    def proposal(self, contents: Mapping[Path, bytes]) -> tuple[Proposal, str | None]:
        """A proposal from the parts of one config, and what had to be assumed about its command line."""
        proposal = read_proposal(contents, self.toolkit)
        proposal.version = self.version
        for key, value in self.overrides:
            proposal.override(key, value)
        assumed = proposal.add_flags(self.flags)
        if self.devices:
            proposal.override("reported.devices", str(self.devices))
        return proposal, assumed

    def report(self, proposals: Sequence[Proposal]) -> tuple[DuckDBPyConnection, list[Record]]:
        """The rows of `check_report`, and a connection that has them."""
        connection = new_connection()
        stage = replace(CHECK, toolkits=frozenset(proposal.toolkit for proposal in proposals))
        wanted = [*CHECK.outputs, "whole_configs", *(name for rule in rules().values() for name in rule.inputs)]
        define_macros(connection, " ".join(file.text for file in (*stage.needed(wanted), *rules().values())))
        models = Models(stage, connection)
        models.inline(**self.thresholds)
        supply_proposals(models, proposals)
        build_config_problems(models, self.disabled)
        models.build("check_report")
        return connection, records(connection, "from check_report")

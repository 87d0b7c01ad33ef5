"""The two global stages, which run on the driver at every commit: one compares runs, and one finishes `findings`."""

from collections.abc import Mapping

from losswatch.pipeline.detect import Rules, run_detectors
from losswatch.pipeline.stages import FLEET, TRIAGE
from losswatch.pipeline.tables import Tables
from losswatch.warehouse import schema

# Tables with many rows for each run. They are opened only for a user's detector.
_LONG = ("steps", "validations", "events", "config")
_NO_RUN_PROFILES = """select '' as run_id, 0 as attempt, 0 as best_attempt, true as higher_is_better, '' as basis,
    0.0 as best_bleu, '' as validation_key, '' as validation_name, '' as loss_key limit 0"""


def update_fleet(tables: Tables, rules: Rules, variables: Mapping[str, object]) -> None:
    """Writes the public tables that are not sharded."""
    own, run_findings = rules.own_that(compare_runs=True), tables.select("detect_findings", like="findings")
    with FLEET.open(tables.database, variables) as fleet, TRIAGE.open(tables.database, variables) as triage:
        fleet.give(
            modelled_runs=tables.select("model_runs", like="runs"),
            run_index=tables.select("index_runs"),
            run_findings=run_findings,
            run_profiles=tables.select("detect_run_profiles") or _NO_RUN_PROFILES,
            **{
                name: declared.empty if name in _LONG and not own else tables.select(name)
                for name, declared in schema.tables().items()
                if name in FLEET.inputs
            },
        )
        fleet.assign(
            label_names=[capture.label for capture in rules.labels],
            label_patterns=[capture.regex for capture in rules.labels],
        )
        all_findings = run_findings
        if own:
            fleet.assign(**rules.thresholds)
            run_detectors(fleet, [], own)
            all_findings += f" union all by name {fleet.output('findings')}"
        triage.give(
            runs=fleet.output("runs"),
            attempts=fleet.given("attempts"),
            all_findings=all_findings,
            earlier_findings=tables.select("findings"),
            earlier_runs=tables.select("runs"),
            earlier_sightings=tables.select("sightings"),
        )
        outputs = {name: fleet.output(name) for name in ("runs", "labels")}
        outputs |= {name: triage.output(name) for name in TRIAGE.outputs}
        for name, select in outputs.items():
            tables.replace(name, select)

"""The two global stages, which run on the driver at every commit: one compares runs, and one groups the findings."""

from collections.abc import Mapping, Sequence

from losswatch.config import Baseline, default_thresholds
from losswatch.labels import Capture
from losswatch.pipeline.detect import Rules, give_thresholds, run_detectors
from losswatch.pipeline.forecasts import UnfinishedRuns
from losswatch.pipeline.schedule import Trouble
from losswatch.pipeline.shards import among
from losswatch.pipeline.stage import Models
from losswatch.pipeline.stages import FLEET, TRIAGE
from losswatch.pipeline.tables import Tables
from losswatch.warehouse import schema
from losswatch.warehouse.connect import padded_select

DETECTORS = "fleet/detectors"
_STATE = "fleet_rules"
# Tables with many rows for each run. They are opened only for a user's detector.
_LONG = ("steps", "validations", "events", "config")
_NO_RUN_PROFILES = """select '' as run_id, 0 as attempt, 0 as best_attempt, true as higher_is_better, 0.0 as best_bleu,
    '' as basis, '' as validation_key, '' as validation_name, 0 as vocabulary, '' as loss_key limit 0"""
_NO_CAUSES = """select '' as run_id, '' as kind, 0 as attempt, 0 as preference, '' as cause, '' as subject,
    '' as summary, '' as advice limit 0"""


def update_fleet(tables: Tables, rules: Rules, variables: Mapping[str, object]) -> list[Trouble]:
    """Writes the public tables that are not sharded, and returns what the config names in vain."""
    defaults = default_thresholds()
    tables.transaction.state[_STATE] = {
        "thresholds": {name: value for name, value in rules.thresholds.items() if defaults.get(name) != value},
        "disable": [*rules.disable, *(detector.file.name for detector in rules.own)],
        "labels": [list(capture) for capture in rules.labels],
        "baselines": [list(baseline) for baseline in rules.baselines],
        "own_kinds": [detector.file.name for detector in rules.own_that(compare_runs=True)],
    }
    return _update(tables, rules, variables)


def compare_again(tables: Tables, variables: Mapping[str, object]) -> None:
    """Compares the runs that are left under the rules of the last ingest. A user's detectors keep what they found."""
    if stored := tables.transaction.state.get(_STATE):
        thresholds, labels = default_thresholds() | stored["thresholds"], [Capture(*one) for one in stored["labels"]]
        baselines = tuple(Baseline(*one) for one in stored.get("baselines", ()))
        rules = Rules(thresholds, tuple(stored["disable"]), (), tuple(labels), baselines)
        _update(tables, rules, variables, stored["own_kinds"])


def _update(
    tables: Tables, rules: Rules, variables: Mapping[str, object], kept_kinds: Sequence[str] = ()
) -> list[Trouble]:
    with FLEET.open(tables.database, variables) as fleet, TRIAGE.open(tables.database, variables) as triage:
        _give_runs(fleet, tables, rules)
        unfinished = UnfinishedRuns(fleet, tables, rules.baselines)
        findings, causes = _compare(fleet, tables, rules, unfinished)
        if kept_kinds:
            findings.append(f"from ({tables.select('findings')}) where kind in {among(kept_kinds, 'text')}")
        triage.give(
            runs=fleet.output("runs"),
            attempt_outcomes=fleet.output("attempt_outcomes"),
            all_findings=" union all by name ".join(findings),
            shared_causes=causes,
            files=fleet.given("files"),
            earlier_files=_earlier_files(tables),
            earlier_findings=tables.select("findings"),
            earlier_runs=tables.select("runs"),
            earlier_sightings=tables.select("sightings"),
        )
        outputs = {"runs": fleet.output("runs")} | ({"labels": fleet.output("labels")} if rules.labels else {})
        if tables.column(f"select 1 from ({triage.given('all_findings')}) limit 1"):
            triage.build(*TRIAGE.outputs)
            outputs |= {name: triage.output(name) for name in TRIAGE.outputs}
        for name, select in outputs.items():
            tables.replace(name, select)
        for name in {"labels", *TRIAGE.outputs} - outputs.keys():
            tables.drop(tables.parts(name))
        return unfinished.store()


def _earlier_files(tables: Tables) -> str:
    """`files` as the last commit left it. The link stage has already replaced it in the transaction."""
    snapshot = tables.transaction.snapshot
    return padded_select(schema.tables()["files"], snapshot.local_paths(snapshot.parts("files")))


def _give_runs(fleet: Models, tables: Tables, rules: Rules) -> None:
    has_own = bool(rules.own_that(compare_runs=True))
    fleet.give(
        modelled_runs=tables.select("model_runs", like="runs"),
        run_index=tables.select("index_runs"),
        **{
            name: declared.empty if name in _LONG and not has_own else tables.select(name)
            for name, declared in schema.tables().items()
            if name in FLEET.inputs
        },
    )
    fleet.load(
        run_findings=tables.select("detect_findings", like="findings"),
        run_profiles=tables.select("detect_run_profiles") or _NO_RUN_PROFILES,
    )
    fleet.assign(
        label_names=[capture.label for capture in rules.labels],
        label_patterns=[capture.regex for capture in rules.labels],
    )


def _compare(fleet: Models, tables: Tables, rules: Rules, unfinished: UnfinishedRuns) -> tuple[list[str], str]:
    """Selects of all findings, and one of their causes outside their runs. A lone run is compared with nothing."""
    runs = sum(part.rows for part in tables.parts("model_runs"))
    shipped = [detector for detector in rules.shipped_in(DETECTORS) if unfinished.needs(detector.name, runs)]
    own = rules.own_that(compare_runs=True)
    findings = [fleet.given("run_findings")]
    give_thresholds(fleet, rules)
    if shipped or own:
        run_detectors(fleet, rules, shipped, own)
        if fleet.connection.execute("select 1 from found limit 1").fetchall():
            findings.append(fleet.output("findings"))
    return findings, fleet.output("shared_causes") if runs >= rules.thresholds["incidents.min_runs"] else _NO_CAUSES

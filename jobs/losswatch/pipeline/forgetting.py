"""Removes runs from a warehouse for good. It needs no config: the rest are compared under the last ingest's."""

from collections.abc import Collection, Sequence
from datetime import UTC, datetime

from losswatch.engines.engine import InProcess
from losswatch.errors import LosswatchError, UsageError
from losswatch.pipeline.compaction import compact_raw
from losswatch.pipeline.detect import Rules
from losswatch.pipeline.erasing import erase, over_index_and_keys
from losswatch.pipeline.fingerprints import stage_fingerprints
from losswatch.pipeline.fleet import compare_again
from losswatch.pipeline.index import index_stored, store_index
from losswatch.pipeline.job import stored_sources
from losswatch.pipeline.link import MARKS, give_progress
from losswatch.pipeline.shards import among, sharded
from losswatch.pipeline.stage import Models
from losswatch.pipeline.tables import Tables, opened_tables
from losswatch.pipeline.workers import Workers
from losswatch.read.sources import to_table
from losswatch.spelling import did_you_mean
from losswatch.warehouse import schema
from losswatch.warehouse.storage import explained
from losswatch.warehouse.store import Warehouse
from losswatch.warehouse.tables import SOURCES


def forget(warehouse: Warehouse, wanted: Sequence[str]) -> dict[str, str]:
    """Removes all of the runs with exactly these names or ids, or none. Returns their names by id."""
    warehouse.snapshot()  # refuses a warehouse that does not exist, where a transaction would create it
    with (
        warehouse.transaction() as transaction,
        explained("write", warehouse.location),
        opened_tables(transaction) as tables,
    ):
        sources, runs = stored_sources(transaction), _resolve(tables, wanted)
        workers, fingerprints = Workers(InProcess(), tables.database), transaction.state.setdefault("fingerprints", {})
        current = stage_fingerprints(Rules(), {})
        other_release = fingerprints.get("model") != current["model"]
        if fingerprints.get("index") != current["index"]:
            store_index(tables, sources, index_stored(sources, tables, workers), keep=False)
            fingerprints["index"] = current["index"]
        with over_index_and_keys(tables, sources) as models:
            give_progress(models, tables, "probed_launches")
            launches = f"{models.output('run_launches')} where run_id in {among(runs, 'text')}"
            found = len(tables.column(f"select distinct run_id {launches}"))
            if found < len(runs) or (other_release and _are_linked_differently(models, runs)):
                raise LosswatchError(
                    "This release joins these logs into runs differently, so nothing was removed. Run "
                    "`losswatch detect` with your usual --config, and look at `losswatch runs` again."
                )
            erase(tables, sources, models, f"select launch {launches}")
        with over_index_and_keys(tables, sources) as models:
            give_progress(models, tables, "probed_launches")
            tables.replace("files", f"{models.output('files')} order by path")
        _delete_modelled_rows(tables, list(runs))
        now = datetime.now(UTC).replace(tzinfo=None)
        compare_again(tables, {"now": now, "version": transaction.snapshot.version + 1})
        _orphan_branches(tables, list(runs))
        compact_raw(tables, workers, sources)
        tables.replace(SOURCES, to_table(sources))
        # The next ingest links and compares again, which can shorten the other runs' names.
        fingerprints.pop("link", None)
        transaction.commit(purge=True)
    return runs


def _resolve(tables: Tables, wanted: Sequence[str]) -> dict[str, str]:
    """A prefix will not do, as it does elsewhere: this cannot be undone."""
    names = dict(tables.database.execute(f"select run_id, name from ({tables.select('runs')})").fetchall())
    ids = {name: run_id for run_id, name in names.items()} | {run_id: run_id for run_id in names}
    for name in wanted:
        if name not in ids:
            hint = did_you_mean(name, names.values()) or " See `losswatch runs`."
            raise UsageError(f"No run has exactly the name or id {name}, so nothing was removed.{hint}")
    return {ids[name]: names[ids[name]] for name in wanted}


def _are_linked_differently(models: Models, runs: Collection[str]) -> bool:
    """Whether erasing these runs would take an attempt of another run along, or leave one of theirs behind."""
    models.build("attempt_owners")
    pairs = models.connection.execute("from attempt_owners").fetchall()
    return any((stored in runs) != (linked in runs) for stored, linked in pairs)


def _delete_modelled_rows(tables: Tables, run_ids: list[str]) -> None:
    of_runs = f"run_id in {among(run_ids, 'text')}"
    finding_ids = tables.column(
        f"select unnest([finding_id] || coalesce(former_ids, [])) from ({tables.select('findings')}) "
        f"left join ({tables.select('sightings')}) using (finding_id) where {of_runs}"
    )
    conditions = {"run_id": of_runs, "finding_id": f"finding_id in {among(finding_ids, 'text')}"}
    keys = dict.fromkeys([*sharded(), "index_runs", MARKS], "run_id")
    for name, table in schema.tables().items():
        if key := next((key for key in conditions if key in {column.name for column in table.columns}), None):
            keys[name] = key
    for name, key in keys.items():
        tables.delete(name, conditions[key])


def _orphan_branches(tables: Tables, run_ids: list[str]) -> None:
    """Takes the forgotten parents out of `runs`. The next ingest models their branches again."""
    of_runs = f"run_id in {among(run_ids, 'text')}"
    if tables.column(f"select 1 from ({tables.select('runs')}) where parent_{of_runs} limit 1"):
        orphaned = ", ".join(
            f"if(parent_{of_runs}, null, {name}) as {name}" for name in ("parent_run_id", "branch_step")
        )
        tables.replace("runs", f"select * replace ({orphaned}) from ({tables.select('runs')})")

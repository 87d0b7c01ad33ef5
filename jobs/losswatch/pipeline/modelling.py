"""Puts launches together into runs, and replaces the rows of the runs that changed."""

from collections.abc import Mapping
from datetime import UTC, datetime

from losswatch.analysis.records import shipped_sql
from losswatch.config import Config
from losswatch.pipeline.batches import SHARDED, model_changed_runs
from losswatch.pipeline.fingerprints import model_fingerprint
from losswatch.pipeline.models import Models
from losswatch.pipeline.reading import Progress
from losswatch.pipeline.tables import Tables, new_shard
from losswatch.read.rows import SCHEMAS
from losswatch.warehouse.connect import constant

# Raw rows that are modelled at once, which bounds memory. They become one shard.
BATCH_WEIGHT = 600_000

_NO_RUNS = "(select '' as run_id, 0::ubigint as signature, '' as shard, '' as failure)"
_STALE = "create table stale as from stored_runs anti join run_index using (run_id, signature)"
_KEPT = "create table shards as select run_id, shard, failure from stored_runs anti join stale using (run_id)"


def update_runs(tables: Tables, config: Config, now: datetime, progress: Progress) -> int:
    """Brings the public tables up to date with the index, and returns how many runs were modelled."""
    connection = tables.connection
    _link(tables, config, now)
    tables.mount("stored_runs", tables.parts("index_runs"), _NO_RUNS)
    connection.execute(shipped_sql("ingest/changed_runs", weight=BATCH_WEIGHT))
    connection.execute(_STALE)
    connection.execute(_KEPT)
    _rewrite_shards(tables)
    tables.mount_public("earlier_runs", "runs")
    connection.execute("create table modelled_runs as from earlier_runs limit 0")
    model_changed_runs(tables, config, progress)

    tables.replace("runs", shipped_sql("ingest/all_runs"))
    connection.execute(shipped_sql("ingest/fail_files"))
    tables.replace("files", "from files order by path")
    tables.replace("index_runs", "select shards.*, signature from run_index inner join shards using (run_id)")
    tables.mount_public("all_findings", "findings")
    tables.mount_public("earlier_sightings", "sightings")
    tables.replace("sightings", shipped_sql("ingest/all_sightings"))
    (tables.transaction.state["active_until"],) = tables.column("select epoch(min(active_until)) from run_index")
    return tables.column("select count(*) from changed")[0]


def _link(tables: Tables, config: Config, now: datetime) -> None:
    variables = {
        "now": now.astimezone(UTC).replace(tzinfo=None),
        "version": tables.transaction.snapshot.version + 1,
        "quiet_after_hours": config.quiet_after_hours,
        "fingerprint": model_fingerprint(config),
    }
    linking_models(tables, variables).build("run_index", "files")


def linking_models(tables: Tables, variables: Mapping[str, object] | None = None) -> Models:
    """Models that are ready to build those of sql/link/ from the index."""
    models = Models(tables.connection, variables)
    models.build("probed_launches")
    probed = tables.column("select distinct shard from sources semi join probed_launches using (source)")
    tables.mount_raw({"progress": SCHEMAS["progress"]}, probed)
    return models


def _rewrite_shards(tables: Tables) -> None:
    """Takes the stale runs out of their shards, and merges small shards."""
    crowded = tables.crowded_shards(SHARDED)
    stale = set(tables.column("select distinct shard from stale"))
    for group in filter(None, [crowded, *({shard} for shard in stale - crowded)]):
        shard = new_shard()
        (kept,) = tables.column(f"update shards set shard = '{shard}' where shard in {constant(list(group))}")
        for table, order in SHARDED.items():
            if kept and tables.parts(table, group):
                tables.mount_public("rewritten", table, group)
                rows = "from rewritten where run_id not in (select run_id from stale)"
                tables.write(table, shard, f"{rows} order by {order}" if len(group) > 1 else rows)
            tables.drop(tables.parts(table, group))

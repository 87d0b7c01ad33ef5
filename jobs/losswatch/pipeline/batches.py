"""Makes the public rows of runs from their raw rows, a batch of runs at a time."""

from concurrent.futures import ThreadPoolExecutor

import duckdb

from losswatch.analysis.records import shipped_sql
from losswatch.config import Config
from losswatch.pipeline.detect import build_findings
from losswatch.pipeline.models import Models
from losswatch.pipeline.reading import Progress
from losswatch.pipeline.tables import Tables, new_shard
from losswatch.read.rows import SCHEMAS
from losswatch.warehouse.connect import constant

# The tables that are kept in shards of whole runs, each with the order of its rows.
SHARDED = {
    "attempts": "run_id, attempt",
    "settings": "run_id, attempt",
    "config": "run_id, attempt",
    "steps": "run_id, attempt, step",
    "validations": "run_id, attempt, step, line",
    "events": "run_id, attempt, step, line",
    "changes": "run_id, step, attempt, key",
    "findings": "run_id, step, finding_id",
}
# Batches overlap, because much of a batch's time goes to planning and to small tables, which use one core.
_BATCHES_AT_ONCE = 2


def model_changed_runs(tables: Tables, config: Config, progress: Progress) -> None:
    """Writes the runs of `changed` as shards, and notes each run in `shards` and `modelled_runs`."""
    batches = tables.connection.execute(shipped_sql("ingest/batches")).fetchall()
    progress("Modelling", 0, len(batches))
    (threads,) = tables.column("select current_setting('threads')")
    # A thread that sends DuckDB a statement works on it too.
    tables.connection.execute(f"set threads = {max(threads - (len(batches) > 1), 1)}")
    pool = ThreadPoolExecutor(_BATCHES_AT_ONCE)
    try:
        for done, _ in enumerate(pool.map(lambda batch: _model_or_isolate(tables, config, *batch), batches), 1):
            progress("Modelling", done, len(batches))
    finally:
        pool.shutdown(cancel_futures=True)
    tables.connection.execute(f"set threads = {threads}")


def _model_or_isolate(shared: Tables, config: Config, run_ids: list[str], raw_shards: list[str]) -> None:
    """A number that the SQL cannot take costs its own run, which halving the batch finds, and not the others."""
    with shared.apart() as tables:
        try:
            return _model(tables, config, run_ids, raw_shards)
        except (duckdb.DataError, duckdb.InvalidInputException) as error:
            if len(run_ids) == 1:
                failure = f"a number in its run is out of range ({str(error).splitlines()[0]})"
                tables.connection.execute(f"insert into shards values ('{run_ids[0]}', '', {constant(failure)})")
                return None
    for half in (run_ids[: len(run_ids) // 2], run_ids[len(run_ids) // 2 :]):
        _model_or_isolate(shared, config, half, raw_shards)


def _model(tables: Tables, config: Config, run_ids: list[str], raw_shards: list[str]) -> None:
    connection, shard = tables.connection, new_shard()
    connection.execute(f"create table batch as select unnest(string_split('{' '.join(run_ids)}', ' ')) as run_id")
    tables.mount_raw(SCHEMAS, raw_shards)
    models = Models(connection)
    models.build("runs", "events")
    build_findings(models, config)
    for table, order in SHARDED.items():
        tables.write(table, shard, f"from {table} order by {order}")
    connection.execute("insert into modelled_runs from runs")
    connection.execute(f"insert into shards select run_id, '{shard}', null from batch")

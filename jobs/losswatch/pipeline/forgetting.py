"""Removes runs from a warehouse for good. It needs no config, so the other runs' findings stay as they are."""

from collections.abc import Sequence

from losswatch.config_values import suggest
from losswatch.errors import LosswatchError, UsageError
from losswatch.pipeline.compaction import compact_raw
from losswatch.pipeline.erasing import erase
from losswatch.pipeline.fingerprints import index_fingerprint
from losswatch.pipeline.indexing import update_index
from losswatch.pipeline.job import stored_sources
from losswatch.pipeline.modelling import linking_models
from losswatch.pipeline.models import Models
from losswatch.pipeline.tables import Tables, opened_tables
from losswatch.report.page import DEFAULT_NAME, report_exists
from losswatch.warehouse import schema
from losswatch.warehouse.connect import constant
from losswatch.warehouse.location import resolve
from losswatch.warehouse.storage import explained
from losswatch.warehouse.store import Warehouse

_OF_FORGOTTEN = {
    "run_id": "run_id in (from forgotten_runs)",
    "finding_id": "finding_id in (from forgotten_findings)",
}


def forget(warehouse: Warehouse, wanted: Sequence[str]) -> dict[str, str]:
    """Removes all of the runs with exactly these names or ids, or none. Returns their names by id."""
    warehouse.snapshot()  # refuses a warehouse that does not exist, where a transaction would create it
    with (
        warehouse.transaction() as transaction,
        explained("write", warehouse.location),
        opened_tables(transaction) as tables,
    ):
        connection, sources = tables.connection, stored_sources(transaction)
        runs = _resolve(tables, wanted)
        connection.execute(f"create table forgotten_runs as select unnest({constant(list(runs))}) as run_id")
        update_index(tables, sources, [], transaction.state["fingerprints"]["index"] != index_fingerprint())
        models = linking_models(tables)
        models.build("run_launches")
        if tables.column("from forgotten_runs anti join run_launches using (run_id)"):
            raise LosswatchError("This release joins logs into runs differently. Run `losswatch detect` first.")
        connection.execute(
            "create table erased as select launch from run_launches semi join forgotten_runs using (run_id)"
        )
        models.build("emptied_sources")
        erase(tables, sources)
        models.clear()

        _delete_modelled_rows(tables, linking_models(tables))
        compact_raw(tables, sources)
        tables.replace("index_sources", "from sources")
        # The next ingest links again, which can shorten the other runs' names.
        transaction.state["fingerprints"] = {"index": index_fingerprint()}
        transaction.commit(purge=True)
        if report_exists(report := f"{warehouse.location}/{DEFAULT_NAME}"):
            store, path = resolve(report)
            store.delete_file(path)
    return runs


def _resolve(tables: Tables, wanted: Sequence[str]) -> dict[str, str]:
    """A prefix will not do, as it does elsewhere: this cannot be undone."""
    tables.mount_public("named_runs", "runs")
    names = dict(tables.connection.execute("select run_id, name from named_runs").fetchall())
    ids = {name: run_id for run_id, name in names.items()} | {run_id: run_id for run_id in names}
    for name in wanted:
        if name not in ids:
            hint = suggest(name, names.values())
            raise UsageError(
                f"No run has exactly the name or id {name}, so nothing was removed. "
                + (hint if hint.startswith("Did") else "See `losswatch runs`.")
            )
    return {ids[name]: names[ids[name]] for name in wanted}


def _delete_modelled_rows(tables: Tables, models: Models) -> None:
    tables.mount_public("all_findings", "findings")
    tables.connection.execute(
        "create table forgotten_findings as select finding_id from all_findings semi join forgotten_runs using (run_id)"
    )
    for name, table in schema.tables().items():
        columns = {column.name for column in table.columns}
        if key := next((key for key in _OF_FORGOTTEN if key in columns), None):
            tables.delete(name, _OF_FORGOTTEN[key])
    tables.delete("index_runs", _OF_FORGOTTEN["run_id"])
    models.build("files")
    tables.replace("files", "from files order by path")

"""From format 1 to 2: masks the secrets that format 1 let through, adds the new raw columns, and gives checksums."""

from collections.abc import Callable
from functools import lru_cache

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from losswatch.read import sources
from losswatch.read.masking import mask_option, mask_secrets
from losswatch.read.rows import SCHEMAS
from losswatch.warehouse.layout import Part, checksum
from losswatch.warehouse.tables import SOURCES, is_raw
from losswatch.warehouse.transaction import Transaction

# The columns of format 1 that quote a log, a config, an error or a user. Ids and the paths of logs are not among them.
_TEXTS = {
    "raw_marks": ["detail", "text"],
    "raw_options": ["key"],
    SOURCES: ["reason"],
    "index_launches": ["loaded", "model_path"],
    "index_configs": ["model", "train_from", "log_name"],
    "index_runs": ["failure"],
    "acknowledgements": ["note"],
    "attempts": ["end_text"],
    "changes": ["key"],
    "config": ["key"],
    "events": ["detail", "text"],
    "files": ["reason"],
    "findings": ["metric", "summary", "advice"],
    "nights": ["problems", "master"],
    "runs": ["model_path"],
    "settings": ["train_data", "valid_data"],
}
# The columns that hold a value of the option in `key`.
_VALUES = {"raw_options": ["value"], "config": ["value"], "changes": ["before", "after"]}
_REPORT = "report.html"


def migrate(transaction: Transaction) -> None:
    """The derived tables stay for readers, masked, until the next ingest makes them again from the raw rows."""
    mask_text, mask_value = lru_cache(1 << 16)(mask_secrets), lru_cache(1 << 16)(mask_option)
    parts = transaction.parts()
    for part, file in zip(parts, transaction.snapshot.local_paths(parts), strict=True):
        with pq.ParquetFile(file) as stored:
            columns = _columns(part.table, stored.schema_arrow)
            if part.table in _TEXTS or columns != stored.schema_arrow:
                rows = stored.read()
                masked = _masked(part.table, rows, mask_text, mask_value)
                if columns != rows.schema or _differ(part.table, rows, masked):
                    _replace(transaction, part, _widened(part.table, masked, columns))
                    continue
        if part not in transaction.snapshot.journal:
            transaction.vouch(part, checksum(file))
    transaction.state["fingerprints"] = dict.fromkeys(transaction.state.get("fingerprints", {}), "")
    transaction.erase_after_commit(_REPORT)


def _columns(table: str, stored: pa.Schema) -> pa.Schema:
    """The stored columns, and after them those that a raw table or the list of sources has gained."""
    now = SCHEMAS.get(table.removeprefix("raw_"), []) if is_raw(table) else sources.SCHEMA if table == SOURCES else []
    return pa.schema([*stored, *(column for column in now if column.name not in stored.names)])


def _widened(table: str, rows: pa.Table, columns: pa.Schema) -> pa.Table:
    for column in list(columns)[rows.num_columns :]:
        default = getattr(sources.Source, column.name, None) if table == SOURCES else None
        rows = rows.append_column(column, pa.repeat(pa.scalar(default, column.type), len(rows)))
    return rows


def _masked(
    table: str, rows: pa.Table, mask_text: Callable[[str], str], mask_value: Callable[[str, str], str | None]
) -> pa.Table:
    def text(value: str | list | None) -> object:
        return list(map(text, value)) if isinstance(value, list) else value and mask_text(value)

    masked = {}
    for name in _VALUES.get(table, []):
        options = zip(rows["key"].to_pylist(), rows[name].to_pylist(), strict=True)
        masked[name] = pa.array([value and mask_value(key or "", value) for key, value in options], pa.string())
    for name in set(_TEXTS.get(table, [])).intersection(rows.column_names):
        if pa.types.is_list(rows[name].type):
            masked[name] = pa.array(map(text, rows[name].to_pylist()), rows[name].type)
        else:
            distinct = rows[name].unique()
            safe = pa.array(map(text, distinct.to_pylist()), distinct.type)
            masked[name] = safe.take(pc.index_in(rows[name], distinct))
    return pa.table([masked.get(name, rows[name]) for name in rows.column_names], schema=rows.schema)


def _differ(table: str, rows: pa.Table, masked: pa.Table) -> bool:
    names = [name for name in _TEXTS.get(table, []) + _VALUES.get(table, []) if name in rows.column_names]
    return not rows.select(names).equals(masked.select(names))


def _replace(transaction: Transaction, part: Part, rows: pa.Table) -> None:
    file = transaction.scratch / "migrated.parquet"
    pq.write_table(rows, file, compression="zstd", row_group_size=120_000)
    transaction.store(part.table, part.shard, file, pq.read_metadata(file).num_rows)
    transaction.drop(part)

"""From format 1 to 2: masks the secrets that format 1 let through, adds the new raw columns, and gives checksums."""

from collections.abc import Callable

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from losswatch.read import sources
from losswatch.read.masked_rows import mask_rows
from losswatch.read.masking import mask_option, mask_path, mask_secrets
from losswatch.read.rows import SCHEMAS
from losswatch.warehouse.layout import Part, checksum
from losswatch.warehouse.tables import SOURCES, is_raw
from losswatch.warehouse.transaction import Transaction

# Outside the raw tables, the columns that quote a log, a config, an error or a user. Ids and logs' paths stay.
_TEXTS = {
    SOURCES: ["reason"],
    "index_runs": ["failure"],
    "acknowledgements": ["note"],
    "attempts": ["end_text"],
    "changes": ["key"],
    "config": ["key"],
    "events": ["text"],
    "files": ["reason"],
    "findings": ["metric", "summary", "advice"],
    "nights": ["problems"],
    "validations": ["metric", "printed_metric"],
}
_PATHS = {
    "index_launches": ["loaded", "model_path"],
    "index_configs": ["model", "train_from", "log_name"],
    "events": ["detail"],
    "runs": ["model_path"],
    "settings": ["train_data", "valid_data"],
}
# These hold a value of the option in `key`.
_VALUES = {"config": ["value"], "changes": ["before", "after"]}
_MASKED = {"raw_scores", "raw_marks", "raw_options", *_TEXTS, *_PATHS}


def migrate(transaction: Transaction) -> None:
    """The derived tables stay for readers, masked, until the next ingest makes them again from the raw rows."""
    parts, journal = transaction.parts(), set(transaction.snapshot.journal)
    for part, file in zip(parts, transaction.snapshot.local_paths(parts), strict=True):
        with pq.ParquetFile(file) as stored:
            columns = _columns(part.table, stored.schema_arrow)
            if part.table in _MASKED or columns != stored.schema_arrow:
                rows = stored.read()
                masked = mask_rows(rows) if is_raw(part.table) else _masked(part.table, rows)
                if columns != rows.schema or not _text_of(rows).equals(_text_of(masked)):
                    _replace(transaction, part, _widened(part.table, masked, columns))
                    continue
        if part not in journal:
            transaction.vouch(part, checksum(file))
    transaction.state["fingerprints"] = dict.fromkeys(transaction.state.get("fingerprints", {}), "")
    # The report quotes findings, and the next night writes it again.
    transaction.erase_after_commit("report.html")


def _columns(table: str, stored: pa.Schema) -> pa.Schema:
    """The stored columns, and after them those that a raw table or the list of sources has gained."""
    now = SCHEMAS.get(table.removeprefix("raw_"), []) if is_raw(table) else sources.SCHEMA if table == SOURCES else []
    return pa.schema([*stored, *(column for column in now if column.name not in stored.names)])


def _widened(table: str, rows: pa.Table, columns: pa.Schema) -> pa.Table:
    for column in list(columns)[rows.num_columns :]:
        default = getattr(sources.Source, column.name, None) if table == SOURCES else None
        rows = rows.append_column(column, pa.repeat(pa.scalar(default, column.type), len(rows)))
    return rows


def _masked(table: str, rows: pa.Table) -> pa.Table:
    masked = {name: _mapped(rows[name], mask_secrets) for name in _TEXTS.get(table, [])}
    masked |= {name: _mapped(rows[name], mask_path) for name in _PATHS.get(table, [])}
    for name in _VALUES.get(table, []):
        options = list(zip(rows["key"].to_pylist(), rows[name].to_pylist(), strict=True))
        safe = {option: mask_option(*option) for option in set(options)}
        masked[name] = pa.array([safe[option] for option in options], pa.string())
    return pa.table([masked.get(name, rows[name]) for name in rows.column_names], schema=rows.schema)


def _mapped(texts: pa.ChunkedArray, mask: Callable[[str], str]) -> pa.Array:
    if pa.types.is_list(texts.type):
        return pa.array([items and list(map(mask, items)) for items in texts.to_pylist()], texts.type)
    distinct = texts.unique()
    return pa.array([text and mask(text) for text in distinct.to_pylist()], texts.type).take(
        pc.index_in(texts, distinct)
    )


def _text_of(rows: pa.Table) -> pa.Table:
    """The columns that masking can change. The others may hold NaN, which is not equal to itself."""
    return rows.select([column.name for column in rows.schema if not pa.types.is_floating(column.type)])


def _replace(transaction: Transaction, part: Part, rows: pa.Table) -> None:
    file = transaction.scratch / "migrated.parquet"
    pq.write_table(rows, file, compression="zstd", row_group_size=120_000)
    transaction.store(part.table, part.shard, file, pq.read_metadata(file).num_rows)
    transaction.drop(part)

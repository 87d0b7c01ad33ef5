"""Writes a task's raw rows as Parquet. Every row of every toolkit passes here, so here its secrets are hidden."""

from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from losswatch.read.masked_rows import mask_rows
from losswatch.read.rows import SCHEMAS, TEXT, Rows

_ROW_GROUP = 120_000


class Output:
    """One local Parquet file for each raw table."""

    def __init__(self, targets: dict[str, str]) -> None:
        self.targets = targets
        self.writers: dict[str, pq.ParquetWriter] = {}
        self.waiting: dict[str, list[pa.Table]] = {name: [] for name in SCHEMAS}
        self.waiting_rows = dict.fromkeys(SCHEMAS, 0)
        self.rows = dict.fromkeys(SCHEMAS, 0)

    def add(self, rows: Rows) -> None:
        for name, part in rows.items():
            self.waiting[name].append(part)
            self.waiting_rows[name] += len(part)
            if self.waiting_rows[name] >= _ROW_GROUP:
                self._write(name)

    def close(self) -> dict[str, tuple[int, int]]:
        for name in [name for name, rows in self.waiting_rows.items() if rows]:
            self._write(name)
        written = {}
        for name, writer in self.writers.items():
            writer.close()
            written[name] = (self.rows[name], Path(self.targets[name]).stat().st_size)
        return written

    def _write(self, name: str) -> None:
        if name not in self.writers:
            self.writers[name] = _writer(self.targets[name], SCHEMAS[name])
        self.writers[name].write_table(mask_rows(pa.concat_tables(self.waiting[name])))
        self.rows[name] += self.waiting_rows[name]
        self.waiting[name], self.waiting_rows[name] = [], 0


def _writer(path: str, schema: pa.Schema) -> pq.ParquetWriter:
    texts = [field.name for field in schema if field.type == TEXT]
    counters = [field.name for field in schema if field.type in (pa.int64(), pa.timestamp("us"))]
    return pq.ParquetWriter(
        path,
        schema,
        compression="zstd",
        use_dictionary=texts,
        column_encoding=dict.fromkeys(counters, "DELTA_BINARY_PACKED"),
        write_statistics=["source"],
        store_schema=False,
    )

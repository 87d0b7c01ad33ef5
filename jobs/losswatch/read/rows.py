"""The raw tables: what one file says, line by line. `source` identifies one reading of one file."""

from collections.abc import Mapping, Sized
from typing import cast

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

# Logs repeat their messages and options, so each distinct text is kept, moved and masked once.
TEXT = pa.dictionary(pa.int32(), pa.string())

_PLACE = [("source", pa.int64()), ("line", pa.int64())]
_CLOCK = ("logged_at", pa.timestamp("us"))
# A file is cut into sections, each named by its first line: one for each start-up message, and one for each stretch of
# progress lines of one job with rising steps. What comes before either is section 0.
_SECTION = ("section", pa.int64())
# The step of the last progress line above: most markers and some scores carry no step of their own.
_AFTER = [("after_step", pa.int64()), _SECTION]

PROGRESS = pa.schema(
    [
        *_PLACE,
        _CLOCK,
        ("toolkit", TEXT),
        ("step", pa.int64()),
        ("epoch", pa.float64()),
        ("loss", pa.float64()),  # in nats, or as printed where the config decides its unit
        ("lr", pa.float64()),
        ("src_tok_s", pa.float64()),
        ("tgt_tok_s", pa.float64()),
        ("updates_per_second", pa.float64()),
        ("accuracy", pa.float64()),
        ("grad_norm", pa.float64()),
        ("window_seconds", pa.float64()),  # since the previous progress line
        ("elapsed_seconds", pa.float64()),  # since the training loop, or the epoch, began
        ("window_sentences", pa.int64()),
        ("epoch_sentences", pa.int64()),
        ("window_tokens", pa.int64()),  # target tokens
        ("total_tokens", pa.int64()),  # target tokens since the model began
        ("micro_src_tokens", pa.int64()),  # micro_*: the mean micro-batch on one device
        ("micro_tgt_tokens", pa.int64()),
        ("micro_sentences", pa.int64()),
        ("planned_steps", pa.int64()),
        _SECTION,
    ]
)

# Metric names are lower case. Per-token loss is `loss`, and a toolkit's metrics.tsv renames others later.
SCORES = pa.schema(
    [
        *_PLACE,
        _CLOCK,
        ("toolkit", TEXT),
        ("step", pa.int64()),
        ("metric", TEXT),
        ("value", pa.float64()),
        ("stalled", pa.int64()),
        *_AFTER,
    ]
)

MARKS = pa.schema(
    [
        *_PLACE,
        _CLOCK,
        ("toolkit", TEXT),
        ("kind", TEXT),
        ("phase", pa.int8()),  # how far a start has got when it prints this: see rules.Phase
        ("training", pa.bool_()),  # true if only a trainer prints it, false if a trainer never does
        ("step", pa.int64()),
        ("number", pa.int64()),
        ("detail", TEXT),
        ("text", TEXT),
        *_AFTER,
    ]
)

OPTIONS = pa.schema([*_PLACE, ("key", TEXT), ("value", TEXT), _SECTION])

SCHEMAS = {"progress": PROGRESS, "scores": SCORES, "marks": MARKS, "options": OPTIONS}

Rows = dict[str, pa.Table]
"""Raw tables by name. A table with no rows may be left out."""


def table(schema: pa.Schema, columns: Mapping[str, object]) -> pa.Table:
    """Rows of `schema` from Arrow arrays, NumPy arrays and constants. A column that is not given is NULL."""
    size = len(cast(Sized, columns["line"]))
    return pa.Table.from_arrays([_column(columns.get(field.name), field.type, size) for field in schema], schema=schema)


def _column(given: object, kind: pa.DataType, size: int) -> pa.Array:
    if given is None:
        return pa.nulls(size, kind)
    if isinstance(given, str | int | float):
        return pa.repeat(pa.scalar(given, kind), size)
    values = given if isinstance(given, pa.Array | pa.ChunkedArray) else pa.array(given)
    if values.type == kind:
        return values
    return values.cast(pa.string()).dictionary_encode() if kind == TEXT else values.cast(kind)


def is_among(texts: pa.Array | pa.ChunkedArray, *wanted: str) -> NDArray[np.bool_]:
    """Which values of a column of type TEXT are among `wanted`."""
    encoded = texts.combine_chunks() if isinstance(texts, pa.ChunkedArray) else texts
    found = pc.is_in(encoded.dictionary, pa.array(wanted)).take(encoded.indices)
    return found.fill_null(False).to_numpy(zero_copy_only=False)


def replace_columns(rows: pa.Table, columns: Mapping[str, object]) -> pa.Table:
    return pa.table([columns.get(name, rows[name]) for name in rows.column_names], schema=rows.schema)

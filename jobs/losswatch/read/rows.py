"""The raw tables: what one file says, line by line. `source` identifies one reading of one file."""

from collections.abc import Mapping, Sized
from typing import cast

import pyarrow as pa

_PLACE = [("source", pa.int64()), ("line", pa.int64())]
_CLOCK = ("logged_at", pa.timestamp("us"))
# A file is cut into sections, each named by its first line: one for each start-up message, and one for each stretch of
# progress lines with rising steps. What comes before either is section 0.
_SECTION = ("section", pa.int64())
# The step of the last progress line above: most markers and some scores carry no step of their own.
_AFTER = [("after_step", pa.int64()), _SECTION]

PROGRESS = pa.schema(
    [
        *_PLACE,
        _CLOCK,
        ("toolkit", pa.string()),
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
        ("toolkit", pa.string()),
        ("step", pa.int64()),
        ("metric", pa.string()),
        ("value", pa.float64()),
        ("stalled", pa.int64()),
        *_AFTER,
    ]
)

MARKS = pa.schema(
    [
        *_PLACE,
        _CLOCK,
        ("toolkit", pa.string()),
        ("kind", pa.string()),
        ("phase", pa.int8()),  # how far a start has got when it prints this: see rules.Phase
        ("training", pa.bool_()),  # true if only a trainer prints it, false if a trainer never does
        ("step", pa.int64()),
        ("number", pa.int64()),
        ("detail", pa.string()),
        ("text", pa.string()),
        *_AFTER,
    ]
)

OPTIONS = pa.schema([*_PLACE, ("key", pa.string()), ("value", pa.string()), _SECTION])

SCHEMAS = {"progress": PROGRESS, "scores": SCORES, "marks": MARKS, "options": OPTIONS}

Rows = dict[str, pa.Table]
"""Raw tables by name. A table with no rows may be left out."""


def table(schema: pa.Schema, columns: Mapping[str, object]) -> pa.Table:
    """Rows of `schema` from Arrow arrays, NumPy arrays and constants. A column that is not given is NULL."""
    size = len(cast(Sized, columns["line"]))
    arrays = []
    for field in schema:
        given = columns.get(field.name)
        if given is None:
            arrays.append(pa.nulls(size, field.type))
        elif isinstance(given, str | int | float):
            arrays.append(pa.repeat(pa.scalar(given, field.type), size))
        else:
            arrays.append(
                (given if isinstance(given, pa.Array | pa.ChunkedArray) else pa.array(given)).cast(field.type)
            )
    return pa.Table.from_arrays(arrays, schema=schema)


def replace_columns(rows: pa.Table, columns: Mapping[str, object]) -> pa.Table:
    return pa.table([columns.get(name, rows[name]) for name in rows.column_names], schema=rows.schema)

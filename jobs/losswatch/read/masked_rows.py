"""Masks every text column of raw rows, whichever toolkit made them. Python sees each distinct text at most once."""

from collections.abc import Callable

import pyarrow as pa
import pyarrow.compute as pc

from losswatch.read.masking import mask_option, mask_path, mask_secrets

# Too short and plain to be a secret by itself: most metrics, toolkits and kinds of mark.
_PLAIN = r"^[a-z_-]{0,11}$"
_KEY_END = "\0"


def mask_rows(rows: pa.Table) -> pa.Table:
    """`rows` without their secrets. Text in `value` is that of the option named in `key`, and `detail` is a path."""
    for position, field in enumerate(rows.schema):
        if field.type != pa.string() or rows[position].null_count == len(rows):
            continue
        if field.name == "value":
            masked = _masked_options(rows["key"], rows["value"])
        else:
            masked = _masked_texts(rows[position], mask_path if field.name == "detail" else mask_secrets)
        rows = rows.set_column(position, field, masked)
    return rows


def _masked_options(keys: pa.ChunkedArray, values: pa.ChunkedArray) -> pa.Array:
    options = pc.binary_join_element_wise(pc.replace_substring(keys, _KEY_END, ""), values, _KEY_END)
    encoded = options.combine_chunks().dictionary_encode()
    masked = [mask_option(*option.split(_KEY_END, 1)) for option in encoded.dictionary.to_pylist()]
    return pa.array(masked, pa.string()).take(encoded.indices)


def _masked_texts(texts: pa.ChunkedArray, mask: Callable[[str], str]) -> pa.ChunkedArray:
    distinct = texts.unique().drop_null()
    distinct = distinct.filter(pc.invert(pc.match_substring_regex(distinct, _PLAIN)))
    # A log repeats a few messages with other numbers, and whether one holds a secret does not depend on which digits.
    shapes = pc.replace_substring_regex(distinct, "[1-9]", "0").dictionary_encode()
    has_secret = [mask(shape) != shape for shape in shapes.dictionary.to_pylist()]
    if not any(has_secret):
        return texts
    secret = distinct.filter(pa.array(has_secret).take(shapes.indices))
    masked = pa.array(map(mask, secret.to_pylist()), pa.string())
    return pc.coalesce(masked.take(pc.index_in(texts, secret)), texts)

"""Masks every text column of raw rows, whichever toolkit made them. Python sees each distinct text at most once."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from losswatch.read.masking import mask_option, mask_path, mask_secrets
from losswatch.read.rows import TEXT

# Too short and plain to be a secret by itself: most metrics, toolkits and kinds of mark.
_PLAIN = r"^[a-z_-]{0,11}$"


def mask_rows(rows: pa.Table) -> pa.Table:
    """`rows` without their secrets. Text in `value` is that of the option named in `key`, and `detail` is a path."""
    for position, field in enumerate(rows.schema):
        if field.type not in (pa.string(), TEXT) or rows[position].null_count == len(rows):
            continue
        if field.name == "value":
            masked = _masked_options(_encoded(rows["key"]), _encoded(rows["value"]))
        else:
            masked = _masked_texts(_encoded(rows[position]), mask_path if field.name == "detail" else mask_secrets)
        rows = rows.set_column(position, field, masked.cast(field.type))
    return rows


def _encoded(texts: pa.ChunkedArray) -> pa.DictionaryArray:
    return texts.cast(TEXT).combine_chunks()


def _masked_options(keys: pa.DictionaryArray, values: pa.DictionaryArray) -> pa.DictionaryArray:
    count = len(values.dictionary)
    pairs = pc.add(pc.multiply(keys.indices.cast(pa.int64()), count), values.indices).dictionary_encode()
    key, value = np.divmod(pairs.dictionary.to_numpy(), count)
    masked = map(mask_option, keys.dictionary.take(key).to_pylist(), values.dictionary.take(value).to_pylist())
    return pa.array(masked, TEXT).take(pairs.indices)


def _masked_texts(texts: pa.DictionaryArray, mask: Callable[[str], str]) -> pa.DictionaryArray:
    # Parquet would store a whole dictionary, with the texts of rows that were dropped.
    used = texts.indices.dictionary_encode()
    distinct = texts.dictionary.take(used.dictionary)
    # A log repeats a few messages with other numbers, and whether one holds a secret does not depend on which digits.
    suspects = pc.if_else(pc.match_substring_regex(distinct, _PLAIN), None, distinct)
    shapes = pc.replace_substring_regex(suspects, "[1-9]", "0").dictionary_encode()
    has_secret = pa.array([mask(shape) != shape for shape in shapes.dictionary.to_pylist()], pa.bool_())
    secret = has_secret.take(shapes.indices).fill_null(False)
    masked = pa.array(map(mask, distinct.filter(secret).to_pylist()), pa.string())
    return pc.replace_with_mask(distinct, secret, masked).dictionary_encode().take(used.indices)

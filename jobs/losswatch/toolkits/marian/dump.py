"""Marian's dump of its options: YAML, one line after each `[config]` tag, keys sorted."""

from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from losswatch.errors import UnreadableFileError
from losswatch.read.clock import Clock
from losswatch.read.lines import Integers, Lines, flags
from losswatch.read.options import parse_options
from losswatch.read.rows import MARKS, OPTIONS, TEXT, is_among, table
from losswatch.read.rules import Phase

_TAG = "[config] "
_KEY = r"^[a-z][\w.-]*:(?:\s|$)"
_INDENTED = r"^[ -]"


def read_dump(lines: Lines, file: Integers, clock: Clock) -> list[pa.Table]:
    """The options, and a mark where each dump begins. Entries repeat from dump to dump, so each is parsed once."""
    distinct = pc.list_element(pc.split_pattern(lines.text, _TAG, max_splits=1), 1).dictionary_encode()
    codes = distinct.indices.to_numpy()
    opens, continues = (
        flags(pc.match_substring_regex(distinct.dictionary, pattern))[codes] for pattern in (_KEY, _INDENTED)
    )
    if not opens.any():
        return []
    kept = (opens | continues) & (np.maximum.accumulate(np.where(opens, file, -1)) == file)
    bounds = np.append(np.flatnonzero(opens[kept]), kept.sum()).astype(np.int32)
    parts = pa.ListArray.from_arrays(bounds, distinct.dictionary.take(codes[kept]))
    entries = pc.binary_join(parts, b"").dictionary_encode()
    keys, values = zip(*map(_entry, entries.dictionary.to_pylist()), strict=True)
    key, value = (pa.array(column, TEXT).take(entries.indices) for column in (keys, values))
    index = lines.index[opens]
    options = table(OPTIONS, {"line": index, "key": key, "value": value}).filter(key.is_valid())
    block = np.cumsum(np.diff(lines.index + file, prepend=-9) > 1)
    return [options, _marks(lines, index, key, block[opens], clock)]


def _marks(lines: Lines, index: np.ndarray, key: pa.Array, block: np.ndarray, clock: Clock) -> pa.Table:
    """A mark at the start of each block of entries. Decoders and scorers have no learning rate."""
    first = np.diff(block, prepend=-1) > 0
    is_rate = is_among(key, "learn-rate")
    is_models = is_among(key, "models")
    marked = first | is_rate | is_models
    columns = {
        "line": index[marked],
        "logged_at": clock.read(lines.at(index[marked])),
        "toolkit": "marian",
        "kind": pc.if_else(first[marked], "start", "header"),
        "phase": Phase.OPTIONS,
        "training": pa.array(is_rate[marked], mask=~(is_rate | is_models)[marked]),
    }
    return table(MARKS, columns)


@lru_cache(maxsize=50_000)
def _entry(text: bytes) -> tuple[str | None, str | None]:
    try:
        options = parse_options(text.decode(errors="replace"))
    except UnreadableFileError:
        return None, None
    return options[0][1:] if options else (None, None)

"""Tables that can be sorted and scrolled."""

from collections.abc import Mapping
from typing import Any

import pyarrow as pa
import streamlit as st

_ROW_PIXELS = 33
NAME = st.column_config.TextColumn("Run", pinned=True)
# For a column that holds `run?run=...`.
OPEN = st.column_config.LinkColumn("Page", display_text="Open", width=56, pinned=True)
COUNT = st.column_config.NumberColumn(format="localized")


def show_table(rows: pa.Table, key: str, columns: Mapping[str, Any] = {}, most_rows: int = 10, **looks: Any) -> None:
    """`key` keeps the reader's sort when the rows change. Small numbers keep their digits, unless `columns` says."""
    digits = st.column_config.NumberColumn(format="%.7g")
    fractions = {field.name: digits for field in rows.schema if pa.types.is_floating(field.type)}
    st.dataframe(
        rows,
        key=key,
        column_config=fractions | dict(columns),
        hide_index=True,
        row_height=_ROW_PIXELS,
        height=_ROW_PIXELS * (most_rows + 1) + 16 if len(rows) > most_rows else "content",
        **{"placeholder": "", **looks},
    )

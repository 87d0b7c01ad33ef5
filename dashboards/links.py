"""Links between pages, and choices that live in the URL."""

from collections.abc import Mapping, Sequence
from typing import Any

import streamlit as st

# For a column that holds `run?run=...`.
OPEN_COLUMN = st.column_config.LinkColumn("Run page", display_text="Open", width=80)


def link(label: str, page: str, icon: str | None = None, **parameters: str) -> None:
    """`label` is Markdown, so it is never text from a log."""
    st.page_link(st.session_state["pages"][page], label=label, icon=icon, query_params=parameters)


def choose(label: str, name: str, options: Mapping[str, str], resets: Sequence[str] = (), **looks: Any) -> None:
    """A select box that keeps the chosen key of `options` in the URL, where Streamlit's own binding keeps the label."""
    current = st.query_params.get(name, "")
    key, keys = f"{name}:{current}", list(options)

    def store() -> None:
        for parameter in (name, *resets):
            st.query_params.pop(parameter, None)
        if st.session_state[key]:
            st.query_params[name] = st.session_state[key]

    index = keys.index(current) if current in options else None
    st.selectbox(label, keys, index, options.__getitem__, key=key, on_change=store, **looks)


def go_to(page: str, **parameters: str | None) -> None:
    given = {name: value for name, value in parameters.items() if value}
    st.switch_page(st.session_state["pages"][page], query_params=given)

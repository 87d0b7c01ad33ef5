"""The filters of the Findings page, which live in the URL."""

from datetime import timedelta

import streamlit as st

from losswatch.analysis.records import Record
from losswatch.severity import WORST_FIRST

from .data import utc_now

_STATES = {"Open": False, "Acknowledged": True, "All": None}
_TIMES = {
    "Found in the last day": ("found_since", 1),
    "Found in the last week": ("found_since", 7),
    "Found in the last month": ("found_since", 31),
    "Logged in the last week": ("logged_since", 7),
    "Logged in the last month": ("logged_since", 31),
    "Logged in the last year": ("logged_since", 366),
}


def finding_filters(overview: Record) -> dict[str, object]:
    """Shows the controls, and returns what they choose as arguments of `load_findings`."""
    severity, kind, toolkit, folder, time, state = st.columns([2.3, 1.7, 1.6, 1.8, 2, 1.4])
    filters: dict[str, object] = {
        "severities": severity.segmented_control(
            "Severity",
            WORST_FIRST,
            selection_mode="multi",
            default=WORST_FIRST[:2],
            key="severity",
            size="large",
            bind="query-params",
            width="stretch",
        ),
        "kinds": kind.multiselect("Kind", overview["kinds"], placeholder="Any", key="kind", bind="query-params"),
        "toolkits": toolkit.multiselect(
            "Toolkit", overview["toolkits"], placeholder="Any", key="toolkit", bind="query-params"
        ),
        "folder": folder.text_input(
            "Folder or run", placeholder="Part of a path", key="folder", bind="query-params"
        ).strip(),
        "acknowledged": _STATES[state.selectbox("State", list(_STATES), key="state", bind="query-params")],
    }
    if period := time.selectbox("Time", list(_TIMES), None, placeholder="Any", key="time", bind="query-params"):
        name, days = _TIMES[period]
        filters[name] = utc_now() - timedelta(days=days)
    return filters

"""The filters of the Findings page, which live in the URL."""

from datetime import timedelta

import streamlit as st

from losswatch.analysis.records import Record
from losswatch.severity import WORST_FIRST

from . import url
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
PARAMETERS = ("severity", "kind", "toolkit", "folder", "time", "state", "page")


def finding_filters(counts: Record, incident: str) -> dict[str, object]:
    """Shows the controls, and returns what they choose as arguments of `load_findings`. An incident is shown whole."""
    severities, state = (WORST_FIRST, "All") if incident else (WORST_FIRST[:2], "Open")
    with st.container(horizontal=True):
        filters: dict[str, object] = {
            "incident": incident or None,
            "severities": url.many("Severity", "severity", WORST_FIRST, severities, st.segmented_control),
            "kinds": url.many("Kind", "kind", counts["kinds"], placeholder="Any", width=210),
            "toolkits": url.many("Toolkit", "toolkit", counts["toolkits"], placeholder="Any", width=190),
            "folder": url.text("Folder or run", "folder", placeholder="Part of a path", width=200),
        }
        if period := url.one("Time", "time", list(_TIMES), placeholder="Any", width=220):
            name, days = _TIMES[period]
            filters[name] = utc_now() - timedelta(days=days)
        return filters | {"acknowledged": _STATES[url.one("State", "state", list(_STATES), state, width=140)]}

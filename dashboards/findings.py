"""Loads findings, with their run, their note and whether they are new."""

from datetime import timedelta

from losswatch.analysis.records import Record

from .data import Data, utc_now

_EVERYTHING: dict[str, object] = {
    "run": None,
    "incident": None,
    "severities": [],
    "kinds": [],
    "toolkits": [],
    "folder": "",
    "found_since": None,
    "logged_since": None,
    "acknowledged": None,
    "limit": None,
    "offset": 0,
}


def load_findings(data: Data, **filters: object) -> list[Record]:
    """Each row also has the `total` that pass the filters, whatever the limit."""
    latest = (data.snapshot.committed_at or utc_now()).replace(tzinfo=None)
    return data.rows("findings", **_EVERYTHING | filters, new_since=latest - timedelta(hours=20))

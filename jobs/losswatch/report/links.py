"""Addresses in the dashboard."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode


def finding_url(dashboard_url: str | None, finding: Mapping[str, Any]) -> str | None:
    query = urlencode({"run": finding["run_id"], "finding": finding["finding_id"]})
    return f"{dashboard_url.rstrip('/')}/run?{query}" if dashboard_url else None

"""Writes the summary, the incidents and their charts as one HTML file, which loads nothing and runs no script."""

import secrets
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import PurePosixPath
from typing import Protocol

from pyarrow.fs import FileType

from losswatch.analysis.records import Record, connect_for, stored_records
from losswatch.analysis.summary import sections, stakes, summarise
from losswatch.errors import LosswatchError, UsageError
from losswatch.report.charts import lay_out
from losswatch.report.curves import Curves, finding_curves
from losswatch.report.links import finding_url
from losswatch.warehouse.location import S3, absolute, resolve
from losswatch.warehouse.store import Snapshot

DEFAULT_NAME = "report.html"  # within the warehouse
_MOST_IN_FULL = 20  # findings
_MOST_INCIDENTS = 15
_SUMMARY_LINES = 6

Finding = Record
"""A row of `findings` with its run's name and toolkit. A night's rows also say whether they are `new`."""


class Intake(Protocol):
    """The facts that a report needs about the ingest behind it."""

    @property
    def snapshot(self) -> Snapshot: ...
    @property
    def files_seen(self) -> int: ...
    @property
    def files_read(self) -> int: ...
    @property
    def runs_modelled(self) -> int: ...
    @property
    def missing(self) -> Mapping[str, str]: ...
    @property
    def troubles(self) -> Sequence[tuple[str, str, str]]: ...  # path, status and reason


@dataclass(frozen=True)
class Stored:
    """The intake of a report that follows no ingest."""

    snapshot: Snapshot
    troubles: Sequence[tuple[str, str, str]]
    missing: Mapping[str, str] = field(default_factory=dict)
    files_seen: int = 0
    files_read: int = 0
    runs_modelled: int = 0

    @classmethod
    def of(cls, snapshot: Snapshot) -> "Stored":
        files = stored_records(snapshot, "lists/troubled_files")
        return cls(snapshot, [(file["path"], file["status"], file["reason"]) for file in files])


def write_report(location: str, ingested: Intake, findings: Sequence[Finding], dashboard_url: str | None) -> None:
    """`findings` come with the most urgent first."""
    try:
        if report_exists(location) and not location.lower().endswith((".html", ".htm")):
            raise UsageError(f"{location} exists and is not named .html, so no report replaces it. Give another name.")
        _save(absolute(location), _render(ingested, findings, dashboard_url).encode(errors="replace"))
    except OSError as error:
        raise LosswatchError(f"Cannot write the report {location}: {error}. Check the path and its rights.") from error


def report_exists(location: str) -> bool:
    store, path = resolve(location)
    return store.get_file_info(path).type == FileType.File


def _render(ingested: Intake, findings: Sequence[Finding], dashboard_url: str | None) -> str:
    from losswatch.report.templates import render

    snapshot = ingested.snapshot
    incidents = _incidents(snapshot, findings)
    shown = [finding for incident in incidents for finding in incident["shown"]]
    curves = _curves(snapshot, shown)
    for finding in shown:
        finding |= {
            "charts": lay_out(finding, curves[finding["finding_id"]]),
            "url": finding_url(dashboard_url, finding),
        }
    return render(
        "report.html",
        written_at=datetime.now(UTC),
        ingested=ingested,
        overview=sections(summarise(snapshot, _SUMMARY_LINES)),
        incidents=incidents,
        counts=Counter(finding["severity"] for finding in findings),
        left_out=len(findings) - sum(len(incident["members"]) for incident in incidents),
    )


def _incidents(snapshot: Snapshot, findings: Sequence[Finding]) -> list[Record]:
    """The incidents of these findings, the new first. Of many findings, each incident shows one and names the rest."""
    members: dict[str, list[Finding]] = defaultdict(list)
    for finding in findings:
        members[finding["incident_id"]].append(finding)
    ranked = stored_records(snapshot, "lists/incidents", run=None, severity="info", limit=None)
    few = len(findings) <= _MOST_IN_FULL
    wanted = [one for one in ranked if one["incident_id"] in members and (few or one["severity"] != "info")]
    wanted.sort(key=lambda one: (one["severity"] == "info", not any(f.get("new") for f in members[one["incident_id"]])))
    incidents = []
    for incident in wanted[: len(wanted) if few else _MOST_INCIDENTS]:
        own = members[incident["incident_id"]]
        own.sort(key=lambda finding: (not finding.get("new"), finding["finding_id"] != incident["finding_id"]))
        shown = [dict(finding) for finding in (own if few else own[:1])]
        incidents.append(incident | {"members": own, "shown": shown, "stakes": stakes(incident)})
    return incidents


def _curves(snapshot: Snapshot, findings: Sequence[Finding]) -> dict[str, Curves]:
    if not findings:
        return {}
    with connect_for(snapshot, "lists/finding_curves") as connection:
        return finding_curves(connection, [finding["finding_id"] for finding in findings])


def _save(location: str, page: bytes) -> None:
    """Whoever has the last report open never sees half of the next. An object on S3 appears whole by itself."""
    store, path = resolve(location)
    if location.startswith(S3):
        with store.open_output_stream(path, None, metadata={"Content-Type": "text/html"}) as stream:
            stream.write(page)
        return
    draft = f"{path}.{secrets.token_hex(4)}.tmp"
    store.create_dir(str(PurePosixPath(path).parent))
    try:
        with store.open_output_stream(draft, None) as stream:
            stream.write(page)
        store.move(draft, path)
    finally:
        with suppress(OSError):
            store.delete_file(draft)

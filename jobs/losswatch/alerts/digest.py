"""What one channel is told in one message, and its plain wording."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from losswatch.analysis.records import Record
from losswatch.analysis.summary import stakes
from losswatch.display import counted, file_and_line, printable
from losswatch.report.links import finding_url
from losswatch.severity import WORST_FIRST

Finding = Record
"""A row of sql/lists/due_alerts.sql."""
Entry = list[Finding]
"""The findings of one incident."""

MOST_FROM_BACKLOG = 5
_MOST_RUNS_NAMED = 8
_LONGEST_LINE = 500


@dataclass(frozen=True)
class Digest:
    findings: Sequence[Finding]  # the most urgent first, and the backlog last
    most_listed: int
    problems: Sequence[str] = ()
    dashboard_url: str | None = None
    report: str | None = None
    occasion: str = "the night"
    most_problems: int = 5

    @property
    def listed(self) -> Sequence[Finding]:
        """The findings that a JSON message holds. The others are only counted."""
        fresh = sum(not finding["backlog"] for finding in self.findings)
        return self.findings[: min(fresh + MOST_FROM_BACKLOG, self.most_listed)]

    @property
    def entries(self) -> list[Entry]:
        """What a message in words spells out: the same number of incidents, each with its findings that are due."""
        grouped: dict[object, Entry] = {}
        for position, finding in enumerate(self.findings):
            grouped.setdefault((finding["backlog"], finding.get("incident_id") or position), []).append(finding)
        fresh = sum(not entry[0]["backlog"] for entry in grouped.values())
        return list(grouped.values())[: min(fresh + MOST_FROM_BACKLOG, self.most_listed)]

    @property
    def counts(self) -> dict[str, int]:
        return _by_severity(self.findings)

    @property
    def headline(self) -> str:
        """Holds no text from a log, so it is safe as a header."""
        parts = [f"{self.occasion} had {counted(len(self.problems), 'problem')}"] if self.problems else []
        for backlog, noun in ((False, "new finding"), (True, "existing finding")):
            if findings := [finding for finding in self.findings if finding["backlog"] == backlog]:
                runs = counted(len({finding["run_id"] for finding in findings}), "run")
                tally = ", ".join(f"{number:,} {severity}" for severity, number in _by_severity(findings).items())
                parts.append(f"{counted(len(findings), noun)} in {runs} ({tally})")
        return f"losswatch: {'; '.join(parts)}"

    @property
    def opening(self) -> list[str]:
        lines = [_one_line(f"Problem: {problem}") for problem in self.problems[: self.most_problems]]
        more = len(self.problems) - len(lines)
        return [*lines, f"And {counted(more, 'more problem')}."] if more else lines

    @property
    def closing(self) -> list[str]:
        more = len(self.findings) - sum(map(len, self.entries))
        lines = [f"And {counted(more, 'more finding')}: see `losswatch findings`."] if more else []
        return [*lines, _one_line(f"Report: {self.report}")] if self.report else lines

    def url(self, finding: Finding) -> str | None:
        return finding_url(self.dashboard_url, finding)

    def text(self, brief: bool = False) -> str:
        """A `brief` text gives each entry only its title and summary."""
        paragraphs = [
            "\n".join(entry_lines(entry)[:2] if brief else filter(None, [*entry_lines(entry), self.url(entry[0])]))
            for entry in self.entries
        ]
        return "\n\n".join([self.headline, *self.opening, *paragraphs, *self.closing]) + "\n"

    def shortened_until(self, fits: Callable[["Digest"], bool]) -> "Digest":
        """Counts, instead of listing, the least urgent findings and then the last problems. One of each goes last."""
        digest = self
        while not fits(digest) and (digest.entries or digest.most_problems):
            listed = len(digest.entries)
            if listed > 1 or (listed and digest.most_problems <= 1):
                digest = replace(digest, most_listed=listed - 1)
            else:
                digest = replace(digest, most_problems=digest.most_problems - 1)
        return digest


def _by_severity(findings: Sequence[Finding]) -> dict[str, int]:
    found = Counter(finding["severity"] for finding in findings)
    return {severity: found[severity] for severity in WORST_FIRST if found[severity]}


def entry_lines(entry: Entry) -> list[str]:
    """Several findings are told as their incident. A lone one names the incident only where that adds a cause."""
    first, incident = entry[0], entry[0].get("incident")
    if not incident or (len(entry) == 1 and incident["kind"] == first["kind"]):
        return _finding_lines(first)
    if len(entry) == 1:
        cause = f"Part of {incident['kind']}, id {incident['incident_id'][:8]}: {incident['summary']}"
        return [*_finding_lines(first | {"advice": incident["advice"]}), _one_line(cause)]
    names = [f"{finding['name']} ({finding['kind']})" for finding in entry]
    more = f" and {len(names) - _MOST_RUNS_NAMED:,} more" if len(names) > _MOST_RUNS_NAMED else ""
    facts = ", ".join(filter(None, [counted(incident["runs"], "run"), stakes(incident)]))
    lines = [
        f"[{incident['severity']}] {incident['kind']}: {facts}, id {incident['incident_id'][:8]}",
        incident["summary"],
        incident["advice"],
        f"Findings: {', '.join(names[:_MOST_RUNS_NAMED])}{more}",
    ]
    return [_one_line(line) for line in lines if line]


def _finding_lines(finding: Finding) -> list[str]:
    step = f" at step {finding['step']}" if finding["step"] is not None else ""
    severity = f"now {finding['severity']}" if finding["worse"] else finding["severity"]
    # `step` is that of the first occurrence, and the summary has the others.
    title = f"[{severity}] {finding['name']}: {finding['kind']}{' again' if finding['again'] else step}"
    place = finding["path"] and file_and_line(finding["path"], finding["line"])
    return [_one_line(line) for line in (title, finding["summary"], finding["advice"], place) if line]


def _one_line(text: str) -> str:
    line = printable(" ".join(text.split())).encode(errors="replace").decode()
    return line if len(line) <= _LONGEST_LINE else f"{line[: _LONGEST_LINE - 1]}…"

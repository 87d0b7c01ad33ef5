"""The summary and the incidents, in a terminal."""

from losswatch.analysis.records import Record
from losswatch.analysis.summary import sections, stakes
from losswatch.display import counted
from losswatch.terminal.output import say
from losswatch.terminal.prose import SEVERITY_COLOURS, heading, paragraph

_INDENT = 12


def print_summary(summary: Record) -> None:
    """What has ended is for the nightly report: here it would be every run."""
    for position, (title, lines) in enumerate(sections(summary | {"ended": []}).items()):
        heading(title, first=not position)
        margin = max(len(line.label) for line in lines)
        for label, text in lines:
            paragraph(text, f"  {label}", margin + 4 if margin else 2, SEVERITY_COLOURS.get(label))


def print_incidents(incidents: list[Record]) -> None:
    """`incidents` are rows of lists/incidents.sql."""
    for position, incident in enumerate(incidents):
        facts = [counted(incident["runs"], "run"), stakes(incident), "acknowledged" * incident["acknowledged"]]
        heading(f"{incident['incident_id'][:8]}    {incident['kind']}: {', '.join(filter(None, facts))}", not position)
        paragraph(incident["summary"], incident["severity"], _INDENT, SEVERITY_COLOURS[incident["severity"]])
        if incident["advice"]:
            paragraph(incident["advice"], indent=_INDENT)
    say(f"{counted(len(incidents), 'incident')}." if incidents else "No incidents.")

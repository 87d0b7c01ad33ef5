"""The summary and the incidents, in a terminal."""

from losswatch.analysis.records import Record
from losswatch.analysis.summary import sections, stakes
from losswatch.display import counted
from losswatch.terminal.output import say
from losswatch.terminal.prose import SEVERITY_COLOURS, heading, paragraph

NEXT_STEPS = "`losswatch findings --incident ID` shows an incident in full, and `losswatch acknowledge ID` closes it."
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
        if incident["run_names"][0] not in incident["summary"]:
            more = incident["runs"] - len(incident["run_names"])
            paragraph(f"In {', '.join(incident['run_names'])}{f' and {more:,} more' * (more > 0)}.", indent=_INDENT)
        if incident["advice"]:
            paragraph(incident["advice"], indent=_INDENT)
    say(f"{counted(len(incidents), 'incident')}. {NEXT_STEPS}" if incidents else "No incidents.")

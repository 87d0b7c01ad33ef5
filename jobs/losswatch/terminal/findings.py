"""Findings as paragraphs."""

from collections import Counter

import typer

from losswatch.analysis.records import Record
from losswatch.display import counted, printable
from losswatch.terminal.output import say
from losswatch.terminal.prose import SEVERITY_COLOURS, page_width, place, wrapped

_INDENT = 10


def print_paragraphs(findings: list[Record], with_ids: bool) -> None:
    """`findings` are rows of lists/findings.sql. An id is shown by its start, which `acknowledge` takes."""
    width = page_width()
    typer.echo("".join(_paragraph(finding, width, with_ids) for finding in findings), nl=False)
    say(_tally(findings))


def _paragraph(finding: Record, width: int | None, with_id: bool) -> str:
    step = f" at step {finding['step']}" if finding["step"] is not None else ""
    label = typer.style(finding["severity"].ljust(_INDENT), fg=SEVERITY_COLOURS[finding["severity"]], bold=True)
    lines = [label + typer.style(printable(finding["name"]), bold=True) + printable(f"  {finding['kind']}{step}")]
    if with_id:
        mark = ", acknowledged" if finding["acknowledged"] else ""
        lines[0] += typer.style(f"  [{finding['finding_id'][:8]}{mark}]", dim=True)
    sentences = (finding["summary"], finding["advice"], finding["note"] and f"Note: {finding['note']}")
    lines += [wrapped(sentence, _INDENT, width) for sentence in sentences if sentence]
    if finding["path"]:
        lines.append(typer.style(printable(place(finding["path"], finding["line"])), dim=True))
    return f"\n{' ' * _INDENT}".join(lines) + "\n\n"


def _tally(findings: list[Record]) -> str:
    if not findings:
        return "No findings."
    counts = Counter(finding["severity"] for finding in findings)
    runs = counted(len({finding["run_id"] for finding in findings}), "run")
    return (
        f"{counted(len(findings), 'finding')} in {runs}: {', '.join(f'{n:,} {level}' for level, n in counts.items())}."
    )

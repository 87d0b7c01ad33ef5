"""`losswatch check --fix`: applies the remedies' edits to copies of the configs, until none is left to apply."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import unified_diff
from pathlib import Path

from losswatch.analysis.records import Record
from losswatch.checking.editing import edited
from losswatch.checking.problems import RULES, Edit
from losswatch.pipeline.check_stage import Checker
from losswatch.pipeline.proposals import Proposal, shown
from losswatch.read.masking import mask_secrets

MAX_ROUNDS = 8
_BY_LINE = (["split_document"], ["repeated_option"])

Files = Mapping[Path, bytes]


def fixed(
    checker: Checker, configs: Sequence[Files], proposals: Sequence[Proposal], report: list[Record]
) -> tuple[str, list[Record]]:
    """The diff that mends the warnings and the critical problems, and those that it leaves."""
    current, proposals = list(configs), list(proposals)
    for _ in range(MAX_ROUNDS):
        mended = [_mended(files, one, _serious(report, one)) for files, one in zip(current, proposals, strict=True)]
        if mended == current:
            break
        current = mended
        proposals = [
            replace(checker, toolkit=one.toolkit).proposal(files)[0]
            for files, one in zip(current, proposals, strict=True)
        ]
        report = checker.report(proposals)[1]
    pairs = zip(configs, current, strict=True)
    diff = "".join(line for old, new in pairs for path in old for line in _diff(path, old[path], new[path]))
    return diff, [row for proposal in proposals for row in _serious(report, proposal)]


def _serious(report: list[Record], proposal: Proposal) -> list[Record]:
    return [row for row in report if row["config"] == proposal.name and row["severity"] in ("warning", "critical")]


def _mended(files: Files, proposal: Proposal, problems: list[Record]) -> Files:
    """One round. Misread keys go first and then critical problems, since their remedies may settle the others."""
    critical = {problem["rule"] for problem in problems if problem["severity"] == "critical"}
    for rules in (*_BY_LINE, RULES.keys() - {"inert_option"}, critical, None):
        texts = {path: _text(content) for path, content in files.items()}
        touched: set[str] = set()
        # Edits that name a line go from the last line up, so that none moves the line of another.
        for problem in sorted(problems, key=lambda row: row["line"] or 0, reverse=rules in _BY_LINE):
            edits = [Edit(**edit) for edit in problem["edits"]]
            keys = {edit.key for edit in edits}
            # The command line beats the file, so an edit would change nothing there.
            overridden = any("path" not in proposal.options.get(key, {"path": ""}) for key in keys)
            if (rules is None or problem["rule"] in rules) and not (keys & touched or overridden):
                touched |= keys
                for edit in edits:
                    path = _file_of(edit, files, proposal, problem["path"])
                    texts[path] = edited(texts[path], edit)
        if changed := {path: text.encode() for path, text in texts.items() if text != _text(files[path])}:
            return {**files, **changed}
    return files


def _file_of(edit: Edit, files: Files, proposal: Proposal, at_fault: str | None) -> Path:
    """The part that sets the option, or else the one that has the problem, or else the last."""
    name = at_fault if edit.line else proposal.options.get(edit.key, {}).get("path", at_fault)
    return next((path for path in files if shown(path) == name), list(files)[-1])


def _text(content: bytes) -> str:
    return content.decode(json.detect_encoding(content).removesuffix("-sig"), errors="replace")


def _diff(path: Path, old: bytes, new: bytes) -> Iterator[str]:
    before, after = (_text(content).splitlines(keepends=True) for content in (old, new))
    # A secret is never printed. Without lines of context there is seldom one to mask, and the diff still applies.
    has_secret = mask_secrets(text := "".join(before)) != text
    # Without the tab, patch takes a name to end at its first space.
    name = shown(path) + "\t" * (" " in shown(path))
    for line in unified_diff(before, after, name, name, n=0 if has_secret else 3):
        safe = line[0] + mask_secrets(line[1:]) if has_secret else line
        yield safe if safe.endswith("\n") else f"{safe}\n\\ No newline at end of file\n"

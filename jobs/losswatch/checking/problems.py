"""What a rule finds in a config, and the edits that mend it."""

import json
import re
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

# The rules that are written in Python, each with what it finds.
RULES = {
    "conflicting_options": "Values that cannot go together, such as heads that do not divide the model's width.",
    "inert_option": "An option that has no effect without another. It is `info` where little is lost.",
    "invalid_value": "A value of the wrong type or shape, a name that the trainer does not know, or a fatal 0.",
    "misplaced_option": "An option at the wrong level of the file.",
    "missing_option": "A required option that is not set. It is `info` where the command line probably sets it.",
    "misspelt_option": "A key that is no option, with the one that was meant. It may be another trainer's name.",
    "outdated_option": "An option that was renamed or removed, or that the trainer's release does not have yet.",
    "repeated_option": "A key that is given twice, of which the last counts. It is `info` if nothing is lost.",
    "split_document": "A line of `...` or `---` that ends the YAML document before the options end.",
    "unknown_option": "A key that is no option and resembles none. It is `info` where the trainer ignores it.",
}

_PLAIN = re.compile(r"-?[\w./+][\w./+-]*")
_EXPONENT = re.compile(r"\d+(\.\d+)?e[-+]\d{1,2}")

EDITS = "<edits>"
"""In advice, this stands for the problem's edits in words."""


class Edit(NamedTuple):
    action: str  # set, remove, move, or join, which removes the line that splits the document
    key: str
    value: str | None = None  # For `set` the new value, as YAML. For `move` the new key.
    line: int | None = None  # Which one is meant, where a key is given twice.


def put(key: str, value: object) -> Edit:
    return Edit("set", key, _as_yaml(value))


def _as_yaml(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_as_yaml, value))}]"
    text = str(value).lower() if isinstance(value, bool) else str(value)
    if _EXPONENT.fullmatch(text):
        return f"{Decimal(text):f}"  # YAML 1.1 would read 1e-05 as text.
    return text if _PLAIN.fullmatch(text) else json.dumps(text)


def remove(key: str) -> Edit:
    return Edit("remove", key)


def move(key: str, to: str) -> Edit:
    return Edit("move", key, to)


class Problem(NamedTuple):
    rule: str
    # A severity, or one of two kinds of fatal problem: `refused` before the model is built, or `fails` after that.
    outcome: str
    key: str
    summary: str
    edits: tuple[Edit, ...] = ()
    advice: str = f"{EDITS}."
    # Only for a place that the key does not tell.
    path: str | None = None
    line: int | None = None

    @property
    def fatal(self) -> bool:
        return self.outcome in ("refused", "fails")

    @property
    def severity(self) -> str:
        return "critical" if self.fatal else self.outcome

    def advice_in_words(self) -> str:
        words = _edits_in_words(self.edits) or f"change {self.key}"
        opening = words[0].upper() + words[1:] if self.advice.startswith(EDITS) else words
        return self.advice.replace(EDITS, opening)


def listed(items: Iterable[str], last: str = "and") -> str:
    *others, final = items
    return f"{', '.join(others)} {last} {final}" if others else final


def _edits_in_words(edits: tuple[Edit, ...]) -> str:
    clauses = [_move_in_words(edit.key, edit.value or "") for edit in edits if edit.action == "move"]
    if removed := [edit.key for edit in edits if edit.action == "remove"]:
        clauses.append(f"remove {listed(removed)}")
    if values := [f"{edit.key}: {edit.value}" for edit in edits if edit.action == "set"]:
        clauses.append(f"set {listed(values)}")
    return ", and ".join(clauses)


def _move_in_words(key: str, to: str) -> str:
    (section, _, name), (new_section, _, new_name) = key.rpartition("."), to.rpartition(".")
    if name == new_name:
        return f"move {name} " + (f"under {new_section}" if new_section else "to the top level")
    return f"write {new_name if section == new_section else to} in place of {name}"

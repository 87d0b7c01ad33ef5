"""Marker lines, declared as patterns.

The groups `step`, `number` and `detail` of a pattern fill those columns of its mark. Any other group is a fact about
the attempt, stored as the option `reported.<group>`.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property

import pyarrow as pa
import pyarrow.compute as pc

from losswatch.read.clock import Clock
from losswatch.read.lines import Fields, Lines, flags
from losswatch.read.rows import MARKS, OPTIONS, table

_MARK_GROUPS = {"text", "step", "number", "detail"}
_GROUP_NAME = re.compile(r"\(\?P<\w+>")


class Phase(IntEnum):
    """The order of a start's messages. A message of an earlier phase than the last one means a new process."""

    BANNER = 1
    OPTIONS = 2
    BUILD = 3
    LOOP = 4


@dataclass(frozen=True)
class Rule:
    kind: (
        str | None
    )  # of the mark, or None for no mark. A `header` only guides the models; failures.py reads a `sequel`
    pattern: str
    phase: Phase | None = None
    training: bool | None = None  # True if only a trainer prints this, False if a trainer never does
    facts: Mapping[str, str] = field(default_factory=dict)  # what the message says by being there
    lead: str = ""  # what must stand right before the message
    digits: str | None = None  # a second pattern, on the real line, for a rule that depends on which digit it has
    stamp_above: bool = False  # the line continues a message, so its time is on the line above

    @cached_property
    def test(self) -> str:
        return _GROUP_NAME.sub("(?:", f"{self.lead}(?:{self.pattern})")


def apply_rules(
    rules: Sequence[Rule], lines: Lines, toolkit: str | None, clock: Clock | None
) -> tuple[list[pa.Table], Lines]:
    """Marks and facts, and the lines that no rule matched. The first rule to match a line takes it."""
    marked, others = lines.split("|".join(rule.test for rule in rules))
    tables: list[pa.Table] = []
    for rule in rules if marked else ():
        mask = marked.matches(rule.test)
        if not mask.any():
            continue
        if rule.digits:
            mask[mask] = flags(pc.match_substring_regex(marked.where(mask).text, rule.digits))
        matched, marked = marked.where(mask), marked.where(~mask)
        if matched and (rule.kind or rule.facts or "(?P<" in rule.pattern):
            fields, _ = matched.extract(rf"{rule.lead}(?P<text>(?:{rule.pattern})[^\n]*)")
            tables += _facts(rule, fields)
            if rule.kind:
                tables.append(_marks(rule, fields, toolkit, clock))
    return tables, others


def _marks(rule: Rule, fields: Fields, toolkit: str | None, clock: Clock | None) -> pa.Table:
    lines = fields.lines
    stamped = lines.at((lines.index - 1).clip(0)) if rule.stamp_above else lines
    columns = {
        "line": lines.index,
        "logged_at": clock and clock.read(stamped),
        "toolkit": toolkit,
        "kind": rule.kind,
        "phase": rule.phase,
        "training": rule.training,
        "detail": fields.encoded_texts("detail") if "detail" in fields else None,
        "text": fields.encoded_texts("text"),
    }
    return table(MARKS, columns | {name: fields.counts(name, True) for name in ("step", "number") if name in fields})


def _facts(rule: Rule, fields: Fields) -> Iterator[pa.Table]:
    values: dict[str, object] = dict(rule.facts)
    for name in (name for name in fields.names if name not in _MARK_GROUPS):
        if name == "device_list":
            values["devices"] = pc.add(pc.count_substring(pc.ascii_rtrim(fields.texts(name), ","), ","), 1)
        else:
            values[name] = fields.texts(name)
    for name, value in values.items():
        rows = table(OPTIONS, {"line": fields.lines.index, "key": f"reported.{name}", "value": value})
        yield rows.filter(rows["value"].is_valid())

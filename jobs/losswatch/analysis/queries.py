"""The ready-made queries of sql/queries/. A header line `$name type = default: description` declares a parameter."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from losswatch.analysis.records import with_values
from losswatch.errors import UsageError
from losswatch.sqlfiles import SqlFile, shipped

Value = str | int | float | None

_DECLARATION = re.compile(r"\$(\w+) (text|count|number)(?: = (\S+))?: (.+)")
_LARGEST_COUNT = 10**15


@dataclass(frozen=True)
class Parameter:
    name: str
    type: str  # text, count (a whole number from 1) or number
    default: Value
    description: str

    def parse(self, value: Value) -> Value:
        """`value`, perhaps as someone typed it, in this parameter's type. None and '' stand for the default."""
        if value is None or value == "":
            return self.default
        if self.type == "text":
            return str(value)
        try:
            number = float(value)
        except ValueError:
            number = math.nan
        if self.type == "number" and math.isfinite(number):
            return number
        if self.type == "count" and number.is_integer() and 1 <= number <= _LARGEST_COUNT:
            return int(number)
        wanted = "a whole number from 1, such as 5000" if self.type == "count" else "a number, such as 2.5"
        raise UsageError(f"The parameter {self.name} takes {wanted}, not {value!r}.")


@dataclass(frozen=True)
class Query:
    name: str
    description: str
    parameters: tuple[Parameter, ...]
    text: str
    source: str  # the text with its header

    def sql(self, values: Mapping[str, Value] | None = None) -> str:
        """One runnable statement, with these values, or else the defaults, written into it."""
        values, names = values or {}, [parameter.name for parameter in self.parameters]
        if unknown := values.keys() - set(names):
            raise UsageError(f"{self.name} has no parameter {min(unknown)}. It has: {', '.join(names) or 'none'}.")
        return with_values(self.text, {p.name: p.parse(values.get(p.name)) for p in self.parameters})


@cache
def queries() -> dict[str, Query]:
    """Every ready-made query, by name."""
    return {name: read_query(file) for name, file in shipped("queries").items()}


def read_query(file: SqlFile) -> Query:
    parameters = []
    for name, kind, default, description in _DECLARATION.findall("\n".join(file.header)):
        parameters.append(Parameter(name, kind, Parameter(name, kind, None, description).parse(default), description))
    description = " ".join(line for line in file.header if not line.startswith("$"))
    body = "".join(file.text.splitlines(keepends=True)[len(file.header) :])
    return Query(file.name, description, tuple(parameters), body, file.text)

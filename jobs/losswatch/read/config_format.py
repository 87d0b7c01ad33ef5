"""What a toolkit's config.py says about its config files."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from losswatch.toolkits import registry


class Keys:
    """The dotted keys of a file."""

    def __init__(self, keys: Iterable[str]) -> None:
        self._lines = "\n".join(keys)

    def has(self, pattern: str) -> bool:
        return bool(re.search(rf"^(?:{pattern})$", self._lines, re.MULTILINE))


Values = Mapping[str, str | None]
"""Options by key."""


@dataclass(frozen=True)
class ConfigFormat:
    # Names such as learning_rate are everybody's, so a file should also show a key that is the toolkit's own.
    recognises: Callable[[Keys], bool]
    order: int = 0  # a file goes to the toolkit of the lowest order that recognises it
    other_files: str = ""  # a pattern for the names of its YAML and JSON files that are no training configs
    companions: str = ""  # a pattern for the names of files, besides YAML, to read with a log that is named alone
    counts_with_units: str = ""  # a pattern for its options whose value may have a multiplier and a unit, as 10ku has
    lists_with_commas: str = ""  # a pattern for those of them in which a comma parts values, and does not group digits
    reads_first_document: bool = False  # it passes over any further YAML documents, where others refuse them
    # The options of a file that give way to this option, when that is on the trainer's command line.
    overruled: Callable[[str, str | None], Iterable[str]] = lambda key, value: ()
    # From a config's options and the trainer's flags that `check` was given: the options to add, and what was assumed.
    command_line: Callable[[Values, Values], tuple[Values, str | None]] | None = None


@cache
def config_formats() -> dict[str, ConfigFormat]:
    """The CONFIG of each toolkit's config.py, in the order in which they are tried."""
    formats = {toolkit: module.CONFIG for toolkit, module in registry.modules("config").items()}
    return dict(sorted(formats.items(), key=lambda item: item[1].order))


@cache
def any_format(field: str) -> re.Pattern[str]:
    """One of the patterns of `ConfigFormat`, for all toolkits at once."""
    patterns = [pattern for format in config_formats().values() if (pattern := getattr(format, field))]
    return re.compile("|".join(patterns) or "(?!)")

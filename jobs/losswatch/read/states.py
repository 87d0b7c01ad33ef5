"""Reads the files in which a trainer keeps its history as data, such as JSON, instead of as lines."""

from collections.abc import Callable
from fnmatch import fnmatchcase

from losswatch.read.rows import Rows
from losswatch.toolkits import registry

MAX_STATE_BYTES = 256 << 20


def state_reader(name: str) -> Callable[[bytes, int], Rows] | None:
    """The `read(data, source)` of the toolkit whose state.py has a glob for this file name in NAMES."""
    modules = registry.modules("state").values()
    return next((module.read for module in modules if any(fnmatchcase(name, glob) for glob in module.NAMES)), None)

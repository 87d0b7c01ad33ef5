"""The problems that every trainer's rules have in common."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from unicodedata import normalize

from losswatch.checking.config import Config
from losswatch.checking.problems import EDITS, Edit, Problem, listed, put, remove


def missing(config: Config, key: str, what: str, whole: bool = True, outcome: str = "refused") -> Problem:
    """A required option. A file that is not `whole` names no files of its own, and leaves them to another source."""
    summary = f"{key} is not set, and {config.title} refuses to start without it."
    advice = f"Set {key} to {what}. If the command line or another file gives it, use --set or --merge."
    return Problem("missing_option", outcome if whole else "info", key, summary, (), advice)


def inert(
    config: Config, keys: Iterable[str], because: str, *edits: Edit, severity: str = "warning", advice: str = ""
) -> Iterator[Problem]:
    """One problem for those of `keys` that the config sets. With no edits and no advice, the remedy removes them."""
    if idle := [key for key in keys if config.changed(key)]:
        verb, them = ("have", "them") if idle[1:] else ("has", "it")
        summary = f"{listed(idle)} {verb} no effect, because {because}. {config.title} ignores {them} in silence."
        remedy = edits or (() if advice else tuple(map(remove, idle)))
        advice = advice or (f"{EDITS}, or remove {them}." if edits else f"{EDITS}.")
        yield Problem("inert_option", severity, idle[0], summary, remedy, advice)


def heads_and_width(config: Config, key: str, width: int, width_key: str) -> Iterator[Problem]:
    heads = config.count(key)
    if heads and width % heads:
        summary = f"{key} {heads} does not divide {width_key} {width}, so {config.title} crashes before the first step."
        fitting = min((n for n in range(1, 129) if not width % n), key=lambda n: abs(n - heads))
        yield Problem("conflicting_options", "fails", key, summary, (put(key, fitting),))


def near_miss(config: Config, key: str, names: str) -> Iterator[Problem]:
    """For an option that takes more names than can be listed: a value that is nearly one of these."""
    if config.dumped or not config.written:
        return  # It may be a fork's name. If the trainer refused it, the log says so.
    known, items = {name.lower(): name for name in names.split()}, config.items(key)
    for item in items:
        typed = normalize("NFKC", item[:100]).lower()
        near = get_close_matches(typed, known, 1, 0.85) or [name for name in known if name == f"{typed}decay"]
        if near and item not in known.values():
            mended = [known[near[0]] if one == item else one for one in items]
            summary = f'{key} has the value "{item[:40]}", which {config.title} refuses.'
            yield Problem("invalid_value", "fails", key, summary, (put(key, mended if items[1:] else mended[0]),))
            return

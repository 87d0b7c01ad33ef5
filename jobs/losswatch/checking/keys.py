"""Finds the keys that a trainer does not read as they were meant: misspelt, misplaced, outdated or unknown."""

from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from losswatch.checking.catalogue import Catalogue, Entry, Release, catalogue, release_of, version_of
from losswatch.checking.config import Config, setting_keys, trainer
from losswatch.checking.problems import EDITS, Problem, listed, move, remove
from losswatch.toolkits import registry

MAX_UNKNOWN_KEYS = 100
"""How many of one config's unknown keys are judged. Seeking the nearest name takes a millisecond."""

_SIMILARITY = 0.82
_COMMON_NAMES = {
    "lr": "learning_rate",
    "warmup": "warmup_steps",
    "max_steps": "max_steps",
    "num_layers": "layers",
    "num_heads": "heads",
    "d_model": "width",
}


class Guess(NamedTuple):
    """What a key that is no option stands for."""

    rule: str
    written: str  # The key, or the section above it that is at fault.
    meant: tuple[str, ...] = ()  # The likeliest first.
    because: str = ""


def key_problems(config: Config) -> Iterator[Problem]:
    if not config.written or config.fork:
        return
    # A key, or a section, that holds a YAML anchor is there to be referred to.
    anchors = tuple(f"{_outermost_unknown(config, key)}." for key in config.remarked("anchor"))
    refuses = config.trainer.refuses_unknown(config.release)
    unknown = []
    for key in config.given:
        entry = config.catalogue.find(key)
        if key in config.trainer.flags or key in config.catalogue.sections:
            continue
        if entry and not entry.fork:
            yield from _outdated(config, key, entry)
        elif refuses or not f"{key}.".startswith(anchors):
            unknown.append(key)
    faults: dict[str, Problem] = {}
    for key in islice(unknown, MAX_UNKNOWN_KEYS):
        guess = _guess(config.toolkit, config.release, key)
        if guess.written not in faults:
            faults[guess.written] = _unknown(config, key, guess, refuses)
    yield from faults.values()


def _outermost_unknown(config: Config, key: str) -> str:
    top = key.partition(".")[0]
    return key if top in config.catalogue.sections else top


def _outdated(config: Config, key: str, entry: Entry) -> Iterator[Problem]:
    stated, since, until = config.stated_release, release_of(entry.since), release_of(entry.until)
    # A build between two releases has the number of the first and options of the second.
    if stated and since[0] > stated[0] and not config.dumped:
        refuses = config.trainer.refuses_unknown(stated)
        summary = f"{key} came with {config.title} {version_of(since)}, so {version_of(stated)} {_verb(refuses)}."
        advice = f"Upgrade {config.title}, or {EDITS}."
        yield Problem("outdated_option", "refused" if refuses else "warning", key, summary, (remove(key),), advice)
    gone = bool(until) and until <= config.release
    if not gone and (not until or stated or config.launched):
        return
    refuses = config.trainer.refuses_unknown(max(until, config.release))
    new, successor = config.trainer.renamed.get(key), config.trainer.successors.get(key)
    matters = bool(successor or new) and new not in config.given
    fate = f"was renamed to {new}" if new else "was removed"
    summary = f"{key} {fate} in {config.title} {version_of(until)}, which {_verb(refuses)}."
    if not gone:
        summary += " The other keys fit an earlier release too."
    elif not stated:
        summary += f" {config.newest_key[1]} shows that this config is for {version_of(config.newest_key[0])} or later."
    edit = move(key, new) if new and matters else remove(key)
    advice = successor or f"{EDITS}."
    yield Problem(
        "outdated_option",
        "info" if not gone else "refused" if refuses else "warning" if matters else "info",
        key,
        summary,
        () if successor else (edit,),
        advice if gone else f"For {version_of(until)} or later, {advice[0].lower()}{advice[1:]}",
    )


def _unknown(config: Config, key: str, guess: Guess, refuses: bool) -> Problem:
    written, title = guess.written, config.title
    free = [meant for meant in guess.meant if config.given.get(meant + key.removeprefix(written)) is None]
    # Of the transforms that have an option of this name, the config's own come first.
    used = " ".join(value or "" for name, value in config.given.items() if name.endswith("transforms"))
    free.sort(key=lambda meant: (config.catalogue.entries.get(meant) or Entry("", "")).needs not in used)
    outcome = "refused" if refuses else "warning"
    if config.trainer.expands_prefixes and (longer := _expansions(config, key.partition(".")[0])):
        name = key.partition(".")[0]
        if len(longer) == 1 and name == key:
            summary = f"{name} is no option of {title}, which reads it as {longer[0]} only because that begins alike."
            return Problem("misspelt_option", "info", key, summary, (move(name, longer[0]),))
        refuses, outcome = True, "refused"
    if guess.rule == "misplaced_option":
        section = written.rpartition(".")[0]
        here = f"Under {section}" if section else "At the top level"
        places = free or guess.meant
        homes = [f"under {home}" if (home := meant.rpartition(".")[0]) else "at the top level" for meant in places]
        name = written.rpartition(".")[2]
        summary = f"{name} belongs {listed(homes[:3], 'or')}. {here}, {title} {_verb(refuses)}."
        if not free:
            return Problem(guess.rule, outcome if refuses else "info", key, summary, (remove(written),))
        if "*" in free[0]:
            return Problem(guess.rule, outcome, key, summary, (), f"Move it {homes[0]}, where * is a name of yours.")
        return Problem(guess.rule, outcome, key, summary, (move(written, free[0]),))
    summary = f"{written} is no option of {title}, which {_verb(refuses)}."
    if free:
        meant = free[0].rpartition(".")[2] if free[0].rpartition(".")[0] == written.rpartition(".")[0] else free[0]
        summary += f" {guess.because or 'Its nearest is'} {meant}."
        return Problem(guess.rule, outcome, key, summary, (move(written, free[0]),))
    name = written.rpartition(".")[2]
    if successor := [text for old, text in config.trainer.successors.items() if old.rpartition(".")[2] == name]:
        return Problem("outdated_option", outcome, key, summary, (), successor[0])
    advice = f"{EDITS}, unless it is for a fork or a later release, or for a script of yours."
    return Problem("unknown_option", "refused" if refuses else "info", key, summary, (remove(written),), advice)


def _verb(refuses: bool) -> str:
    return "refuses it and does not start" if refuses else "ignores it in silence"


def _expansions(config: Config, start: str) -> list[str]:
    """The options of the training command whose names begin so."""
    entries = config.catalogue.entries
    if start in entries:
        return []
    found = (entry for key, entry in entries.items() if key.startswith(start) and "." not in key)
    return [entry.key for entry in found if entry.type != "any" and entry.exists_in(config.release)]


@lru_cache(maxsize=8192)
def _guess(toolkit: str, release: Release, key: str) -> Guess:
    """Tries the section that holds the key before the key itself, so that one edit mends all of a section."""
    known, parts = catalogue(toolkit), key.split(".")[-20:]
    nodes = [key.rsplit(".", depth)[0] for depth in reversed(range(len(parts)))]
    nodes = [node for node in nodes if node not in known.sections] or [key]
    for node in nodes:
        for find in (_elsewhere, _respelt_nearby, _renamed, _foreign, _respelt_anywhere):
            guess = find(toolkit, node)
            rest = key.removeprefix(node)
            if fitting := tuple(meant for meant in guess.meant if _is_current(known, meant + rest, release)):
                return guess._replace(meant=fitting)
    # A section that the trainer has no use for is one problem, however many keys it holds.
    return Guess("unknown_option", nodes[0] if "." not in nodes[0] else key)


def _is_current(known: Catalogue, key: str, release: Release) -> bool:
    entry = known.find(key)
    return bool(entry and not entry.fork and entry.exists_in(release))


def _elsewhere(toolkit: str, key: str) -> Guess:
    name = key.rpartition(".")[2]
    homes = [*catalogue(toolkit).by_name.get(name, ())]
    # A section that the user names, such as a corpus, may have slipped out of its own.
    named = [f"{section[:-1]}{name}" for section in catalogue(toolkit).by_name.get("*", ())]
    return Guess("misplaced_option", key, _ranked(toolkit, key, homes) + (tuple(named) if key == name else ()))


def _respelt_nearby(toolkit: str, key: str) -> Guess:
    known = catalogue(toolkit)
    section, dot, name = key.rpartition(".")
    names = _near(name, list(known.by_name))
    return Guess("misspelt_option", key, tuple(f"{section}{dot}{near}" for near in names))


def _respelt_anywhere(toolkit: str, key: str) -> Guess:
    by_name = catalogue(toolkit).by_name
    names = _near(key.rpartition(".")[2], list(by_name))
    homes = (home for near in names for home in _ranked(toolkit, key, by_name[near]) if "*" not in home)
    return Guess("misspelt_option", key, tuple(homes))


def _renamed(toolkit: str, key: str) -> Guess:
    """An option that the trainer, or the one that it grew out of, had under another name and maybe at another level."""
    name, renamed = key.rpartition(".")[2], trainer(toolkit).renamed
    new = [new for old, new in renamed.items() if old.rpartition(".")[2] == name]
    return Guess("outdated_option", key, tuple(new), "It is an old name of")


def _foreign(toolkit: str, key: str) -> Guess:
    """Another trainer's name for a setting that both have, or one that is common in the field."""
    if setting := _COMMON_NAMES.get(key.rpartition(".")[2]):
        return Guess("misspelt_option", key, tuple(setting_keys(toolkit).get(setting, [])[:1]), "Its name here is")
    for other, title in _titles().items():
        for setting, keys in setting_keys(other).items():
            if other != toolkit and key.rpartition(".")[2] == keys[0].rpartition(".")[2]:
                own = setting_keys(toolkit).get(setting, [])[:1]
                return Guess("misspelt_option", key, tuple(own), f"It is {title}'s name for")
    return Guess("misspelt_option", key)


def _near(name: str, names: list[str]) -> list[str]:
    """The names that differ only in case, dashes or the order of their words, and then those spelt nearly alike."""
    plain = {_plain(known): known for known in names}
    typed = _plain(name[:100])
    reordered = [known for words, known in plain.items() if sorted(words.split()) == sorted(typed.split())]
    close = [plain[words] for words in get_close_matches(typed, plain, 5, _SIMILARITY if len(typed) > 5 else 0.75)]
    return [known for known in dict.fromkeys(reordered + close) if known != name]


def _plain(name: str) -> str:
    return name.lower().replace("_", " ").replace("-", " ").strip()


def _ranked(toolkit: str, key: str, homes: list[str]) -> tuple[str, ...]:
    """Those that give a shared setting first, then the ones in the same part of the file, then the shallowest."""
    usual, top = {keys[0] for keys in setting_keys(toolkit).values()}, key.partition(".")[0]
    return tuple(sorted(homes, key=lambda home: (home not in usual, not home.startswith(top), home.count("."))))


def _titles() -> dict[str, str]:
    return {name: toolkit.traits["title"] for name, toolkit in registry.toolkits().items()}

"""Turns the catalogues of known errors into rows. docs/extending.md describes their format."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

Catalogue = Mapping[str, Mapping[str, Any]]
Catalogues = Mapping[str | None, Catalogue]  # by toolkit; the shared one is under None

_GAP = re.compile(r"\{(\w*)\}")
_SPECIAL = re.compile(r"[\\.+*?()|\[\]{}^$]")
# An option, a number or a path, without the quotes and the punctuation around it.
_WORD = r"""['"]?([^\s'",;]*[^\s'",;.:])['"]?"""
MOST_NAMES = 2
_TELLING_LENGTH = 24


def entries(catalogues: Catalogues) -> Iterator[tuple[str | None, ...]]:
    """The toolkit, cause, kind, explanation, remedy and blamed rules or options of each entry."""
    kinds = {cause: entry["kind"] for own in catalogues.values() for cause, entry in own.items() if "kind" in entry}
    for toolkit, own in catalogues.items():
        for cause, entry in own.items():
            blames = " ".join(entry.get("blames", ())) or None
            yield toolkit, cause, kinds.get(cause, "error"), entry.get("cause"), entry.get("remedy"), blames


def phrases(catalogues: Catalogues) -> Iterator[tuple[object, ...]]:
    """The toolkit, cause, position, longest literal, pattern and names of each phrase."""
    for toolkit, own in catalogues.items():
        said = ((cause, phrase) for cause, entry in own.items() for phrase in entry.get("says", ()))
        for position, (cause, phrase) in enumerate(said):
            literal, pattern, names = _parsed(phrase)
            yield toolkit, cause, position, literal, pattern, *[*names, "", ""][:MOST_NAMES]


def telling_patterns(catalogues: Mapping[str, Catalogue]) -> Iterator[tuple[str, str]]:
    """The toolkit and pattern of each phrase that is long enough to show which toolkit printed it."""
    for toolkit, own in catalogues.items():
        said = (phrase for entry in own.values() if entry.get("kind") != "symptom" for phrase in entry.get("says", ()))
        yield from ((toolkit, pattern) for literal, pattern, _ in map(_parsed, said) if len(literal) >= _TELLING_LENGTH)


def _parsed(phrase: str) -> tuple[str, str, list[str]]:
    parts = _GAP.split(phrase.removeprefix("^"))
    literals, gaps = parts[::2], parts[1::2]
    between = [_WORD if name else ".*?" for name in gaps]
    pattern = "".join(_escaped(text) + gap for text, gap in zip(literals, [*between, ""], strict=True))
    names = [f"{{{name}}}" for name in gaps if name]
    pattern = "(?is)" + "^" * phrase.startswith("^") + pattern + "()" * (MOST_NAMES - len(names))
    return max(literals, key=len).lower(), pattern, names


def _escaped(text: str) -> str:
    return _SPECIAL.sub(lambda match: "\\" + match[0], text)

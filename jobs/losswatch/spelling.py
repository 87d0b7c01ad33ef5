"""What a misspelt name was meant to be."""

from collections.abc import Iterable
from difflib import get_close_matches


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence, after a space, that offers the nearest of `known`. Empty if none is near, or if `name` is known."""
    names = list(known)
    nearest = get_close_matches(name, names, n=1) or get_close_matches(name.lower(), names, n=1)
    nearest = nearest or [right for right in names if right.startswith(name)]
    return f" Did you mean {nearest[0]}?" if nearest and name not in names else ""

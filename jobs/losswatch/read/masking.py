"""Hides keys, tokens and passwords in text and in options. docs/secrets.md says what is hidden and what stays.

Every rule treats all digits alike, so a text has a secret only if it has one with each digit set to 0.
"""

import hashlib
import json
import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import pairwise

from losswatch.read.randomness import is_unguessable, random_strings
from losswatch.read.secret_names import is_secret, names_file, names_secret, names_version
from losswatch.read.secret_places import ITEM_BREAK, Span, placed_secrets

MASK = "***"

Hide = Callable[[str], str]
Finder = Callable[[str], Iterable[Span]]

_MASKED = re.compile(r"\*\*\*(?:#[0-9a-f]{2}(?:[0-9a-f]{6})?)?")
_WITHOUT_FINGERPRINT = re.compile(r"(?<!\*)\*\*\*(?![#*])")
_PLAIN_WORD = re.compile(r"[A-Za-z][a-z_-]{0,9}|[-+.\de]*")
_ONE_NAME = re.compile(r"(?!(?:https?|ftps?)://)[^\s?=]+")
_HASH = re.compile(r"[^A-Z\s?=]+|[^a-z\s?=]+")
_ANY = (placed_secrets, random_strings)
_PLACED = (placed_secrets,)
_MOST_ROUNDS = 4
_DEEPEST = 100
_LONGEST_CACHED = 2000


def mask_secrets(text: str) -> str:
    """`text` with `***` for whatever is named as a secret, stands where one does, or looks like one."""
    return _short_text(text) if len(text) < _LONGEST_CACHED else _text(text)


def mask_path(path: str) -> str:
    """`mask_secrets` for what should be the name of a file, which may look random."""
    return _masked(path, _PLACED if _ONE_NAME.fullmatch(path) else _ANY, _bare)


def mask_option(key: str, value: str | None) -> str | None:
    """The stored value of the option with this dotted key. Each `***` has a fingerprint, so that a change shows."""
    if value is None:
        return None
    return _short_option(key, value) if len(value) < _LONGEST_CACHED else _option(key, value)


def _text(text: str) -> str:
    return _masked(text, _ANY, _bare)


def _option(key: str, value: str) -> str:
    # What was hidden without a fingerprint cannot be compared, so the rest of that value gets none either.
    hide = _bare if _WITHOUT_FINGERPRINT.search(value) else _fingerprinted
    *sections, name = key.split(".")
    if any(map(names_secret, sections)):
        return _hidden(value, hide)
    structure = _structure(value)
    if structure is None:
        return _scalar(name, value, hide)
    masked = _item(name, structure, hide)
    return masked if isinstance(masked, str) else _json(masked)


_short_text = lru_cache(maxsize=16384)(_text)
_short_option = lru_cache(maxsize=16384)(_option)


def _structure(value: str) -> object:
    """The list or mapping that `value` is the stored form of, if any."""
    if not value.startswith(("[", "{")):
        return None
    try:
        structure = json.loads(value)
        return structure if _json(structure) == value and _depth(structure) < _DEEPEST else None
    except (ValueError, RecursionError):
        return None


def _depth(value: object) -> int:
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return 1 + max(map(_depth, items), default=0)


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, sort_keys=True)


def _item(name: str, value: object, hide: Hide) -> object:
    if isinstance(value, dict):
        if names_secret(name):
            return hide(_json(value))
        # Kubernetes and others list variables as {name: ..., value: ...}.
        entries = {mask_secrets(key): item for key, item in value.items()}
        variable = str(entries.get("name", entries.get("key")))
        names = {"value": variable} if names_secret(variable) else {}
        return {key: _item(names.get(key, key), item, hide) for key, item in entries.items()}
    if isinstance(value, list):
        return _list(name, value, hide)
    if isinstance(value, str):
        return _scalar(name, value, hide)
    return hide(_json(value)) if is_secret(name, _json(value)) else value


def _list(name: str, items: list[object], hide: Hide) -> list[object]:
    """A list may be a command, where a flag names the item after it."""
    items = [
        _item(str(before) if _is_secret_flag(before) else name, item, hide) for before, item in pairwise([None, *items])
    ]
    words = [str(item) if isinstance(item, str | int) and ITEM_BREAK not in str(item) else "-" for item in items]
    masked = _masked(ITEM_BREAK.join(words), _PLACED, hide).split(ITEM_BREAK)
    if len(masked) != len(words):
        return [hide(_json(items))]
    return [item if new == word else new for item, word, new in zip(items, words, masked, strict=True)]


def _is_secret_flag(item: object) -> bool:
    return isinstance(item, str) and item.startswith("-") and "=" not in item and names_secret(item)


def _scalar(name: str, value: str, hide: Hide) -> str:
    if is_secret(name, value):
        return _hidden(value, hide)
    if _PLAIN_WORD.fullmatch(value) and len(value) < 16:
        return value
    understood = (names_file(name) and _ONE_NAME.fullmatch(value)) or (names_version(name) and _HASH.fullmatch(value))
    return _masked(value, _PLACED if understood else _ANY, hide)


def _masked(text: str, finders: Iterable[Finder], hide: Hide) -> str:
    """Hiding one secret changes what stands next to another, so this repeats until nothing more is found."""
    for _ in range(_MOST_ROUNDS):
        before = text
        for find in finders:
            text = _replaced(text, find(text), hide)
        if text == before:
            return text
    return hide(text)


def _replaced(text: str, spans: Iterable[Span], hide: Hide) -> str:
    merged: list[list[int]] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1][1] = max(merged[-1][1], end)
        else:
            merged.append([start, end])
    pieces, done = [], 0
    for start, end in merged:
        pieces += [text[done:start], _hidden(text[start:end], hide)]
        done = end
    return "".join([*pieces, text[done:]])


def _hidden(secret: str, hide: Hide) -> str:
    return secret if _MASKED.fullmatch(secret) else hide(secret)


def _bare(_: str) -> str:
    return MASK


def _fingerprinted(secret: str) -> str:
    """A secret that could be guessed gets 8 bits, which one in 256 of all guesses match. So none can be confirmed."""
    secret = secret.strip("'\"")
    digest = hashlib.blake2s(secret.encode(errors="replace"), person=b"losswtch").hexdigest()
    return f"{MASK}#{digest[: 8 if is_unguessable(secret) else 2]}"

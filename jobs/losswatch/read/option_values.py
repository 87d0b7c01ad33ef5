"""One spelling for each value of an option, so that equal values compare equal."""

import json
import re
import struct
from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache

from losswatch.read.config_format import any_format
from losswatch.read.masking import mask_option

Scalar = str | int | float | bool | None

_WORDS: dict[str, Scalar] = {"": None, "~": None, "null": None, "true": True, "false": False}
_SWITCHES: dict[str, Scalar] = {"yes": True, "on": True, "no": False, "off": False}
_NUMBER = re.compile(
    r"([-+]?(?:(?:0|[1-9][0-9_]{0,30})(?:\.[0-9]{0,30})?|\.[0-9]{1,30})(?:[eE][-+]?[0-9]{1,2})?)([kKMGT]?)([ute]?)"
)
_MULTIPLIERS = {"": 1, "k": 10**3, "K": 10**3, "M": 10**6, "G": 10**9, "T": 10**12}
# Version 1.10 is not 1.1, and `no` is Norwegian.
_TEXTUAL = re.compile(r".*(version|lang|langs|language)")


def option_value(key: str, value: object) -> str | None:
    """The stored form of a value: a bare scalar, JSON for a longer list, or None for anything empty."""
    plain = _scalar(key, value) if isinstance(value, str) else _plain(key, value)
    return mask_option(key, plain if plain is None or isinstance(plain, str) else _json(plain))


def _json(value: object) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    return repr(value) if isinstance(value, int | float) else json.dumps(value, ensure_ascii=False, sort_keys=True)


def _plain(key: str, value: object) -> object:
    if isinstance(value, Mapping):
        return {str(name): _plain(str(name), item) for name, item in value.items()} or None
    if isinstance(value, list | tuple):
        items = [_plain(key, item) for item in value]
        return items[0] if len(items) == 1 else items or None
    return None if value is None else _scalar(key, str(value))


def _scalar(key: str, text: str) -> Scalar:
    return _short_scalar(key, text) if len(text) < 200 else _parse_scalar(key, text)


def _parse_scalar(key: str, text: str) -> Scalar:
    text = text.strip() or text
    lower = text.lower()
    if lower in _WORDS or text == "None":
        return _WORDS.get(lower)
    if _TEXTUAL.fullmatch(key):
        return text
    if lower in _SWITCHES:
        return _SWITCHES[lower]
    match = _NUMBER.fullmatch(text.replace(",", "") if "," in text and _groups_digits(key) else text)
    if not match or ((match[2] or match[3]) and not any_format("counts_with_units").fullmatch(key)):
        return text
    number = _number(Decimal(match[1].replace("_", "")) * _MULTIPLIERS[match[2]])
    return f"{number}{match[3]}" if number and match[3] in ("t", "e") else number


def _groups_digits(key: str) -> bool:
    return bool(any_format("counts_with_units").fullmatch(key) and not any_format("lists_with_commas").fullmatch(key))


_short_scalar = lru_cache(maxsize=16384)(_parse_scalar)


def _number(exact: Decimal) -> int | float:
    if exact == exact.to_integral_value():
        return int(exact)
    # A trainer may dump single-precision numbers with nine digits: 0.1 comes back as 0.100000001.
    number, short = float(exact), float(f"{exact:.6g}")
    return short if short % 1 and struct.pack("f", short) == struct.pack("f", number) else number

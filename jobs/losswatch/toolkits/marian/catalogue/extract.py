"""Reads the training options out of Marian's config parser, for losswatch.checking.generate."""

import re
from collections.abc import Iterator

from losswatch.checking.catalogue import Entry
from losswatch.checking.generate import Source, stored

OLDEST = (1, 1)

_TEXT = r'"(?:[^"\\]|\\.)*"'
_COMMENT_OR_TEXT = re.compile(rf"//.*|/\*[\s\S]*?\*/|#if 0[\s\S]*?#endif|({_TEXT})")
_FUNCTION = re.compile(r"^void ConfigParser::(add\w+)\(.*?^}", re.MULTILINE | re.DOTALL)
_TRAINING = re.compile(r"addOptions(Common|General|Model|Training|Valid\w*)|addSuboptions\w+")
_DECODER_BLOCK = re.compile(r"^( +)if\(mode_ == \w+::(mode::)?translat\w+\) \{$.*?^\1}", re.MULTILINE | re.DOTALL)
_CLI11 = re.compile(
    rf'cli\.add\w*<(?P<type>[\w:<> ]+)>\(\s*"(?:--)?(?P<key>[\w-]+)[^"]*",(?:{_TEXT}|[^",;])*?'
    rf"(?:,\s*(?P<default>(?:{_TEXT}|[^;\"])*?))?\)(?:\s*->[^;]*)?;"
)
_BOOST = re.compile(r'\("(?P<key>[\w-]+)[^"]*",\s*po::value<(?P<type>[\w:<> ]+)>(?P<default>)')
_TYPES = {"bool": "bool", "int": "int", "size_t": "int", "float": "float", "double": "float"}


def options(source: Source) -> Iterator[Entry]:
    (parser,) = source.texts(r"src/common/config_parser\.cpp")
    code = _COMMENT_OR_TEXT.sub(lambda match: match[1] or "", parser)
    entries: dict[str, Entry] = {}
    for function in _FUNCTION.finditer(code):
        if _TRAINING.fullmatch(function[1]):
            body = _DECODER_BLOCK.sub("", function[0])
            for found in [*_BOOST.finditer(body), *_CLI11.finditer(body)]:
                kind = _TYPES.get(re.findall(r"\w+", found["type"])[-1], "str") + "[]" * ("vector" in found["type"])
                entry = Entry(found["key"], kind, default=_default(found["default"], kind))
                # An option that is defined twice has a default that depends on the build.
                entries[entry.key] = entry if entries.get(entry.key, entry) == entry else Entry(entry.key, kind)
    yield from entries.values()
    # Marian writes these to the config beside a model, and passes over them when it reads that back.
    yield from (Entry(key, "any") for key in ("version", "special-vocab", "num-devices"))


def _default(code: str | None, kind: str) -> str:
    """Empty where the default is computed."""
    if code is None:
        return {"bool": "false", "int": "0", "float": "0"}.get(kind, "")
    items = [item.strip() for item in re.sub(r"^std::vector<.*?>\(|[{}]\)?", "", code.strip()).split(",")]
    if not all(re.fullmatch(rf"{_TEXT}|true|false|-?[\d.]+(e-?\d+)?f?", item) for item in items):
        return ""
    return stored([item[1:-1] if item.startswith('"') else re.sub("f$", "", item) for item in items])

"""Tells a trainer's config from other YAML and JSON files, and reads it."""

import json
import re
from collections.abc import Iterable

from losswatch.errors import UnreadableFileError
from losswatch.read.config_format import Keys, any_format, config_formats
from losswatch.read.options import MAX_CONFIG_BYTES, TOO_LARGE, Option, YamlSyntaxError, is_remark, parse_options

_CONFIG_NAME = re.compile(r".*\.(ya?ml|json)", re.IGNORECASE)
_OTHER_NAME = re.compile(r"(vocab|tokenizer)\.(ya?ml|json)", re.IGNORECASE)
_ANY_KEY = re.compile(r"^([^\S\n]*)[\"“”']?([\w-]+)[\"“”']?[^\S\n]*[:=\uff1a]", re.MULTILINE)
_TOP_KEY = re.compile(r"^[\w\"']", re.MULTILINE)
_FLOW_MAPPING = re.compile(r"\A\s*\{|^\w{1,20}: *\{", re.MULTILINE)
_DOCUMENT_MARK = re.compile(r"^(\.\.\.|---)(?: +#.*| *)$", re.MULTILINE)

_LINE_SLIPS = [
    (re.compile(r"^ *\t"), "is indented with a tab. Use spaces"),
    (re.compile(r"[\u00a0\u202f\u2007\u3000]"), "has a non-breaking space. Type an ordinary space there"),
    (re.compile(r"[“”\u2018\u2019„]"), "has a typographic quote. Type a straight one"),
    (re.compile(r"^\s*[\w.-]+:[^\s]"), "has no space after the colon. Add one"),
    (re.compile(r"^\s*[\w.-]+\s*[=\uff1a]"), "has no plain colon after the key. Write `key: value`"),
    (re.compile(r"^\s*```"), "is a Markdown code fence. Remove it"),
]
_TEXT_SLIPS = [
    (re.compile(r"^[\u00a0\u202f\u2007\u3000]|^[\w.-]+[\u00a0\u202f]+$|\.[\u00a0\u202f]"), _LINE_SLIPS[1][1]),
    (re.compile(r"^(\[\")?[“\u2018„].+[”\u2019“](\"\])?$"), _LINE_SLIPS[2][1]),
]
# Thousands separators, a decimal comma, or a typographic minus.
_NUMBER_SLIP = re.compile(
    r"\d{1,3}([,'\u2019 \u00a0\u202f]\d{3})+(\.\d+)?|\d{1,3}(\.\d{3}){2,}|\d+,\d+([eE]-?\d+)?|\u2212[\d.]+"
)
_LIST_OPTION = re.compile(r"devices|gpu|rank|vocabs|accum_steps|params|file|path|name|dir|prefix")


def is_config_name(name: str) -> bool:
    """Whether a file of this name may be a training config."""
    if not _CONFIG_NAME.fullmatch(name):
        return False
    return not (_OTHER_NAME.fullmatch(name) or any_format("other_files").fullmatch(name.lower()))


def is_companion_name(name: str) -> bool:
    """Whether a file of this name completes a log beside it."""
    return (is_config_name(name) and name.endswith((".yml", ".yaml"))) or bool(any_format("companions").fullmatch(name))


def read_config(data: bytes, toolkit: str | None = None) -> tuple[str, list[Option]] | None:
    """The toolkit and the options of a training config, or None for any other file. `toolkit` settles which it is."""
    # The limit is in bytes, and a caller may have read only one byte past it.
    oversized = len(data) > MAX_CONFIG_BYTES
    text = data.decode(json.detect_encoding(data), errors="replace").replace("\r\n", "\n").replace("\r", "\n")
    # Judged by keys alone first, so that a vocabulary is never parsed and a broken config is still known as one.
    keys = list(_loose_keys(text[:MAX_CONFIG_BYTES]))
    if not (toolkit or _toolkit_of(keys) or _FLOW_MAPPING.search(text)):
        return None
    try:
        if oversized:
            raise UnreadableFileError(TOO_LARGE)
        joined, split = _as_one_document(text)
        options = parse_options(joined, remarks=True)
    except UnreadableFileError as error:
        if not (toolkit or _toolkit_of(keys)):
            return None
        raise _explained(error, text) from None
    toolkit = toolkit or _toolkit_of(key for _, key, _ in options) or _toolkit_of(keys)
    if not toolkit:
        return None
    if split and config_formats()[toolkit].reads_first_document:
        options = [option for option in options if option[0] < split[0][0]]
    _refuse_slips(options, text)
    return toolkit, options + split


def _as_one_document(text: str) -> tuple[str, list[Option]]:
    """The text without the lines that end its document early, and a remark on the first of them."""
    keys = [found.start() for found in _TOP_KEY.finditer(text)] if "..." in text or "---" in text else []
    # Dashes may open the document. Dots cannot.
    marks = _DOCUMENT_MARK.finditer(text, 0, keys[-1]) if keys else iter(())
    if not (mark := next((one for one in marks if one[1] == "..." or one.start() > keys[0]), None)):
        return text, []
    middle = _DOCUMENT_MARK.sub("", text[mark.start() : keys[-1]])
    remark = (text.count("\n", 0, mark.start()) + 1, f"<split>{mark[1]}", mark[1])
    return text[: mark.start()] + middle + text[keys[-1] :], [remark]


def _loose_keys(text: str) -> Iterable[str]:
    """Dotted keys, going by indentation alone."""
    parents: list[tuple[int, str]] = []
    for indent, name in _ANY_KEY.findall(text):
        while parents and parents[-1][0] >= len(indent):
            parents.pop()
        parents.append((len(indent), name))
        yield ".".join(name for _, name in parents[:4])


def _toolkit_of(keys: Iterable[str]) -> str | None:
    known = Keys(keys)
    return next((toolkit for toolkit, format in config_formats().items() if format.recognises(known)), None)


def _explained(error: UnreadableFileError, text: str) -> UnreadableFileError:
    """The error in terms of the typing slip behind it. The parser may notice a slip one option late."""
    if isinstance(error, YamlSyntaxError):
        lines = [line.partition(" #")[0] for line in text.split("\n")[: error.lines[-1]]]
        filled = [(n, line) for n, line in enumerate(lines, 1) if line.strip() and not line.startswith("#")]
        suspects = [(n, line) for n, line in filled if n <= error.lines[0]][-2:]
        for number, line in [*reversed(suspects), *filled[-1:]]:
            for slip, cause in _LINE_SLIPS:
                if slip.search(line):
                    return UnreadableFileError(f"line {number} {cause}")
    return error


def _refuse_slips(options: list[Option], text: str) -> None:
    """Refuses slips that are valid YAML, but that the trainer would not read as they were meant."""
    for line, key, value in options:
        if is_remark(key) or any_format("counts_with_units").fullmatch(key):
            continue
        for slip, cause in _TEXT_SLIPS:
            if slip.search(key) or slip.search(value or ""):
                raise UnreadableFileError(f"line {line} {cause}")
        if value and _NUMBER_SLIP.fullmatch(value) and not _LIST_OPTION.search(key):
            raise UnreadableFileError(
                f"line {line} sets {key} to {value}, which the trainer reads as text. "
                "Write the number without separators, and with a point before any decimals"
            )

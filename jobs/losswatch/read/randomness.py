"""Finds secrets by their look: strings that a generator made and no person would choose as a name."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from string import ascii_letters, digits

from losswatch.read.secret_names import names_file, names_version
from losswatch.read.secret_places import Span

# For each letter, those that commonly follow it. They make 96% of the pairs in English and in code, with a few
# added for the field's abbreviations (bpe, fp, gpu, lr, nmt, src, tgt, wmt), and 44% of random pairs.
_FOLLOWERS = (
    "abcdgiklmnprstuvwxy baceijlorsuyp cacehiklmorstupn dadeilorstu eabcdefgiklmnopqrstvwxyu faefilorstup "
    "gaehilnorsupt haeiortu iabcdefglmnoprstvxz jeao keilsap ladefilopstuyrm mabdeimopstu nacdefgiklnopstuvm "
    "oabcdfgiklmnoprstuvw padeiloprstuyh qu racdefgiklmnoprstuvy sacehiklmopstuyr tacdefhilmoprstuwyg uabcefgilmnprstd "
    "vaeio waehinorsm xceipt yenpst zea"
)
# How much a pair of neighbours speaks for a random string, roughly as the log of the odds.
_COMMON_PAIR, _COMMON_CAPITALS, _RARE_PAIR, _INNER_CAPITAL = -1.0, -0.25, 2.0, 2.0
_LETTER_AND_DIGIT, _TWO_DIGITS, _SEPARATOR = 1.0, -0.75, -2.0
_RANDOM_FROM = 10.0
# People break long names with separators, so each character beyond the shortest in one piece counts too.
_PER_UNBROKEN_CHARACTER = 0.5
_SHORTEST = 12
_SHORTEST_UNGUESSABLE = 20

_WORD = re.compile(r"""[^\s'"`=,;()\[\]{}<>|]{8,}""")
# A word such as `user:password@host` or `PATH=a:b` has several parts, of which each may be a file or not.
_PART = re.compile(r"(?:[^:@]|:(?=[/\\]))+")
_BETWEEN_DOTS = re.compile(r"[^:./]{8,}")
_SEGMENT = re.compile(rf"[A-Za-z0-9+_-]{{{_SHORTEST},}}")
_BASE64 = re.compile(r"(?<!:)(?<!:/)[A-Za-z0-9+/]{20,}")
_PATH_WORD = re.compile(r"(?:^|/)[A-Z]?[a-z]{4,}\d{0,4}(?:/|$)")
_HEX = re.compile(
    r"(?<![0-9a-f])(?:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
    r"|(?=\d{0,40}[a-f])(?=[a-f]{0,40}\d)(?:[0-9a-f]{24,}|(?<![g-z])[0-9a-f]{16,}))",
    re.IGNORECASE,
)
# The last word before a hash, as in `commit 3f2a`, `sha256:3f2a` and `/resolve/3f2a`.
_LABEL = re.compile(r"""([A-Za-z][\w-]*)['"]?[:= /@]{1,3}['"]?$""")
_BEFORE_VERSION = re.compile(
    r"(?:/(?:resolve|blob|tree|raw|commits?|snapshots|runs|archive)/|\w@|\bv\d[\w.+-]* |GPU-|MIG-|\+g?"
    r"|(?i:checked out|checkout) '?)$"
)
# Clouds and schedulers give machines random names.
_BEFORE_HOST = re.compile(r"""(?i:running on|process on|node|pod)[:= '"]{1,3}$""")
_AFTER_HOST = " as process "
_POINTER = re.compile(r"\dx[0-9a-fA-F]{1,16}")
_ADDRESS = re.compile(
    r"(?<![a-z])(?!s\da?:|gs:|hdfs:|file:|hf:)[a-z][a-z\d+]{1,20}://|\?\w"
    r"|^(?:[\w.-]{1,200}\.(?:com|org|net|io)|(?:[a-z\d-]{1,63}\.){2,5}[a-z]{2,3})[:/]"
    r"|(?:^|/)(?:(?:web)?hooks?|api|services|ping|push|token)/"
)
_BUCKET = re.compile(r"\w+://[^/]+")
_BEFORE_ADDRESS = re.compile(r"""\b(?i:url|uri|endpoint|get|post|put)[:= '"]{1,4}$""")
_FILE = re.compile(
    r"^(?:(?:\.{1,2}|~\w{0,32}|\$\w{1,64}|\w{2,4}:/)/|[a-z]:[\\/]|/(?:home|users|tmp|mnt|data|scratch|content|var|opt"
    r"|usr|work|media|root|nfs|gpfs|lustre|net|srv|nix|kaggle|project|storage|volumes|share)\w{0,10}/)"
    r"|(?:\.(?:pt|pth|npz|bin|ckpt|safetensors|model|spm|vocab|txt|tsv|csv|jsonl?|ya?ml|gz|zst|log|py|sh|so|lua|cpp)"
    r"|/[^/]{1,255}\.[a-z]{2})[.\d]{0,12}$",
    re.IGNORECASE,
)
_WITH_SYMBOLS = re.compile(
    r"(?=.*[a-z])(?=.*[A-Z])(?=.*(?:[!#^&*]|\w[$%@]\w))(?!\$[A-Z_]{2}|%\w%)[\w!#$%^&*@?+~-]{8,128}"
)
# A metric such as Recall@10, a user on a host, and a C++ pointer or reference.
_NO_PASSWORD = re.compile(r"\w+(?:@\d{1,2}|@\w+-[\w-]+|[*&]{1,2})")
_REACH = 60


def random_strings(text: str) -> Iterator[Span]:
    """Where `text` has strings that look generated, other than the names of files and the hashes of versions."""
    for word in _WORD.finditer(text):
        is_address = _ADDRESS.search(word[0]) or _stands_before(_BEFORE_ADDRESS, text, word.start())
        if is_address or not _FILE.search(word[0]):
            yield from (one.span() for one in _BETWEEN_DOTS.finditer(text, *word.span()) if _is_typed_password(one[0]))
        for part in _PART.finditer(text, *word.span()):
            is_login = _BUCKET.fullmatch(part[0]) and text.startswith((":", "@"), part.end())
            may_be_file = not (is_address or is_login)
            if not (may_be_file and _FILE.search(part[0])):
                yield from _credentials(part, in_path=may_be_file and ("/" in part[0] or "\\" in part[0]))


def _credentials(part: re.Match[str], in_path: bool) -> Iterator[Span]:
    for run in _BASE64.finditer(part.string, *part.span()):
        if "/" in run[0] and _has_both_cases(run[0]) and not _PATH_WORD.search(run[0]) and _is_random(run[0]):
            yield run.span()
    segments = _SEGMENT.finditer(part.string, *part.span())
    yield from (segment.span() for segment in segments if _is_credential(segment, in_path))


def _is_typed_password(word: str) -> bool:
    """Whether a word has what password policies ask for: both cases, a symbol, and a digit or random letters."""
    if len(word) > 128 or "***" in word or not _WITH_SYMBOLS.fullmatch(word) or _NO_PASSWORD.fullmatch(word):
        return False
    return any(map(str.isdigit, word)) or _is_random(re.sub(r"\W", "+", word))


def _is_credential(segment: re.Match[str], in_path: bool) -> bool:
    text, characters = segment.string, segment[0]
    if _POINTER.fullmatch(characters):
        return False
    if digest := _HEX.search(characters):
        if not (in_path or _is_version(text, segment.start() + digest.start())):
            return True
        characters = _HEX.sub("-", characters)
    if not _is_random(characters):
        return False
    # Folders and machines are given random names in one case.
    is_host = _stands_before(_BEFORE_HOST, text, segment.start()) or text.startswith(_AFTER_HOST, segment.end())
    return _has_both_cases(characters) or not (in_path or is_host or names_file(_label(text, segment.start())))


def is_unguessable(secret: str) -> bool:
    """Whether a secret has too many random characters for anyone to try them all."""
    parts = (part for part in re.findall(r"[A-Za-z0-9+/_-]+", secret) if len(part) >= _SHORTEST_UNGUESSABLE)
    return any(_evidence(part) >= 2 * _RANDOM_FROM or re.fullmatch("[0-9a-f-]{32,}", part) for part in parts)


def _stands_before(pattern: re.Pattern[str], text: str, position: int) -> re.Match[str] | None:
    return pattern.search(text, max(position - _REACH, 0), position)


def _is_version(text: str, position: int) -> bool:
    return bool(_stands_before(_BEFORE_VERSION, text, position)) or names_version(_label(text, position))


def _label(text: str, position: int) -> str:
    label = _stands_before(_LABEL, text, position)
    return label[1] if label else ""


def _has_both_cases(text: str) -> bool:
    return text != text.lower() and text != text.upper()


def _is_random(text: str) -> bool:
    if _evidence(text) >= _RANDOM_FROM:
        return True
    for piece in re.findall(rf"[A-Za-z0-9+/]{{{_SHORTEST},}}", text):
        needed = max(_RANDOM_FROM - _PER_UNBROKEN_CHARACTER * (len(piece) - _SHORTEST + 1), 0)
        if sum(map(_weights().__getitem__, pairwise(piece))) >= needed:
            return True
    return False


def _evidence(text: str) -> float:
    """The most that any stretch of `text` speaks for its being random."""
    weights, best, total = _weights(), 0.0, 0.0
    for pair in pairwise(text):
        total = max(total + weights.get(pair, _SEPARATOR), 0)
        best = max(best, total)
    return best


@cache
def _weights() -> dict[tuple[str, str], float]:
    common = {group[0] + follower for group in _FOLLOWERS.split() for follower in group[1:]}

    def weight(first: str, second: str) -> float:
        if first in "+/" or second in "+/":
            return 0
        if first.isdigit() or second.isdigit():
            return _TWO_DIGITS if (first + second).isdigit() else _LETTER_AND_DIGIT
        if first.islower() and second.isupper():
            return _INNER_CAPITAL
        if first != second and (first + second).lower() not in common:
            return _RARE_PAIR
        return _COMMON_CAPITALS if second.isupper() else _COMMON_PAIR

    characters = f"{ascii_letters}{digits}+/"
    return {(first, second): weight(first, second) for first in characters for second in characters}

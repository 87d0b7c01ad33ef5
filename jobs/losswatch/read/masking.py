"""Hides keys, tokens and passwords in options and log lines, before anything is stored."""

import re
from functools import lru_cache

MASK = "***"

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_ALWAYS_SECRET = re.compile(
    r"(passw(or)?d|passphrase|secret|credential|authorization|webhook|(api|access|private)key|(auth|access|api)token)s?$"
    r"|^(pass|pwd|auth|cookie|signature|sig|dsn)$"
)
# In translation a token is mostly a piece of text, and a key is often part of attention.
_NO_SECRET_BEFORE = frozenset(
    {"bos", "eos", "unk", "unknown", "pad", "padding", "sep", "cls", "mask", "blank", "start", "end", "stop", "special"}
    | {"prefix", "suffix", "src", "tgt", "source", "target", "lang", "language", "image", "decoder", "first", "last"}
    | {"per", "next", "sort", "query", "public", "metric", "missing", "unexpected", "invalid", "duplicate"}
)
_NO_SECRET_VALUE = re.compile(r"true|false|none|null|[-+.\d]{1,5}|[<\[｟].{0,30}[>\]｠]", re.IGNORECASE)

MAY_HOLD_SECRET = (
    r"://|pass|pwd|secret|credential|auth|token|key|cookie|sig|dsn|webhook|bearer|curl"
    r"|hf_|gh[pousr]_|github_pat_|glpat-|sk-|xox|a[ks]ia|aiza|eyj|wandb_v\d_"
)
_MAY_HOLD_SECRET = re.compile(MAY_HOLD_SECRET)
# Each keeps group 1 and hides the rest of the match.
_SHAPES = [
    re.compile(pattern)
    for pattern in (
        # An AWS secret may hold slashes. Digits before the first one are a port.
        r"(://[^\s/:@]{0,256}:)(?:[^\s/]{1,512}|(?!\d*/)[^\s@'\"]{1,512})(?=@)",
        r"(https?://)[^\s/:@]{1,512}(?=@)",
        r"(://(?:hooks\.slack\.com|discord(?:app)?\.com/api/webhooks|[\w.-]{1,64}\.webhook\.office\.com)/)[^\s'\"]+",
        r"(://api\.telegram\.org/bot)[^\s/'\"]+",
        r"(?i)(\bbearer\s|authorization['\"]?[:=] ?['\"]?(?:basic|token)\s)[\w.~+/=-]{8,}",
        r"(\s(?:-u|--user)[ =]['\"]?[^\s:]{1,256}:)[^\s'\"]+",
        r"(?<![\w-])()(?:hf_|gh[pousr]_|xox[a-z]-|AIza|A[KS]IA)(?=[a-z_-]{0,20}[A-Z\d])[A-Za-z\d]{12}[\w-]{4,}",
        r"(?<![\w-])()(?:github_pat_|glpat-|wandb_v1_|sk-(?=[\w-]{0,20}[A-Za-z\d]{20}))[\w-]{20,}",
        r"(?<![\w-])()eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]+",
        r"(?s)(-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----).+",
    )
]
# `--name `, `name=` or `name: `. The value is matched apart, since a harmless option's value can hold another.
_NAME = re.compile(r"(?<![\w-])(?:--?([A-Za-z][\w-]{0,80})[ \t]+(?!-)|([\w-]{1,80})['\"]?[ \t]?[=:][ \t]{0,8})")
_VALUE = re.compile(r"\"[^\"]*\"|'[^']*'|(?:Bearer |Basic |Token )?[^\s&'\"]+")


@lru_cache(maxsize=8192)
def names_secret(key: str) -> bool:
    """Whether an option of this name holds a secret: `hf_token` does, `bos_token` and `max_tokens` do not."""
    words = [word.lower() for word in _WORD.findall(key.rpartition(".")[2])]
    if not words:
        return False
    if words[-1] in ("url", "id", "value") and len(words) > 1:
        return bool(_ALWAYS_SECRET.search(words[-2]) or _ALWAYS_SECRET.search("".join(words[-3:-1])))
    if words[-1] in ("token", "key"):
        return len(words) == 1 or words[-2] not in _NO_SECRET_BEFORE
    return bool(_ALWAYS_SECRET.search(words[-1]) or _ALWAYS_SECRET.search("".join(words[-2:])))


def is_secret(key: str, value: str) -> bool:
    """Whether `value` must be hidden, given the name of its option."""
    if not value or not names_secret(key):
        return False
    return ("pass" in key.lower() and value.lower() not in ("true", "false")) or not _NO_SECRET_VALUE.fullmatch(value)


def mask_secrets(text: str) -> str:
    """`text` without the secrets in its URLs, flags and assignments, or anything shaped like a well-known key."""
    if not _MAY_HOLD_SECRET.search(text.lower()):
        return text
    for shape in _SHAPES:
        text = shape.sub(rf"\1{MASK}", text)
    kept, done = [], 0
    for name in _NAME.finditer(text):
        key = name[1] or name[2]
        if name.start() < done or not names_secret(key):
            continue
        value = _VALUE.match(text, name.end())
        if value and is_secret(key, value[0].strip("'\",)")):
            kept += [text[done : value.start()], MASK]
            done = value.end()
    return "".join([*kept, text[done:]])


def mask_option(key: str, value: str | None) -> str | None:
    """The stored form of the option with this dotted key, without its secrets."""
    if value is None:
        return None
    return MASK if is_secret(key, value) else mask_secrets(value)

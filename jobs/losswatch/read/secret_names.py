"""What the name of an option, a flag or a variable says about its value."""

import re
from functools import lru_cache

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_PASSWORD = (
    r"passw(or)?d|passwort|passphrase|passcode"
    r"|^(ssh|db|store|admin|user|root|smtp|ftp|mail|proxy)?(pass|pwd?)$|^(pswd?|pin)$"
)
_SECRET = re.compile(
    rf"({_PASSWORD}|secret|credential|authorization|webhook|(api|access|private|secret|license|wandb)key"
    r"|(auth|access|api|hf|bot|github|gitlab|slack|csrf)token|(hub|lab|gh)pat|sessionid)s?$"
    r"|^(auth|cookie|signature|sig|dsn|creds|psk|otp|jwt|bearer|sas|salt)$"
)
# These make a secret from anywhere in a name, as in `password_prod`.
_SECRET_INSIDE = re.compile(r"passw(or)?d|passphrase|secret(?!ar)|(api|access|private)key|(auth|access|api|hf)token")
# A name that ends in one of these tells where a secret is or what it is like.
_ABOUT_A_SECRET = re.compile(r"file|path|dir|env|var|name|type|length|error|exception|required|stdin|timeout|user")
# In translation a token is mostly a piece of text, a key is often part of attention, and a pass goes over the data.
_NO_SECRET_BEFORE = frozenset(
    {"bos", "eos", "unk", "unknown", "pad", "padding", "sep", "cls", "mask", "blank", "start", "end", "stop", "special"}
    | {"prefix", "suffix", "src", "tgt", "source", "target", "lang", "language", "image", "decoder", "first", "last"}
    | {"per", "next", "sort", "query", "public", "metric", "missing", "unexpected", "invalid", "duplicate"}
    | {"single", "second", "multi", "forward", "backward"}
)
_NO_SECRET_VALUE = re.compile(r"true|false|none|null|[-+.\d]{1,5}|[<\[｟].{0,30}[>\]｠]", re.IGNORECASE)
_FILE = re.compile(
    r"(path|file|filename|dir|directory|folder|model|vocab|vocabulary|checkpoint|ckpt|set|log|output|host|hostname)s?"
    r"|from|data|src|tgt|tempdir|logdir|corpus|tokenizer|shortlist"
)
_VERSION = re.compile(r"version|revision|rev|commit|sha|md|hash|checksum|digest|uuid|run|job|experiment|name|device")


@lru_cache(maxsize=8192)
def _words(name: str) -> tuple[str, ...]:
    return tuple(word.lower() for word in _WORD.findall(name.rpartition(".")[2]))


@lru_cache(maxsize=8192)
def names_secret(name: str) -> bool:
    """Whether a value of this name is a secret: that of `hf_token` is, those of `bos_token` and `max_tokens` not."""
    words = _words(name)
    if not words or _ABOUT_A_SECRET.fullmatch(words[-1]):
        return False
    if words[-1] in ("url", "id", "value") and len(words) > 1:
        return bool(_SECRET.search(words[-2]) or _SECRET.search("".join(words[-3:-1])) or words[-2] == "session")
    if words[-1] in ("token", "key", "pass"):
        return len(words) == 1 or words[-2] not in _NO_SECRET_BEFORE
    return any(map(_SECRET.search, (words[-1], "".join(words[-2:])))) or bool(_SECRET_INSIDE.search("".join(words)))


def is_secret(name: str, value: str) -> bool:
    """Whether `value` must be hidden because of its name. A short number is no token, but it can be a password."""
    if not value or not names_secret(name):
        return False
    if re.search(_PASSWORD, _words(name)[-1]):
        return value.lower() not in ("true", "false", "none", "null")
    return not _NO_SECRET_VALUE.fullmatch(value)


def names_file(name: str) -> bool:
    """Whether a value of this name is a file, a folder or a machine, which may be called anything."""
    words = _words(name)
    return bool(words and (_FILE.fullmatch(words[-1]) or words[0] == "path"))


def names_version(name: str) -> bool:
    """Whether a value of this name identifies a version or a run, as a hash may."""
    words = _words(name)
    return any(map(_VERSION.fullmatch, words[-2:] if words[-1:] == ("id",) else words[-1:]))

"""Finds secrets by what stands around them. This is the only way to find a weak password, which looks like a word."""

import re
from collections.abc import Iterator
from itertools import chain

from losswatch.read.secret_names import is_secret, names_secret

Span = tuple[int, int]

# Joins the items of a list so that they read as a command. It counts as white space, and no secret spans it.
ITEM_BREAK = "\x1f"

# Every repetition that can fail is bounded, which keeps the time linear.
_QUOTE = r"""\\{0,3}['"]"""
# Between two arguments, in a shell or in the list that Python prints for a command.
_GAP = rf"(?:\s{{1,40}}|{_QUOTE}, ?[bu]?{_QUOTE})"
_QUOTED = rf"""\\"[^"{ITEM_BREAK}]{{0,4096}}"|[bu]?(?:"[^"{ITEM_BREAK}]{{0,4096}}"|'[^'{ITEM_BREAK}]{{0,4096}}')"""
_BARE = r"""(?:[^\s'"]|(?<=\S)['"](?=\w))+"""
_ARGUMENT = rf"(?P<secret>{_QUOTED}|{_BARE})"
_LATER = rf"\b[^;|\n]{{0,200}}?{_GAP}"
_DOTTED_HOST = r"(?:[A-Za-z][\w-]{0,62}\.[\w.-]{0,200}[A-Za-z]|\d{1,3}(?:\.\d{1,3}){3})"
_IN_LOGIN = r"""(?:(?!://)[^\s'"]){1,512}"""

# A pattern is compiled and run only if the text, in lower case, holds one of the words that it is listed under.
_PLACES = {
    "@": [
        # A URL's password may hold slashes and at signs. Digits and a slash are a port, unless a host follows.
        rf":(?://|\\/\\/)[^\s/:]{{0,256}}:(?P<secret>[^\s/]{{1,512}}(?=@{_DOTTED_HOST})|{_IN_LOGIN}(?=@{_DOTTED_HOST})"
        rf"|(?!\d{{1,5}}/){_IN_LOGIN}(?=@)|[^\s/]{{1,512}}(?=@))",
        rf"://(?!localhost:)[\w-]{{1,256}}:(?P<secret>\d{{1,5}}/(?:{_IN_LOGIN})?)(?=@[A-Za-z])",
        r"https?://(?P<secret>[^\s/:@]{1,512})(?=@)",
        r"""(?<![^\s'"=(,])[\w.-]{1,64}:(?!//)(?P<secret>[^\s'":]{1,256})(?=@(?!sha\d)[\w-]{1,63}[.:/(]\w)""",
    ],
    "://": [
        r"://(?:hooks\.slack\.com|discord(?:app)?\.com/api/webhooks|[\w.-]{1,64}\.webhook\.office\.com|ntfy\.sh)/"
        r"""(?P<secret>[^\s'"]+)""",
    ],
    "/bot": [r"""(?:://api\.telegram\.org/bot|/bot(?=\d{5,12}:))(?P<secret>[^\s/'"]+)"""],
    "bearer authorization": [
        r"""(?i)(?:\bbearer\s|authorization['"]?[:=,] ?b?['"]?[a-z]{3,8}\s)(?P<secret>[\w.~+/=-]{8,})"""
    ],
    "-u": [
        rf"""(?<![^\s'"])(?:-[uU]|--(?:proxy-)?user)(?:=|{_GAP})?['"]?"""
        rf"""(?!\+|\d{{1,9}}:\d{{1,9}}\b)[^\s:%'"]{{1,256}}[:%](?!//)(?P<secret>{_BARE})""",
    ],
    "-p": [
        # Programs whose password has a flag of one letter, or none.
        rf"\b(?:sshpass|mysql\w{{0,8}}|mariadb|mongo\w{{0,8}}|login|\dza?|rar){_LATER}-p{_GAP}?+(?!-){_ARGUMENT}",
        rf"\b(?:(?:un)?zip|sqlcmd|ipmitool|mosquitto_[ps]ub){_LATER}-P{_GAP}{_ARGUMENT}",
    ],
    "redis-cli ldap openssl": [
        rf"\b(?:redis-cli{_LATER}-a|ldap\w{{1,8}}{_LATER}-w|openssl{_LATER}-k){_GAP}{_ARGUMENT}"
    ],
    "login": [rf"\b(?:wandb|vault){_GAP}login{_GAP}(?:--[\w-]{{1,20}}{_GAP}){{0,4}}(?!-|https?:|failed){_ARGUMENT}"],
    "htpasswd alias": [
        rf"\b(?:htpasswd{_GAP}-\w{{0,4}}b\w{{0,4}}|mc{_GAP}alias{_GAP}set{_GAP}\S{{1,64}})(?:{_GAP}\S{{1,200}}){{2}}{_GAP}"
        + _ARGUMENT,
    ],
    "sqlplus": [rf"\bsqlplus{_GAP}\w{{1,64}}/(?P<secret>[^\s@]+)"],
    "lftp": [rf"\blftp{_LATER}-u{_GAP}[\w.@-]{{1,64}},{_ARGUMENT}"],
    "echo printf": [
        r"""\b(?:echo|printf) (?P<secret>[^\s|][^|\n]{0,256}?) ?\| ?(?:sudo -S|kinit|[^|;\n]{0,200}-stdin|gh auth)"""
    ],
    "password": [rf"\blogin{_GAP}\S{{1,64}}{_GAP}password{_GAP}{_ARGUMENT}"],
    "auth login credentials": [rf"(?i)(?:auth|login|credentials)=?\((?:{_QUOTED}), ?(?P<secret>{_QUOTED})"],
    "identified": [rf"(?i)\bidentified by {_ARGUMENT}"],
    "-----begin": [rf"-----BEGIN [A-Z ]{{0,20}}PRIVATE KEY(?: BLOCK)?-----(?P<secret>[^{ITEM_BREAK}]+)"],
    # In a sentence, what follows the word is the password only if it is no word itself.
    "pass key token secret": [
        r"(?i)(?:pass(?:word|wd|phrase)|(?:api|secret|access|auth)[ _-]?(?:key|token)|secret|\w[._]token|token(?= is))"
        rf"(?: is| was| provided:| for \S{{1,64}}(?::| is))?[ \t]"
        rf"(?P<secret>{_QUOTED}|(?=[^\s/]{{0,40}}\d)\w[^\s'\"/]{{4,}})"
    ],
}
# Keys that their issuers mark with a prefix. These alone can match a text that is one name or path.
_PREFIXED = [
    r"(?<![\w-])(?P<secret>(?:hf_|gh[pousr]_|xox[a-z]-|AIza|A[KS]IA)(?=[a-z_-]{0,20}[A-Z\d])[A-Za-z\d]{12}[\w-]{4,})",
    r"(?<![\w-])(?P<secret>(?:github_pat_|glpat-|wandb_v\d_|xox[a-z]-\d|sk-(?=[\w-]{0,20}[A-Za-z\d]{20}))[\w-]{20,})",
    r"(?<![\w-])(?P<secret>eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]+)",
]
_SEVERAL_PARTS = re.compile(r"[\s:=,%<]")
_NAME = r"[A-Za-z][\w-]{0,80}+"
# The value is matched apart from its name, since a harmless option's value can hold another name.
_NAMED = re.compile(
    rf"(?<![\w-])(?:--?(?P<flag>{_NAME}){_GAP}(?!-)"
    rf"|(?:set|setx|setenv|ENV){_GAP}(?P<variable>[\w.-]{{1,80}}+){_GAP}(?![=:])"
    rf"|(?i:name|key){_QUOTE}?[=:] ?{_QUOTE}?(?P<entry>{_NAME}){_QUOTE}?,? {_QUOTE}?(?i:value){_QUOTE}?[=:] ?"
    rf"|(?<=\(['\"])(?P<pair>{_NAME})['\"], ?"
    rf"|(?<=<)(?P<element>{_NAME})>"
    rf"|(?P<assigned>[\w-]{{1,80}}+)(?:{_QUOTE}\]?)?[ \t]{{0,40}}(?:=>|:=|[=:]|%\dD)[ \t]{{0,40}})"
)
_VALUE = re.compile(rf"""{_QUOTED}|['"]?(?:Bearer |Basic |Token )?(?:(?!&&|&[\w.-]{{1,40}}=|</)[^\s'"]|['"](?=\w))+""")


def placed_secrets(text: str) -> Iterator[Span]:
    """Where the secrets are, in any order. They may overlap."""
    folded = text.casefold() if _SEVERAL_PARTS.search(text) else ""
    hinted = (places for hints, places in _PLACES.items() if any(map(folded.__contains__, hints.split())))
    for place in chain(_PREFIXED, *hinted):
        yield from (match.span("secret") for match in re.finditer(place, text))
    done = 0
    for named in _NAMED.finditer(text):
        name = named[named.lastindex or 0]
        if named.start() < done or not names_secret(name):
            continue
        value = _VALUE.match(text, named.end())
        if value and is_secret(name, value[0].strip("'\",)")):
            yield value.span()
            done = value.end()

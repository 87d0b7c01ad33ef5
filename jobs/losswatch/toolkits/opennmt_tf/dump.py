"""OpenNMT-tf's dump of its merged config: YAML (JSON before 1.18) on the lines after `Using parameters:`."""

import re
from functools import lru_cache
from itertools import takewhile

from losswatch.errors import UnreadableFileError
from losswatch.read.dialect import Reading
from losswatch.read.lines import Lines
from losswatch.read.options import Option, parse_options

_LONGEST_DUMP = 2000
_OPENING = re.compile(
    r"(?P<wrapper>.*?)(?:INFO:tensorflow:|[\d-]{10} [\d:.]{15}: I \S+\] |I\d{4} [\d:.]+ +\d+ \S+\] )?"
    r"Using parameters:\s*(?P<rest>.*)"
)
_DUMP_LINE = re.compile(r" +\S|- |\}|[a-z_]+:(?: |$)")


def read_dumps(openings: Lines, reading: Reading) -> None:
    options: list[Option] = []
    for index, file in zip(openings.index, reading.file_of(openings.index), strict=True):
        file_end = reading.file_starts[file + 1] if file + 1 < len(reading.file_starts) else len(openings.buffer.text)
        text = openings.buffer.text[index : min(index + _LONGEST_DUMP, file_end)]
        # Line breaks that were converted twice leave an empty line after every line.
        spacing = 2 if len(text) > 1 and text[1].as_py().isspace() else 1
        lines = (line.as_py().decode(errors="replace").rstrip() for line in text[::spacing])
        opening = _OPENING.search(next(lines))
        if not opening:
            continue
        # A wrapper prefixes every line of the message, the logger only its first.
        wrapper = re.compile(re.sub(r"\d+", r"\\d+", re.escape(opening["wrapper"].lstrip("\ufeff\ufffd"))))
        unwrapped = (line[match.end() :] if (match := wrapper.match(line)) else "" for line in lines)
        dump = "\n".join([opening["rest"], *takewhile(_DUMP_LINE.match, unwrapped)])
        options += [(index + (line - 1) * spacing, key, value) for line, key, value in _options(dump)]
    reading.add_options(options)


@lru_cache(maxsize=256)
def _options(dump: str) -> list[Option]:
    try:
        return parse_options(dump)
    except UnreadableFileError:
        return []

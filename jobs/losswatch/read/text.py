"""Gets the plain text out of a log as it was saved: coloured, as UTF-16, with holes, or inside JSON."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby

from losswatch.errors import UnreadableFileError
from losswatch.read.lines import Lines
from losswatch.read.reader import PROGRESS_LINE
from losswatch.read.zeros import Zeros

MAX_LINE_BYTES = 16 << 20
MAX_NOTEBOOK_BYTES = 256 << 20

_NOTEBOOK = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*"(?:cells|nbformat\w*|metadata)"\s*:')
_RECORD = '{"log":"'
# A log whose start was zeroed begins in mid-record.
_DOCKER = re.compile(rb'(?:\0[^\n]*+\n)?\{"log":"')
_ESCAPE = re.compile(rb"\x1b\[[0-9;?]*[ -/]*[@-~]")
_CUT_REACH = 256 << 10


def plain_text(blocks: Iterable[bytes], zeros: Zeros | None = None) -> Iterator[bytes]:
    """The text in chunks that can be read one at a time. Every chunk but the last ends with a line break.

    `zeros` learns of the stretches of zero bytes, which are left out with the start of the line that each cuts.
    """
    zeros, blocks = zeros or Zeros(), iter(blocks)
    head = next(blocks, b"")
    blocks = chain([head], blocks)
    if _NOTEBOOK.match(head):
        return map(_unstyled, _chunks([_notebook_outputs(blocks).replace(b"\0", b"")]))
    chunks: Iterator[bytes] = map(zeros.without_cut_lines, _chunks(zeros.marked(blocks)))
    if _DOCKER.match(head):
        chunks = _chunks(_docker_messages(chunk, zeros).replace(b"\0", b"") for chunk in chunks)
    return map(_unstyled, chunks)


def _chunks(blocks: Iterable[bytes]) -> Iterator[bytes]:
    pending = b""
    for block in blocks:
        if b"\r" in block:
            block = block.replace(b"\r\n", b"\n") if b"\n" in block else block.replace(b"\r", b"\n")
        if cut := _cut(pending):
            yield pending[:cut]
        pending = pending[cut:] + block
        _refuse_long_line(pending)
    yield pending


def _refuse_long_line(text: bytes) -> None:
    start = 0
    while len(text) - start > MAX_LINE_BYTES:
        start = text.rfind(b"\n", start, start + MAX_LINE_BYTES + 1) + 1
        if not start:
            raise UnreadableFileError(f"it has a line longer than the limit of {MAX_LINE_BYTES >> 20} MB")


def _cut(text: bytes) -> int:
    """Where to end a chunk: after a progress line if one is near, so that no message of several lines is split."""
    end = text.rfind(b"\n") + 1
    start = text.rfind(b"\n", 0, max(end - _CUT_REACH, 0)) + 1
    if start == end:
        return end
    lines = Lines.of(text[start:end])
    progress = lines.matches(PROGRESS_LINE).nonzero()[0]
    if not len(progress):
        return end if start else 0
    return text.index(b"\n", start + lines.starts[progress[-1]]) + 1


def _unstyled(text: bytes) -> bytes:
    """Without a terminal's colours, and without the no-break spaces of a log that was copied from a web page."""
    text = text.replace("\N{NO-BREAK SPACE}".encode(), b" ") if b"\xa0" in text else text
    return _ESCAPE.sub(b"", text) if b"\x1b" in text else text


def joined(blocks: Iterable[bytes], limit: int, what: str) -> bytearray:
    """All of a file that can only be read whole. `what` names its kind in the refusal."""
    data = bytearray()
    for block in blocks:
        data += block
        if len(data) > limit:
            raise UnreadableFileError(f"it is {what} larger than the limit of {limit >> 20} MB")
    return data


def _notebook_outputs(blocks: Iterator[bytes]) -> bytes:
    data = joined(blocks, MAX_NOTEBOOK_BYTES, "a notebook")
    try:
        texts = [text for cell in json.loads(data).get("cells", []) for text in _cell_texts(cell.get("outputs", []))]
    except (ValueError, AttributeError, TypeError, RecursionError) as error:
        if b'"cell_type"' not in data:
            return b""
        raise UnreadableFileError(f"it is a damaged notebook ({error})") from None
    return "".join(text.removesuffix("\n") + "\n" for text in texts if text).encode(errors="replace")


def _cell_texts(outputs: list[dict[str, str]]) -> Iterator[str]:
    """A stream is saved in pieces that may end in mid-line, so its pieces are joined."""
    for _, pieces in groupby(outputs, lambda output: output.get("name")):
        yield "".join("".join(piece.get("text", "")) or "\n".join(piece.get("traceback", [])) for piece in pieces)


def _docker_messages(text: bytes, zeros: Zeros) -> bytes:
    """The `log` fields of Docker's JSON lines. A record that is still being written is left for later."""
    whole = text if text.endswith(b'"}') else text[: text.rfind(b"\n") + 1]
    lines = filter(None, whole.decode(errors="replace").split("\n"))
    records = ",".join(line for line in lines if not zeros.lost_bytes or line.startswith(_RECORD))
    try:
        return "".join(record["log"] for record in json.loads(f"[{records}]")).encode(errors="replace")
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise UnreadableFileError(f"it is a damaged Docker log ({error})") from None

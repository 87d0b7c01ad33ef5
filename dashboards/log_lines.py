"""The lines around a finding, read from the log itself for as long as it holds what was ingested."""

from losswatch.analysis.records import Record
from losswatch.errors import LosswatchError
from losswatch.read.content import MAX_TEXT_BYTES, Content, open_file, read_lines
from losswatch.read.masking import mask_secrets
from losswatch.warehouse.readings import readings

from .data import Data

_LONGEST_LINE = 2000


class NoLinesError(Exception):
    """Says why a finding's lines cannot be shown."""


def lines_around(data: Data, finding: Record, reach: int) -> dict[int, str]:
    """The lines by number, with secrets masked."""
    path, line = finding["path"], finding["line"]
    read = readings(data.snapshot, path, finding["run_id"]) if path and line else []
    if not read:
        raise NoLinesError("No single line shows this finding.")
    if any(kind == "tensorboard" for kind, _, _ in read):
        raise NoLinesError("This finding comes from a TensorBoard file, which has no lines of text.")
    first = max(line - reach, 1)
    try:
        lines = read_lines(path, first, line + reach)
        # The check comes second, so that it also catches a file that is replaced meanwhile.
        unchanged = all(_begins_with(path, digest, size) for _, digest, size in read)
    except FileNotFoundError:
        raise NoLinesError("The file is no longer there, or is on another machine.") from None
    except (OSError, LosswatchError) as error:
        raise NoLinesError(f"The file cannot be read: {getattr(error, 'strerror', None) or error}.") from None
    if not unchanged:
        raise NoLinesError("The file has been overwritten or edited, so it no longer holds these lines.")
    return {number: _shown(text) for number, text in enumerate(lines, first)}


def _begins_with(path: str, digest: str, size: int) -> bool:
    with open_file(path) as file:
        content = Content(file, MAX_TEXT_BYTES, size)
        for _ in content.blocks():
            if content.size >= size:
                break
        return content.prefix_digest == digest


def _shown(line: str) -> str:
    """A line may be megabytes long, so only its start is masked, with room for a secret that the cut falls in."""
    start = line[: 4 * _LONGEST_LINE]
    masked = mask_secrets(start)
    return masked if start == line and len(masked) <= _LONGEST_LINE else f"{masked[:_LONGEST_LINE]} …"

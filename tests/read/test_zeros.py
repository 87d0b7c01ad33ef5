import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from losswatch.errors import UnreadableFileError
from losswatch.read import text
from losswatch.read.text import plain_text
from losswatch.read.zeros import Zeros

PIECES = st.lists(st.sampled_from([b"ab", b"\n", b"c\n", bytes(1), bytes(3), bytes(9)]), max_size=20)


@given(PIECES, st.integers(1, 30))
def test_where_blocks_end_makes_no_difference(pieces, size):
    data, zeros = b"".join(pieces), Zeros()
    read = b"".join(plain_text((data[start : start + size] for start in range(0, len(data), size)), zeros))
    stretches = list(re.finditer(rb"\0{8,}", data))
    assert read == re.sub(rb"[^\n]*\0{8}", b"", data).replace(b"\0", b"")
    assert zeros.lost_bytes == sum(len(stretch[0]) for stretch in stretches)
    assert zeros.first_line == (data.count(b"\n", 0, stretches[0].start()) + 1 if stretches else None)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-32"])
def test_wide_text_is_no_damage(encoding):
    zeros = Zeros()
    list(plain_text(["Step 1\r\n\r\n一Ā\n".encode(encoding)], zeros))
    assert not zeros.lost_bytes


@pytest.mark.parametrize("before", [b"", b"short\n", b"short\n" * 50])
@pytest.mark.parametrize("after", [b"", b"\n", b"\nshort\n"])
@pytest.mark.parametrize("size", [7, 1000])
def test_the_line_limit_holds_wherever_the_line_is(monkeypatch, before, after, size):
    monkeypatch.setattr(text, "MAX_LINE_BYTES", 100)

    def read(data):
        return b"".join(plain_text(data[start : start + size] for start in range(0, len(data), size)))

    assert read(before + b"x" * 100 + after) == before + b"x" * 100 + after
    with pytest.raises(UnreadableFileError, match="line longer"):
        read(before + b"x" * 101 + after)

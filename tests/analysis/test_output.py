"""Tables, JSON and CSV."""

import csv
import io
import json
import subprocess
from contextlib import redirect_stdout
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from losswatch.terminal.output import Format, write_rows
from tests.commands import LOSSWATCH

CELLS = st.recursive(st.none() | st.booleans() | st.integers() | st.floats() | st.text(), st.lists, max_leaves=4)


def written(names, rows, format=Format.table):
    with redirect_stdout(io.StringIO()) as out:
        write_rows(names, rows, format)
    return out.getvalue()


@pytest.fixture
def narrow_terminal(monkeypatch):
    monkeypatch.setattr("losswatch.terminal.output.terminal_width", lambda: 50)


def test_numbers_line_up_on_their_point():
    rows = [("a", 5, 1.5, True), ("日本", 1200, 1234567.0, None), (None, None, 0.125, False)]
    assert written(["name", "step", "loss", "ok"], rows).splitlines() == [
        "name  step         loss  ok",
        "a        5        1.5    true",
        "日本  1200  1234567",
        "                  0.125  false",
    ]


def test_a_pipe_gets_whole_cells_on_one_line():
    assert written(["text", "n"], [("word " * 99 + "\nend", 1)]).splitlines()[1] == "word " * 99 + "\\nend  1"


@pytest.mark.parametrize("word", ["word", "日本"])
def test_a_terminal_wraps_text_and_loses_none(narrow_terminal, word):
    text = written(["n", "text"], [(1, f"{word} " * 40)] * 4)
    assert max(map(cell_len, text.splitlines())) <= 50
    assert text.count(word) == 160


def test_a_terminal_names_the_columns_that_do_not_fit(narrow_terminal, capsys):
    names = [f"column_{number}" for number in range(7)]
    assert written(names, [range(7)] * 4).split()[:6] == [*names[:5], "0"]
    assert "2 more columns (column_5, column_6)" in capsys.readouterr().err
    assert written(names, [range(7)]).splitlines() == [f"column_{number}  {number}" for number in range(7)]


@given(st.lists(CELLS, min_size=1, max_size=4))
def test_any_row_is_valid_and_harmless_in_every_format(row):
    names = ["a", "a", "a_1", "a"][: len(row)]
    texts = {format: written(names, [row], format) for format in Format}
    assert not set("".join(texts.values())) & set("\x00\x07\x1b\x7f\x9b\r\u202e")
    (parsed,) = json.loads(texts[Format.json], parse_constant=pytest.fail)
    assert len(parsed) == len(row)
    assert texts[Format.table].count("\n") == 2
    assert len(list(csv.reader(io.StringIO(texts[Format.csv])))) == 2


def test_text_is_no_formula_and_numbers_stay_numbers():
    row = ["=1+1", "=1", " @SUM(A1)", "\t-2+3", "+cmd", "-1.5e-3", -2]
    cells = list(csv.reader(io.StringIO(written(list("abcdefg"), [row], Format.csv))))[1]
    assert cells == [f"'{text}" for text in row[:5]] + ["-1.5e-3", "-2"]


@pytest.mark.parametrize("format", Format)
def test_rows_are_written_before_the_last_is_known(format, capsys):
    def rows():
        for number in count():
            if number == 5000:
                assert "4999" in capsys.readouterr().out
                return
            yield (number,)

    write_rows(["n"], rows(), format)


@pytest.mark.parametrize("arguments", [["runs"], ["explain", "marian-11"], ["sql", "from range(1000000000000)"]])
def test_a_closed_pipe_is_quiet(examples_home, arguments):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([LOSSWATCH, *arguments, "-w", examples_home / "warehouse"], **pipes) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)

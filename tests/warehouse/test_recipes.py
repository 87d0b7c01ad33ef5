"""The recipes of docs/warehouse.md, run from its text."""

import re

import duckdb
import pytest

from losswatch.warehouse.connect import connect
from tests import ROOT
from tests.warehouse.writers import advance, stage, store

PAGE = ROOT / "docs" / "warehouse.md"


def recipe(heading):
    return re.search(rf"^### {heading}\n.*?^```\w+\n(.*?)^```", PAGE.read_text(), re.DOTALL | re.MULTILINE)[1]


def steps_from(heading):
    names = {}
    exec(recipe("Python") + recipe(heading), names)
    return names["steps"]


@pytest.fixture(params=["first commit", "lived in"])
def expected(request, folder, tmp_path, monkeypatch):
    """The `line` of each current step. A lived-in warehouse has replaced, uncommitted and appended files too."""
    monkeypatch.chdir(tmp_path)
    advance(folder)
    if request.param == "first commit":
        yield [1]
        return
    folder.append("steps", [{"line": 10}])
    with folder.transaction() as transaction:
        transaction.drop(transaction.parts("steps")[0])
        store(transaction, "steps", "select 20::bigint as line")
        transaction.commit()
    folder.append("steps", [{"line": 30}])
    folder.append("runs", [{"line": 40}])
    with folder.transaction() as transaction:
        stage(transaction)
        assert sorted(connect(folder.snapshot()).execute("select line from steps").fetchall()) == [(10,), (20,), (30,)]
        yield [10, 20, 30]


def test_duckdb(expected):
    assert sorted(duckdb.connect().sql(recipe("DuckDB")).to_arrow_table()["line"].to_pylist()) == expected


def test_pandas(expected):
    assert sorted(steps_from("pandas")["line"]) == expected


def test_spark(expected, spark):
    assert sorted(row.line for row in steps_from("Spark").collect()) == expected

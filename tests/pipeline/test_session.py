"""Statements that run at once."""

import duckdb
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from losswatch.pipeline.session import Session, Statement


@settings(max_examples=15)
@given(st.lists(st.sets(st.integers(0, 11), max_size=3), min_size=4, max_size=12))
def test_each_runs_after_those_that_it_needs_and_sees_the_variables(wanted):
    session, statements, expected = Session(duckdb.connect(), width=3), {}, []
    session.assign({"one": 1})
    for number, needs in enumerate(wanted):
        earlier = [f"t{need}" for need in needs if need < number]
        total = " + ".join(["getvariable('one')", *(f"(select n from {name})" for name in earlier)])
        statements[f"t{number}"] = Statement(f"create table t{number} as select {total} as n", earlier)
        expected.append(1 + sum(expected[need] for need in needs if need < number))
    session.run(statements, statements)
    assert [session.connection.execute(f"from {name}").fetchone()[0] for name in statements] == expected


@pytest.mark.parametrize("width", [1, 3])
def test_a_statement_with_nothing_to_do_runs_neither_itself_nor_what_it_comes_after(width):
    session = Session(duckdb.connect(), width=width)
    session.inline({"limits.least": 2})
    statements = {
        "numbers": Statement("create table numbers as select 1 as n"),
        "costly": Statement("select error('never wanted')"),
        "large": Statement(
            "?", ["costly"], "numbers where n >= getvariable('limits.least')", "create table large (n int)"
        ),
        "doubled": Statement("create table doubled as select 2 * n as n from numbers", ["numbers"]),
        "small": Statement("create table small as from doubled", ["doubled"], "numbers where n = 1"),
    }
    assert session.run(statements, ["large", "small"]) == statements.keys() - {"costly"}
    assert session.connection.execute("from large union all from small").fetchall() == [(2,)]


def test_a_failure_stops_the_others_and_is_the_error_raised():
    endless = Statement("create table sums as select sum(hash(range)) from range(1e13::bigint)")
    failing = Statement(
        "select error('broken') from (select sum(hash(range)) as n from range(3e7::bigint)) where n > 0"
    )
    statements = {"a": endless, "b": failing, "c": Statement("?"), "d": Statement("?")}
    with pytest.raises(duckdb.InvalidInputException, match="broken"):
        Session(duckdb.connect(), width=2).run(statements, statements)

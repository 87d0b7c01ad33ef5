"""Lets through the SQL of a user only if it cannot write a file.

DuckDB's own settings do not settle this: a file that may be read may also be overwritten. Nor does a statement's type:
EXPLAIN ANALYZE runs its statement, and `with a as (copy ...) select` counts as a SELECT.
"""

import re
from itertools import pairwise

import duckdb

from losswatch.errors import UsageError

# Patterns over a statement's tokens, in lower case, each followed by one space.
_QUERY = r"(select|from|with|values|table|pivot|unpivot|summarize|describe|desc|show) "
_READS = re.compile(rf"(\( )*{_QUERY}|explain (analy[sz]e )?(\( [^()]* \) )?{_QUERY}")
_CHANGES_ONLY_MEMORY = re.compile(
    r"(create|drop) (or replace )?(temp |temporary )?(table|view|macro|function|type|sequence) "
    r"|(insert|update|delete|alter table) "
    r"|(set|reset) (variable|timezone|time zone|threads|memory_limit) "
)
# The other table functions write logs, take memory addresses, or run SQL that is given as text.
_READING_FUNCTION = re.compile(
    r"(read|parquet|duckdb|pragma)_\w+|glob|sniff_csv|query_table|summary|json_each|json_tree"
    r"|range|generate_series|unnest|repeat|repeat_row|pg_timezone_names|icu_calendar_names"
)
_TABLE_FUNCTIONS = "select distinct function_name from duckdb_functions() where function_type = 'table'"


class RefusedError(UsageError):
    """The statement is not one that losswatch runs."""


def statements(connection: duckdb.DuckDBPyConnection, sql: str) -> list[str]:
    """The statements of `sql`, none of them run. Each is a query, or changes only the connection's own memory."""
    texts = _split(connection, sql)
    for text in texts:
        _check(connection, text, _READS, _CHANGES_ONLY_MEMORY)
    return texts


def one_query(connection: duckdb.DuckDBPyConnection, sql: str) -> str:
    """`sql`, if it is a single statement that changes nothing."""
    texts = _split(connection, sql)
    if len(texts) != 1:
        raise RefusedError(f"Give one query: this text holds {len(texts)} statements.")
    _check(connection, texts[0], _READS)
    return texts[0]


def _split(connection: duckdb.DuckDBPyConnection, sql: str) -> list[str]:
    if unusable := re.search(r"[\0\ud800-\udfff]", sql):
        raise RefusedError(f"The SQL is not UTF-8 text (character {unusable.start() + 1}). Save it as UTF-8.")
    # A statement's `query` has plain spaces where `sql` has a byte-order mark or a no-break space.
    return [statement.query for statement in connection.extract_statements(sql)]


def _check(connection: duckdb.DuckDBPyConnection, text: str, *allowed: re.Pattern[str]) -> None:
    tokens = _tokens(text)
    if "copy" in tokens:
        raise RefusedError(
            "COPY is not allowed, because it can overwrite the warehouse's files. "
            'Save a result with `losswatch sql --format`. If copy is a name here, write "copy".'
        )
    if not any(pattern.match(" ".join(tokens) + " ") for pattern in allowed):
        raise RefusedError(
            f"`{' '.join(tokens[:3])} ...` is not allowed, because the warehouse is read-only here. "
            "Use SELECT, PIVOT, DESCRIBE, SUMMARIZE, SHOW or EXPLAIN."
        )
    called = {name.strip('"`') for name, following in pairwise(tokens) if following.startswith("(")}
    for (name,) in connection.execute(_TABLE_FUNCTIONS).fetchall():
        if name in called and not _READING_FUNCTION.fullmatch(name):
            raise RefusedError(f"{name}() is not allowed, because it can do more than read. Write a plain query.")


def _tokens(text: str) -> list[str]:
    data = text.encode()  # DuckDB counts in bytes
    starts = duckdb.tokenize(text)
    ends = [start for start, _ in starts[1:]] + [len(data)]
    return [
        data[start:end].decode().strip().lower()
        for (start, kind), end in zip(starts, ends, strict=False)
        if kind != duckdb.token_type.comment
    ]

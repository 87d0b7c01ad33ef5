"""Runs what a user gives to `losswatch sql`: SQL, the name of a ready-made query, or a dot command."""

import re
import shlex
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cached_property

import duckdb

from losswatch.analysis.catalog import catalog
from losswatch.analysis.queries import Value, queries, read_query
from losswatch.cli.export import print_parquet
from losswatch.display import printable_lines
from losswatch.errors import UsageError
from losswatch.spelling import did_you_mean
from losswatch.sqlfiles import SqlFile
from losswatch.terminal.output import Format, Row, print_rows, write_rows
from losswatch.warehouse import schema
from losswatch.warehouse.connect import assign, connect
from losswatch.warehouse.guard import statements
from losswatch.warehouse.store import Warehouse

HELP = {
    "SQL;": "Run a statement, which may take several lines.",
    "NAME [PARAMETER=VALUE ...]": "Run a ready-made query.",
    ".queries [NAME]": "List the ready-made queries, or print the SQL of one.",
    ".tables": "List the tables and views.",
    ".columns [TABLE]": "List the columns of a table, or of all.",
    ".format table|json|csv": "Choose how results are printed.",
    ".help": "Print this list.",
    ".quit": "Leave, as Ctrl-D does. Ctrl-C stops a query.",
}
_NUMBER = re.compile(r"-?(0|[1-9]\d{0,17})(\.\d+)?(e[-+]?\d{1,2})?")
_LISTS_TABLES = re.compile(r"\b(show|describe|information_schema|(duckdb|pg|sqlite|pragma)_\w+)\b", re.IGNORECASE)
_CHANGES = {"CREATE", "DROP", "ALTER", "INSERT", "UPDATE", "DELETE", "SET", "VARIABLE_SET"}


def assignments(words: Iterable[str]) -> dict[str, str]:
    found = {}
    for word in words:
        if not (match := re.fullmatch(r"\$?(\w+)\s*=\s*([^\0\ud800-\udfff]*)", word)):
            raise UsageError(f"{word!r} is no parameter. Write NAME=VALUE, as in run=baseline.")
        found[match[1]] = match[2]
    return found


def is_command(text: str) -> bool:
    """True for a dot command or a ready-made query, which need no semicolon."""
    return _first_word(text).startswith(".") or _first_word(text) in queries()


class Shell:
    def __init__(self, warehouse: str, format: str, parameters: Mapping[str, str]) -> None:
        self.warehouse = Warehouse(warehouse)
        self.format = format
        self.parameters = parameters
        self._only_sql: str | None = None

    @cached_property
    def connection(self) -> duckdb.DuckDBPyConnection:
        connection = connect(self.warehouse.snapshot(), for_sql=self._only_sql)
        connection.execute("set python_enable_replacements = false")
        for name, text in self.parameters.items():
            number = _NUMBER.fullmatch(text)
            value = text if not number else float(text) if number[2] or number[3] else int(text)
            assign(connection, name, value)
        return connection

    def run_once(self, text: str) -> None:
        """Like `run`, but fetches from S3 only the tables that are used, and takes no parameter that is not."""
        sql = text
        if query := queries().get(_first_word(text)):
            sql = query.sql(self.parameters)
        elif unused := [name for name in self.parameters if not re.search(rf"[$']{name}\b", sql, re.IGNORECASE)]:
            raise UsageError(f"The query has no ${unused[0]}, for which --param gives a value.")
        self._only_sql = None if _LISTS_TABLES.search(sql) else sql
        self.run(text)

    def run(self, text: str) -> None:
        try:
            if is_command(text):
                self._command(*_words(text))
            elif word := re.fullmatch(r"\s*(\w+)[\s;]*", text):
                raise UsageError(_no_such_query(word[1]))
            else:
                self._declare(text)
                self._execute(text)
        except duckdb.Error as error:
            hint = ". Give each with --param NAME=VALUE." if "Values were not provided" in str(error) else ""
            # DuckDB's own suggestion is among the few tables that this connection was given.
            if missing := re.search(r"Table with name (\w+) does not exist", str(error)):
                near = did_you_mean(missing[1], [*schema.tables(), *schema.views()])
                raise UsageError(f"There is no table {missing[1]}.{near} `.tables` lists them.") from None
            raise UsageError(*f"{error}{hint}".split("\n")) from None

    def _declare(self, text: str) -> None:
        """A user's file can declare parameters, as the ready-made queries do."""
        for parameter in read_query(SqlFile("", text, "")).parameters:
            assign(self.connection, parameter.name, parameter.parse(self.parameters.get(parameter.name)))

    def _execute(self, sql: str) -> None:
        """DuckDB does not always notice Ctrl-C, so it works in a thread while this one waits."""
        connection = self.connection
        with ThreadPoolExecutor(1) as pool:
            work = pool.submit(self._execute_statements, sql)
            try:
                work.result()
            finally:
                while not work.done():
                    connection.interrupt()
                    wait([work], timeout=0.05)

    def _execute_statements(self, sql: str) -> None:
        texts = statements(self.connection, sql)
        if not texts:
            raise UsageError("There is no SQL to run. Give a query, or see `losswatch sql .queries`.")
        answering = [self.connection.extract_statements(text)[-1].type.name not in _CHANGES for text in texts]
        for position, text in enumerate(texts):
            # JSON, CSV and Parquet hold one table, so they get the last.
            if answering[position] and (self.format == "table" or not any(answering[position + 1 :])):
                if self.format == "table" and any(answering[:position]):
                    print()
                self._print(text)
            else:
                self.connection.execute(text)

    def _print(self, query: str) -> None:
        if self.format == "parquet":
            print_parquet(self.connection.sql(query))
            return
        result = self.connection.execute(query)
        if self.format == "table" and result.description[0][0] == "explain_key":
            print(printable_lines("".join(plan for _, plan in result.fetchall())))
        else:
            print_rows(result, Format(self.format))

    def _command(self, name: str, *arguments: str) -> None:
        match name, arguments:
            case _ if name in queries():
                declared = {parameter.name for parameter in queries()[name].parameters}
                values: dict[str, Value] = {key: value for key, value in self.parameters.items() if key in declared}
                self._execute(queries()[name].sql({**values, **assignments(arguments)}))
            case ".queries", ():
                rows = [
                    (
                        query.name,
                        [p.name + ("" if p.default is None else f"={p.default}") for p in query.parameters],
                        query.description,
                    )
                    for query in queries().values()
                ]
                self._list(["name", "parameters", "description"], rows)
            case ".queries", (query,):
                if query not in queries():
                    raise UsageError(_no_such_query(query))
                print(queries()[query].source, end="")
            case ".tables", ():
                self._list(["name", "description"], [(table.name, table.description) for table in catalog().values()])
            case ".columns" | ".schema", ():
                columns = [(t.name, c.name, c.type, c.description) for t in catalog().values() for c in t.columns]
                self._list(["table", "column", "type", "description"], columns)
            case ".columns" | ".schema", (table,):
                if table.lower() not in catalog():
                    raise UsageError(f"There is no table {table}. There are: {', '.join(catalog())}.")
                described = [(c.name, c.type, c.description) for c in catalog()[table.lower()].columns]
                self._list(["column", "type", "description"], described)
            case ".format", (format,) if format in list(Format):
                self.format = format
            case ".help", ():
                self._list(["type", "to"], HELP.items())
            case _:
                raise UsageError(f"`{' '.join([name, *arguments])}` is no command. `.help` lists them.")

    def _list(self, names: list[str], rows: Iterable[Row]) -> None:
        if self.format == "parquet":
            raise UsageError("A list is printed as a table, as JSON or as CSV. Choose another --format.")
        write_rows(names, rows, Format(self.format))


def _first_word(text: str) -> str:
    return next(iter(text.replace(";", " ").split()), "")


def _words(text: str) -> list[str]:
    try:
        return shlex.split(text.strip().rstrip(";"))
    except ValueError as error:
        raise UsageError(f"{error} in `{text.strip()}`.") from None


def _no_such_query(name: str) -> str:
    if name in catalog():
        return f"{name} is a table. To see its rows, write `from {name}`."
    near = did_you_mean(name, queries())
    return f"There is no ready-made query {name}.{near} `losswatch sql .queries` lists them."

"""A stage is the SQL in some folders, with the tables that it is given and those that it hands on."""

import secrets
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from duckdb import DuckDBPyConnection

from losswatch.pipeline.session import Session, Statement
from losswatch.sqlfiles import SqlFile, by_name, shipped
from losswatch.toolkits import registry
from losswatch.warehouse import schema

if TYPE_CHECKING:
    import pyarrow as pa

# A model whose header has this line is cheap or read once, so it is not stored.
_VIEW = "materialized: view"
_MOST_AT_ONCE = 4


@dataclass(frozen=True)
class Stage:
    name: str
    folders: tuple[str, ...]
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    enums: tuple[str, ...] = ()  # text columns of public tables that it may hold as enums, until they are written
    toolkits: frozenset[str] | None = None  # those that its rows are of, where that is known

    @cached_property
    def models(self) -> dict[str, SqlFile]:
        """The stage's own files, the public views, and what the toolkits contribute."""
        own = by_name(file for folder in self.folders for file in shipped(folder).values())
        if clash := own.keys() & set(self.inputs):
            raise ValueError(f"{own[min(clash)].location} has the name of an input of the {self.name} stage")
        common = [*shipped("views").values(), *shipped("toolkits").values(), *registry.models(self.toolkits).values()]
        return by_name([*own.values(), *(file for file in common if file.name not in self.inputs)])

    def needed(self, names: Iterable[str]) -> list[SqlFile]:
        """The models of these names and those behind them, each after the ones that it selects from."""
        found: dict[str, SqlFile] = {}
        seen: set[str] = set()

        def visit(name: str) -> None:
            if name in self.models and name not in seen:
                seen.add(name)
                for source in (*self.models[name].inputs, *_gate(self.models[name]).probed):
                    visit(source)
                found[name] = self.models[name]

        for name in names:
            visit(name)
        return list(found.values())

    @contextmanager
    def open(
        self, database: DuckDBPyConnection, variables: Mapping[str, object] | None = None, *, overlap: bool = True
    ) -> Iterator["Models"]:
        """A connection of its own, which shares only the macros and the memory limit of `database`.

        With `overlap`, models that do not need each other are built at once, as far as DuckDB has threads.
        """
        catalog = f"{self.name}_{secrets.token_hex(4)}"
        with database.cursor() as connection:
            connection.execute(f"attach ':memory:' as {catalog}")
            ((threads,),) = connection.execute("select current_setting('threads')").fetchall()
            session = Session(connection, catalog, min(threads, _MOST_AT_ONCE) if overlap else 1)
            try:
                yield Models(self, session, variables)
            except BaseException:
                connection.interrupt()
                raise
            finally:
                session.close()
                connection.execute(f"use memory; detach {catalog}")


class Models:
    """Builds a stage's models in a connection that has the macros. Each is built once, when it is first needed."""

    def __init__(
        self, stage: Stage, on: Session | DuckDBPyConnection, variables: Mapping[str, object] | None = None
    ) -> None:
        self._session = on if isinstance(on, Session) else Session(on)
        self.stage, self.connection, self._catalog = stage, self._session.connection, self._session.catalog
        self._built: set[str] = set()
        self.assign(**variables or {})

    def assign(self, **variables: object) -> None:
        self._session.assign(variables)

    def inline(self, **variables: object) -> None:
        """Like `assign`, and far quicker for many. Only models and the SQL that goes through `inlined` see them."""
        self._session.inline(variables)

    def inlined(self, sql: str) -> str:
        return self._session.inlined(sql)

    def give(self, **inputs: "str | pa.Table") -> None:
        """Supplies inputs, each as a select or as an Arrow table."""
        for name, rows in inputs.items():
            if name not in self.stage.inputs:
                raise ValueError(f"The {self.stage.name} stage has no input {name}")
            select = rows if isinstance(rows, str) else self._copied(rows)
            self.connection.execute(f'create or replace view "{name}" with (defer_binding) as {select}')

    def load(self, **inputs: str) -> None:
        """Like `give`, for selects that several models read: each is run once."""
        for name, select in inputs.items():
            self.connection.execute(f'create table "{name}" as {select}')

    def build(self, *names: str, then: Sequence[Statement] = ()) -> None:
        """Creates the models among `names` and those behind them, and runs each of `then` after the models it names."""
        asked = (name for statement in then for name in (*statement.after, *statement.probed))
        needed = self.stage.needed([*names, *asked])
        self._create([file for file in needed if file.name not in self._built], names, then)

    def has_work(self, statement: Statement) -> bool:
        """Whether what it `needs`, which must have been built, has rows."""
        return self._session.has_work(self.connection, statement)

    def output(self, name: str) -> str:
        """A select of an output, which other stages of the same database can run while this one is open."""
        if name not in self.stage.outputs:
            raise ValueError(f"The {self.stage.name} stage has no output {name}")
        self.build(name)
        return self.given(name)

    def given(self, name: str) -> str:
        """A select of an input, for another stage that has the same one."""
        return f'from {self._catalog}.main."{name}"'

    def table(self, name: str) -> "pa.Table":
        """An output that outlives the stage."""
        return self.connection.sql(self.output(name)).to_arrow_table()

    def rows(self, name: str) -> list[tuple]:
        return self.connection.execute(self.output(name)).fetchall()

    def _copied(self, rows: "pa.Table") -> str:
        name = f"given_{secrets.token_hex(4)}"
        self.connection.from_arrow(rows).create(name)
        return f"from {self._catalog}.main.{name}"

    def _create(self, files: Sequence[SqlFile], wanted: Iterable[str], then: Sequence[Statement] = ()) -> None:
        statements = {
            file.name: _gate(file)._replace(
                sql=self._definition(file), after=[name for name in file.inputs if name != file.name]
            )
            for file in files
        }
        last = {f"then {place}": statement for place, statement in enumerate(then)}
        self._built |= self._session.run(statements | last, [*wanted, *last]) & statements.keys()

    def _definition(self, file: SqlFile) -> str:
        select = file.text.rstrip().removesuffix(";")
        if file.name in schema.tables():
            select = schema.tables()[file.name].typed(f"(\n{select}\n)", but=self.stage.enums)
        kind = 'view "{}" with (defer_binding)' if _VIEW in file.header else 'table "{}"'
        return f"create {kind.format(file.name)} as\n{select}"


def _gate(file: SqlFile) -> Statement:
    """A model with `needs:` and `columns:` in its header is an empty table while what it needs has no rows."""
    if columns := file.directive("columns"):
        return Statement("", needs=file.directive("needs"), otherwise=f'create table "{file.name}" ({columns})')
    return Statement("")

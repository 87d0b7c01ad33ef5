"""A stage is the SQL in some folders, with the tables that it is given and those that it hands on."""

import secrets
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from duckdb import DuckDBPyConnection

from losswatch.sqlfiles import SqlFile, by_name, shipped
from losswatch.toolkits import registry
from losswatch.warehouse import schema
from losswatch.warehouse.connect import assign

if TYPE_CHECKING:
    import pyarrow as pa

# A model whose header has this line is cheap or read once, so it is not stored.
_VIEW = "materialized: view"


@dataclass(frozen=True)
class Stage:
    name: str
    folders: tuple[str, ...]
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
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
                for source in self.models[name].inputs:
                    visit(source)
                found[name] = self.models[name]

        for name in names:
            visit(name)
        return list(found.values())

    @contextmanager
    def open(self, database: DuckDBPyConnection, variables: Mapping[str, object] | None = None) -> Iterator["Models"]:
        """A connection of its own, which shares only the macros and the memory limit of `database`."""
        catalog = f"{self.name}_{secrets.token_hex(4)}"
        with database.cursor() as connection:
            connection.execute(f"attach ':memory:' as {catalog}; set search_path = '{catalog}.main,memory.main'")
            connection.execute("set enable_progress_bar = false")
            try:
                yield Models(self, connection, variables, catalog)
            finally:
                connection.execute(f"use memory; detach {catalog}")


class Models:
    """Builds a stage's models in a connection that has the macros. Each is built once, when it is first needed."""

    def __init__(
        self,
        stage: Stage,
        connection: DuckDBPyConnection,
        variables: Mapping[str, object] | None = None,
        catalog: str = "memory",
    ) -> None:
        self.stage, self.connection, self._catalog = stage, connection, catalog
        self._built: set[str] = set()
        self.assign(**variables or {})

    def assign(self, **variables: object) -> None:
        for name, value in variables.items():
            assign(self.connection, name, value)

    def give(self, **inputs: "str | pa.Table") -> None:
        """Supplies inputs, each as a select or as an Arrow table."""
        for name, rows in inputs.items():
            if name not in self.stage.inputs:
                raise ValueError(f"The {self.stage.name} stage has no input {name}")
            select = rows if isinstance(rows, str) else self._copied(rows)
            self.connection.execute(f'create or replace view "{name}" with (defer_binding) as {select}')

    def build(self, *names: str) -> None:
        """Creates the models among `names`, and the models behind them."""
        for file in self.stage.needed(names):
            if file.name not in self._built:
                self._create(file)

    def create(self, file: SqlFile) -> None:
        """Creates a model that is put together at run time."""
        if file.name in self.stage.models or file.name in self.stage.inputs:
            raise ValueError(f"The {self.stage.name} stage already has {file.name}")
        self.build(*file.inputs)
        self._create(file)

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

    def _create(self, file: SqlFile) -> None:
        select = file.text.rstrip().removesuffix(";")
        if file.name in schema.tables():
            select = schema.tables()[file.name].typed(f"(\n{select}\n)")
        kind = "view" if _VIEW in file.header and file.name not in self.stage.outputs else "table"
        self.connection.execute(f'create {kind} "{file.name}" as\n{select}')
        self._built.add(file.name)

"""Builds the models of sql/models/ in DuckDB, each after the models that it selects from."""

from collections.abc import Mapping

import duckdb

from losswatch.sqlfiles import SqlFile, shipped
from losswatch.toolkits import registry
from losswatch.warehouse.connect import assign, define_macros
from losswatch.warehouse.schema import tables

# A model whose header has this line is cheap or read once, so it is not stored.
_VIEW = "materialized: view"


class Models:
    """A model is built once, when first needed. A table or view that already has its name stands in for it."""

    def __init__(self, connection: duckdb.DuckDBPyConnection, variables: Mapping[str, object] | None = None) -> None:
        self.connection = connection
        rules = shipped("detect/detectors") | shipped("detect/checks")
        self.files = {name: file for name, file in shipped("detect").items() if file != rules.get(name)}
        for folder in ("views", "index", "link", "forget", "model"):
            self.files |= shipped(folder)
        self.files |= registry.models()
        self._built: dict[str, str] = {}
        define_macros(connection)
        for name, value in (variables or {}).items():
            self.assign(name, value)

    def assign(self, name: str, value: object) -> None:
        assign(self.connection, name, value)

    def build(self, *names: str) -> None:
        """Creates each named model, and the models behind it."""
        given = {name for (name,) in self.connection.execute("show tables").fetchall()}
        for name in names:
            self._build(name, given)

    def create(self, file: SqlFile) -> None:
        """Creates a model from a file outside sql/models/, such as a detector."""
        self.files[file.name] = file
        self.build(file.name)

    def clear(self) -> None:
        """Drops what was built, so that the models can be built again over other inputs."""
        while self._built:
            name, kind = self._built.popitem()
            self.connection.execute(f'drop {kind} if exists "{name}"')

    def _build(self, name: str, given: set[str]) -> None:
        if name in given or name not in self.files:
            return
        given.add(name)
        file = self.files[name]
        for source in file.inputs:
            self._build(source, given)
        select = file.text.rstrip().removesuffix(";")
        if name in tables():
            select = tables()[name].typed(f"(\n{select}\n)")
        kind = "view" if _VIEW in file.header else "table"
        self.connection.execute(f'create {kind} "{name}" as\n{select}')
        self._built[name] = kind

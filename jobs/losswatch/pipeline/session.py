"""The connections on which one stage runs its statements."""

from collections.abc import Collection, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from graphlib import TopologicalSorter
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from losswatch.warehouse.connect import constant


class Statement(NamedTuple):
    sql: str
    after: Collection[str] = ()  # the statements that must have run, of those that are sent with it
    needs: str = ""  # a table, perhaps with a `where`, without whose rows it has nothing to do and is not planned
    otherwise: str = ""  # what runs in its place then

    def run(self, connection: DuckDBPyConnection) -> None:
        if not self.needs or connection.execute(f"select 1 from {self.needs} limit 1").fetchall():
            connection.execute(self.sql)
        elif self.otherwise:
            connection.execute(self.otherwise)


class Session:
    """On a few runs, most of a statement's time goes to planning it, on one core. So up to `width` run at once."""

    def __init__(self, connection: DuckDBPyConnection, catalog: str = "memory", width: int = 1) -> None:
        self.connection, self.catalog, self._width = connection, catalog, width
        self._others: list[DuckDBPyConnection] = []
        self._settings = [f"set search_path = '{catalog}.main,memory.main'", "set enable_progress_bar = false"]
        connection.execute(";".join(self._settings))

    def assign(self, variables: Mapping[str, object]) -> None:
        """Makes each value what SQL gets from getvariable(name)."""
        if settings := [f'set variable "{name}" = {constant(value)}' for name, value in variables.items()]:
            self._settings += settings
            for connection in (self.connection, *self._others):
                connection.execute(";".join(settings))

    def run(self, statements: Mapping[str, Statement]) -> None:
        """`statements` are by name, in an order in which they could run one by one."""
        if self._width == 1 or len(statements) < 4:
            for statement in statements.values():
                statement.run(self.connection)
            return
        while len(self._others) < self._width - 1:
            self._others.append(self.connection.cursor())
            self._others[-1].execute(";".join(self._settings))
        with ThreadPoolExecutor(self._width) as pool:
            try:
                self._overlap(statements, pool)
            except BaseException:
                for connection in (self.connection, *self._others):
                    connection.interrupt()
                raise

    def close(self) -> None:
        while self._others:
            self._others.pop().close()

    def _overlap(self, statements: Mapping[str, Statement], pool: ThreadPoolExecutor) -> None:
        order = TopologicalSorter({name: statements.keys() & one.after for name, one in statements.items()})
        order.prepare()
        idle, ready, place = [*self._others, self.connection], list[str](), list(statements).index
        running: dict[Future, tuple[str, DuckDBPyConnection]] = {}
        while order.is_active():
            ready = sorted([*ready, *order.get_ready()], key=place, reverse=True)
            while idle and ready:
                name, connection = ready.pop(), idle.pop()
                running[pool.submit(statements[name].run, connection)] = (name, connection)
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                future.result()
                name, connection = running.pop(future)
                idle.append(connection)
                order.done(name)

"""The connections on which one stage runs its statements."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from functools import cache, partial
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from losswatch.sqlfiles import SqlFile
from losswatch.warehouse.connect import constant

# Where DuckDB expects few rows, it would run an ASOF join as a nested loop, whose time grows with the runs squared.
_SETTINGS = ("set enable_progress_bar = false", "set asof_loop_join_threshold = 0")
_VARIABLE = re.compile(r"getvariable\('([\w.]+)'\)")

# Every task, and every pass of a watch, sends the same statements, so each is parsed once.
_MOST_PARSED = 1000
_parsed: dict[str, list] = {}


class Statement(NamedTuple):
    sql: str
    after: Collection[str] = ()  # the statements that must have run, of those that are sent with it
    # Tables with `;` between them, each perhaps with a `where`. While none has rows, the statement is not planned.
    needs: str = ""
    otherwise: str = ""  # what runs in its place then

    @property
    def probes(self) -> tuple[SqlFile, ...]:
        """Selects of which one has a row if the statement has something to do, each named for its first table."""
        return _probes(self.needs)

    @property
    def probed(self) -> list[str]:
        return [name for probe in self.probes for name in probe.inputs]


@cache
def _probes(needs: str) -> tuple[SqlFile, ...]:
    sources = filter(None, map(str.strip, needs.split(";")))
    return tuple(SqlFile(source.split()[0], f"select 1 from {source} limit 1", source) for source in sources)


class Agenda:
    """Which statement may run next. One that has nothing to do does not ask for those that it would run after."""

    def __init__(self, statements: Mapping[str, Statement], wanted: Iterable[str], skipped: set[str]) -> None:
        self.done: set[str] = set()
        self.skipped = skipped
        self._statements = dict(statements)
        self._asked: set[str] = set()
        self._waiting: dict[str, set[str]] = {}
        self._ask(wanted)

    def take(self, has_work: Callable[[Statement], bool]) -> tuple[str, str] | None:
        """The name and the SQL of a statement that waits for nothing, if there is one."""
        while name := next((name for name, others in self._waiting.items() if others <= self.done), None):
            statement = self._statements[name]
            del self._waiting[name]
            if not statement.needs:
                return name, statement.sql
            if not has_work(statement):
                self.skipped.add(name)
                return name, statement.otherwise
            self._statements[name] = statement._replace(needs="")
            self._put_off(name)
        return None

    def _ask(self, names: Iterable[str]) -> None:
        for name in names:
            if name in self._statements and name not in self._asked:
                self._asked.add(name)
                self._put_off(name)

    def _put_off(self, name: str) -> None:
        statement = self._statements[name]
        others = statement.probed if statement.needs else statement.after
        self._ask(others)
        self._waiting[name] = self._statements.keys() & others


class Session:
    """On a few runs, most of a statement's time goes to planning it, on one core. So up to `width` run at once."""

    def __init__(self, connection: DuckDBPyConnection, catalog: str = "memory", width: int = 1) -> None:
        self.connection, self.catalog, self._width = connection, catalog, width
        self._others: list[DuckDBPyConnection] = []
        self._skipped: set[str] = set()
        self._constants: dict[str, str] = {}
        self._settings = [f"set search_path = '{catalog}.main,memory.main'", *_SETTINGS]
        connection.execute(";".join(self._settings))

    def assign(self, variables: Mapping[str, object]) -> None:
        """Makes each value what SQL gets from getvariable(name)."""
        if settings := [f'set variable "{name}" = {constant(value)}' for name, value in variables.items()]:
            self._settings += settings
            for connection in (self.connection, *self._others):
                connection.execute(";".join(settings))

    def inline(self, variables: Mapping[str, object]) -> None:
        """Like `assign` with no statement for each, but only for the text that goes through `run` or `inlined`."""
        self._constants |= {name: constant(value) for name, value in variables.items()}

    def inlined(self, sql: str) -> str:
        return _VARIABLE.sub(lambda call: self._constants.get(call[1], call[0]), sql)

    def run(self, statements: Mapping[str, Statement], wanted: Iterable[str]) -> set[str]:
        """Runs the `wanted` statements, and those that they turn out to need. Returns their names."""
        agenda = Agenda(statements, wanted, self._skipped)
        if self._width == 1 or len(statements) < 4:
            while task := agenda.take(partial(self.has_work, self.connection)):
                name, sql = task
                self._execute(self.connection, sql)
                agenda.done.add(name)
            return agenda.done
        while len(self._others) < self._width - 1:
            self._others.append(self.connection.cursor())
            self._others[-1].execute(";".join(self._settings))
        with ThreadPoolExecutor(self._width) as pool:
            try:
                self._overlap(agenda, pool)
            except BaseException:
                for connection in (self.connection, *self._others):
                    connection.interrupt()
                raise
        return agenda.done

    def close(self) -> None:
        while self._others:
            self._others.pop().close()

    def has_work(self, connection: DuckDBPyConnection, statement: Statement) -> bool:
        probes = (probe for probe in statement.probes if probe.name not in self._skipped)
        return any(connection.execute(self.inlined(probe.text)).fetchall() for probe in probes)

    def _execute(self, connection: DuckDBPyConnection, sql: str) -> None:
        if not sql:
            return
        text = self.inlined(sql)
        if not (parsed := _parsed.get(text)):
            if len(_parsed) >= _MOST_PARSED:
                _parsed.clear()
            parsed = _parsed[text] = connection.extract_statements(text)
        for statement in parsed:
            connection.execute(statement)

    def _overlap(self, agenda: Agenda, pool: ThreadPoolExecutor) -> None:
        idle = [*self._others, self.connection]
        running: dict[Future, tuple[str, DuckDBPyConnection]] = {}
        while True:
            while idle and (task := agenda.take(partial(self.has_work, idle[-1]))):
                (name, sql), connection = task, idle.pop()
                running[pool.submit(self._execute, connection, sql)] = (name, connection)
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                future.result()
                name, connection = running.pop(future)
                idle.append(connection)
                agenda.done.add(name)

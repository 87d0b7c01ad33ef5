"""Public tables filled with a few given rows."""

from losswatch.analysis.extract import empty_extract
from losswatch.analysis.queries import queries
from losswatch.analysis.records import records
from losswatch.warehouse.connect import constant

_DEFAULTS = {"steps": {"superseded": False}, "validations": {"superseded": False, "higher_is_better": False}}


class Given:
    def __init__(self):
        self.connection = empty_extract()

    def add(self, table, run_id, *rows, **shared):
        base = {"run_id": run_id, **({} if table == "runs" else {"attempt": 1}), **_DEFAULTS.get(table, {}), **shared}
        full = [base | row for row in rows or [{}]]
        columns = list(dict.fromkeys(key for row in full for key in row))
        values = ", ".join(f"({', '.join(constant(row.get(column)) for column in columns)})" for row in full)
        names = ", ".join(f'"{column}"' for column in columns)
        self.connection.execute(f"insert into {table} ({names}) values {values}")
        return self

    def run(self, name, settings=None, attempt=None, **columns):
        """A run of one attempt, whose id is its name."""
        toolkit = columns.setdefault("toolkit", "marian")
        self.add("runs", name, name=name, path=f"/logs/{name}.log", **columns)
        self.add("attempts", name, **{"first_step": 1, **(attempt or {})})
        return self.add("settings", name, toolkit=toolkit, **(settings or {}))

    def steps(self, name, count, every=100, start=0, **columns):
        """Progress lines. A column is a constant or a function of the step."""
        rows = [
            {"step": step, "updates": every, **{k: v(step) if callable(v) else v for k, v in columns.items()}}
            for step in range(start + every, start + every * count + 1, every)
        ]
        return self.add("steps", name, *rows)

    def scores(self, name, metric, values, **shared):
        rows = ({"step": step, "value": float(value)} for step, value in values.items())
        named = {"metric": metric, "printed_metric": metric, "higher_is_better": metric == "bleu"}
        return self.add("validations", name, *rows, **(named | shared))

    def ask(self, query, columns, **parameters):
        """The named columns of a ready-made query or a view."""
        sql = queries()[query].sql(parameters) if query in queries() else f"from {query} order by all"
        return [tuple(row[column] for column in columns.split()) for row in records(self.connection, sql)]

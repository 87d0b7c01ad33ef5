"""Every public table and view with all its columns, typed and described."""

from dataclasses import replace
from functools import cache

from losswatch.warehouse import schema
from losswatch.warehouse.connect import open_tables
from losswatch.warehouse.schema import Column, Relation


@cache
def catalog() -> dict[str, Relation]:
    """Tables, then views. A column that a view passes through has the description from its table."""
    relations = dict(schema.tables())
    with open_tables(dict.fromkeys(relations, ())) as connection:
        for name, view in schema.views().items():
            sources = [view, *(schema.tables()[table] for table in view.file.inputs if table in schema.tables())]
            described = {column.name: column.description for source in reversed(sources) for column in source.columns}
            found = connection.execute(f'describe "{name}"').fetchall()
            columns = tuple(Column(column, kind.lower(), described.get(column, "")) for column, kind, *_ in found)
            relations[name] = replace(view, columns=columns)
    return relations

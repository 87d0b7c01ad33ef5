"""Keeps the index: a few facts on every launch and config, from which runs are put together without their rows."""

from losswatch.pipeline.models import Models
from losswatch.pipeline.tables import Tables
from losswatch.read.rows import SCHEMAS
from losswatch.read.sources import Source, to_table


def update_index(tables: Tables, sources: list[Source], new: list[Source], rebuild: bool) -> None:
    """Indexes `new`, or all with `rebuild`, and leaves `sources`, `launches` and `config_facts` to be queried."""
    connection, new = tables.connection, sources if rebuild else new
    connection.register("sources", to_table(sources))
    connection.register("new_sources", to_table([source for source in new if source.kind]))
    tables.mount_raw(SCHEMAS, {source.shard for source in new if source.shard})
    stored = "(select null::bigint as source, null::bigint as line, null::bigint as seen)"
    tables.mount("stored_launches", tables.parts("index_launches"), stored)
    models = Models(connection)
    for name, model, table in (
        ("launches", "new_launches", "index_launches"),
        ("config_facts", "new_config_facts", "index_configs"),
    ):
        models.build(model)
        tables.mount("indexed", [] if rebuild else tables.parts(table), model)
        connection.execute(
            f"create table {name} as from indexed semi join sources using (source) union all by name from {model}"
        )
        tables.replace(table, f"from {name} order by source")
    connection.execute("drop view indexed")
    models.clear()

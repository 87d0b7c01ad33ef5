"""Takes launches out of the raw tables and the index, and keeps them out when their logs are read again."""

from losswatch.pipeline.modelling import linking_models
from losswatch.pipeline.models import Models
from losswatch.pipeline.tables import Tables
from losswatch.read.rows import SCHEMAS
from losswatch.read.sources import Source, to_table

_KEYS = "index_forgotten"
_ERASED_ROW = """
source in (from emptied_sources)
or (source << 32) + section in (select (source << 32) + unnest(sections) from launches where launch in (from erased))
"""


def erase_forgotten(tables: Tables, sources: list[Source]) -> None:
    """Erases what `new_sources` hold of runs that were forgotten. To be called once they are in the index."""
    if not tables.parts(_KEYS):
        return
    models = _keyed(tables, "select source from new_sources")
    recognised = tables.column("from launch_keys semi join forgotten_keys using (key) select launch limit 1")
    if recognised:
        linking = linking_models(tables)
        linking.build("recognised_launches")
        tables.connection.execute("create table erased as from recognised_launches")
        linking.build("emptied_sources")
        models.clear()
        erase(tables, sources)
        linking.clear()
    models.clear()


def erase(tables: Tables, sources: list[Source]) -> None:
    """Erases the launches in the table `erased`, and all of `emptied_sources`. Only digests of them stay."""
    connection = tables.connection
    models = _keyed(tables, "select source from launches semi join erased using (launch)")
    tables.replace(_KEYS, "from forgotten_keys union select key from launch_keys semi join erased using (launch)")
    models.clear()

    shards = tables.column(
        "select distinct shard from sources where source in (from keyed_sources union all from emptied_sources)"
    )
    for name in SCHEMAS:
        tables.delete(f"raw_{name}", _ERASED_ROW, shards)
    connection.execute("delete from launches where launch in (from erased) or source in (from emptied_sources)")
    connection.execute("delete from config_facts where source in (from emptied_sources)")
    tables.replace("index_launches", "from launches order by source")
    tables.replace("index_configs", "from config_facts order by source")

    emptied = set(tables.column("from emptied_sources"))
    for source in sources:
        if source.source in emptied:
            source.settle("skipped", "its runs were removed with `losswatch forget`")
            source.shard = None
    sources[:] = [source for source in sources if source.present or source.source not in emptied]
    connection.register("sources", to_table(sources))


def _keyed(tables: Tables, sources: str) -> Models:
    """Builds `launch_keys` for the sources that this select gives, and shows the stored keys as `forgotten_keys`."""
    tables.mount("forgotten_keys", tables.parts(_KEYS), "(select null::varchar as key)")
    tables.connection.execute(f"create or replace table keyed_sources as {sources}")
    shards = tables.column("select distinct shard from sources semi join keyed_sources using (source)")
    tables.mount_raw({"progress": SCHEMAS["progress"]}, shards)
    models = Models(tables.connection)
    models.build("launch_keys")
    return models

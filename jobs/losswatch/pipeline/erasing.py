"""Takes launches out of the raw tables and the index, and keeps them out when their logs are read again."""

from collections.abc import Iterator
from contextlib import contextmanager

from losswatch.pipeline.link import give_progress, over_index
from losswatch.pipeline.shards import among
from losswatch.pipeline.stage import Models
from losswatch.pipeline.stages import FORGET, RAW
from losswatch.pipeline.tables import Tables
from losswatch.read.sources import Source
from losswatch.warehouse.tables import FORGOTTEN

_NO_KEYS = "select null::varchar as key where false"


@contextmanager
def over_index_and_keys(tables: Tables, sources: list[Source]) -> Iterator[Models]:
    with over_index(FORGET, tables, sources) as models:
        models.give(forgotten_keys=tables.select(FORGOTTEN) or _NO_KEYS)
        yield models


def erase_forgotten(tables: Tables, sources: list[Source], new: list[Source]) -> None:
    """Erases what the `new` sources hold of runs that were forgotten. To be called once they are in the index."""
    if not (new and tables.parts(FORGOTTEN)):
        return
    with over_index_and_keys(tables, sources) as models:
        keys = _keys_of(models, tables, [source.source for source in new])
        if tables.column(f"select 1 {keys} semi join ({tables.select(FORGOTTEN)}) using (key) limit 1"):
            give_progress(models, tables, "probed_launches")
            erase(tables, sources, models, models.output("recognised_launches"))


def erase(tables: Tables, sources: list[Source], linked: Models, launches: str) -> None:
    """Erases the launches that the select `launches` gives, and the sources left empty. Only digests stay."""
    linked.give(erased=launches)
    emptied, is_erased = set(tables.column(linked.output("emptied_sources"))), f"launch in ({launches})"
    erased = f"{linked.given('launches')} where {is_erased}"
    touched = tables.column(f"select distinct source {erased}")
    with over_index_and_keys(tables, sources) as models:
        keys = f"select key {_keys_of(models, tables, touched)} where stored and {is_erased}"
        tables.replace(FORGOTTEN, f"{models.given('forgotten_keys')} union {keys}")

    is_emptied = f"source in {among(emptied, 'bigint')}"
    sections = f"(source << 32) + section in (select (source << 32) + unnest(sections) {erased})"
    affected = emptied.union(touched)
    shards = {source.shard for source in sources if source.shard and source.source in affected}
    for table in RAW:
        tables.delete(table, f"{is_emptied} or {sections}", shards)
    tables.delete("index_launches", f"{is_emptied} or {is_erased}")
    tables.delete("index_configs", is_emptied)

    for source in sources:
        if source.source in emptied:
            source.settle("skipped", "its runs were removed with `losswatch forget`")
            source.shard = None
    sources[:] = [source for source in sources if source.present or source.source not in emptied]


def _keys_of(models: Models, tables: Tables, sources: list[int]) -> str:
    models.give(keyed_sources=f"from {among(sources, 'bigint')} as keyed (source)")
    give_progress(models, tables, "keyed_sources")
    return models.output("launch_keys")

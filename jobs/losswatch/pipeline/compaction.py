"""Keeps the raw tables in few files, without the rows of sources that are no longer needed."""

from losswatch.pipeline.tables import Tables, new_shard
from losswatch.read.rows import SCHEMAS
from losswatch.read.sources import Source, to_table
from losswatch.warehouse.connect import parquet_select

RAW_TABLES = [f"raw_{name}" for name in SCHEMAS]


def compact_raw(tables: Tables, sources: list[Source]) -> None:
    """Merges small shards of raw rows, and those that mostly hold sources which are no longer needed."""
    live: dict[str, list[Source]] = {}
    for source in sources:
        if source.shard:
            live.setdefault(source.shard, []).append(source)
    sizes = tables.transaction.state.setdefault("raw_shard_bytes", {})
    stored = {part.shard for table in RAW_TABLES for part in tables.parts(table)}
    held = {shard: sum(source.digested_bytes or 0 for source in live.get(shard, [])) for shard in stored}
    wasteful = {shard for shard in stored if held[shard] * 2 <= sizes.setdefault(shard, held[shard])}
    merged = wasteful | tables.crowded_shards(RAW_TABLES)
    for group in _groups(sorted(merged), held):
        target = new_shard()
        kept = [source for shard in group for source in live.get(shard, [])]
        tables.connection.register("kept_sources", to_table(kept))
        for table in RAW_TABLES:
            parts = tables.parts(table, group)
            if parts and kept:
                files = parquet_select(tables.transaction.snapshot.local_paths(parts))
                tables.write(
                    table, target, f"from ({files}) semi join kept_sources using (source) order by source, line"
                )
            tables.drop(parts)
        for source in kept:
            source.shard = target
        if kept:
            sizes[target] = sum(held[shard] for shard in group)
    for shard in merged:
        del sizes[shard]


def _groups(shards: list[str], sizes: dict[str, int], most: int = 256 << 20) -> list[list[str]]:
    groups: dict[int, list[str]] = {}
    total = 0
    for shard in shards:
        total += sizes[shard]
        groups.setdefault(total // most, []).append(shard)
    return list(groups.values())

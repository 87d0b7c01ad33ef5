"""Keeps the raw tables in few files, without the rows of sources that are no longer needed."""

from functools import partial

from losswatch.pipeline.exchange import new_shard
from losswatch.pipeline.shards import among, merge_shards
from losswatch.pipeline.stages import RAW
from losswatch.pipeline.tables import Tables, crowded
from losswatch.pipeline.workers import Workers
from losswatch.read.sources import Source

_ORDERS = dict.fromkeys(RAW, "source, line")


def compact_raw(tables: Tables, workers: Workers, sources: list[Source]) -> None:
    """Merges small shards of raw rows, and those that mostly hold sources which are no longer needed."""
    live: dict[str, list[Source]] = {}
    for source in sources:
        if source.shard:
            live.setdefault(source.shard, []).append(source)
    sizes, stored = tables.transaction.state.setdefault("raw_shard_bytes", {}), tables.by_shard(RAW)
    held = {shard: sum(source.digested_bytes or 0 for source in live.get(shard, [])) for shard in stored}
    wasteful = {shard for shard in stored if held[shard] * 2 <= sizes.setdefault(shard, held[shard])}
    merged, tasks, site = wasteful | crowded(stored), [], tables.site(RAW)
    for group in _groups(sorted(merged), held):
        target, parts = new_shard(), [part for shard in group for part in stored[shard]]
        tables.drop(parts)
        if kept := [source for shard in group for source in live.get(shard, [])]:
            condition = f"source in {among((source.source for source in kept), 'bigint')}"
            tasks.append(partial(merge_shards, site, parts, _ORDERS, condition, target))
            sizes[target] = sum(held[shard] for shard in group)
        for source in kept:
            source.shard = target
    for parts in workers.run("Compacting", tasks):
        tables.add(parts)
    for shard in merged:
        del sizes[shard]


def _groups(shards: list[str], sizes: dict[str, int], most: int = 256 << 20) -> list[list[str]]:
    groups: dict[int, list[str]] = {}
    total = 0
    for shard in shards:
        total += sizes[shard]
        groups.setdefault(total // most, []).append(shard)
    return list(groups.values())

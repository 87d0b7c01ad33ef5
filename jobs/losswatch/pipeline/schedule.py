"""Works out which runs must be modelled and which shards rewritten, and has tasks do it."""

from functools import partial
from typing import NamedTuple

import pyarrow as pa

from losswatch.pipeline.detect import Rules
from losswatch.pipeline.exchange import new_shard
from losswatch.pipeline.model import Shard, detect_again, links_of, model_runs
from losswatch.pipeline.shards import among, merge_shards, sharded
from losswatch.pipeline.stage import Models
from losswatch.pipeline.stages import DETECT, LINK, MODEL, RAW, SCHEDULE
from losswatch.pipeline.tables import Tables, crowded
from losswatch.pipeline.workers import Workers

# The raw rows that a task models at once, which bounds its memory. They become one shard.
TASK_WEIGHT = 1_000_000

# In the state of the warehouse: how many runs could not be modelled.
FAILED_RUNS = "failed_runs"

_NO_RUNS = "select '' as run_id, 0::ubigint as signature, '' as shard, '' as failure where false"


class Trouble(NamedTuple):
    path: str
    status: str
    reason: str


class Updated(NamedTuple):
    runs: int
    shards: set[str]  # those just modelled
    troubles: list[Trouble]  # among the files just read


def update_shards(link: Models, tables: Tables, workers: Workers, rules: Rules, outdated: set[str]) -> Updated:
    """Brings the shards, `index_runs` and `files` up to date with the link stage and the `outdated` ones."""
    if "model" in outdated:
        tables.drop(part for table in (*sharded(), "index_runs") for part in tables.parts(table))
    stored_runs = tables.select("index_runs") or _NO_RUNS
    if "detect" in outdated:
        # A run may have failed in a detector, or on a threshold.
        stored_runs = f"from ({stored_runs}) where failure is null"
    variables = {"weight": TASK_WEIGHT, "first_source": tables.transaction.state.get("next_source", 1)}
    with SCHEDULE.open(tables.database, variables) as schedule:
        schedule.give(
            **{name: link.output(name) for name in SCHEDULE.inputs if name in LINK.outputs},
            sources=link.given("sources"),
            linked_files=link.output("files"),
            stored_runs=stored_runs,
        )
        moved = _remove_stale_runs(schedule, tables, workers)
        shards = _model_due_runs(schedule, link, tables, workers, rules)
        placed = [(run_id, shard.name, shard.failure) for shard in shards for run_id in shard.run_ids]
        schedule.give(
            placed_runs=_texts(placed, "run_id", "shard", "failure"),
            moved_shards=_texts(list(moved.items()), "shard", "new_shard"),
        )
        tables.replace("index_runs", schedule.output("index_runs"))
        failures = f"select count(failure) from ({schedule.output('index_runs')})"
        (tables.transaction.state[FAILED_RUNS],) = tables.column(failures)
        tables.replace("files", f"{schedule.output('files')} order by path")
        troubles = [Trouble(*row) for row in schedule.rows("troubles")]
    return Updated(len(placed), {shard.name for shard in shards}, troubles)


def detect_in_shards(tables: Tables, workers: Workers, rules: Rules, done: set[str]) -> int:
    """Runs the detectors again on every shard but those `done`, and returns how many runs those hold."""
    due = {shard: parts for shard, parts in tables.by_shard(sharded(MODEL)).items() if shard not in done}
    site = tables.site(sharded(DETECT))
    tables.drop(part for table in sharded(DETECT) for part in tables.parts(table, due))
    for parts in workers.run("Detecting", [partial(detect_again, site, due[shard], rules, shard) for shard in due]):
        tables.add(parts)
    return sum(part.rows for part in tables.parts("model_runs", due))


def _remove_stale_runs(schedule: Models, tables: Tables, workers: Workers) -> dict[str, str]:
    """Rewrites shards without the runs that have changed or gone, and merges small ones. Returns their new names."""
    stored, rows = tables.by_shard(sharded()), schedule.rows("stale_shards")
    stale = {shard: run_ids for shard, run_ids, _ in rows}
    emptied, small = {shard for shard, _, others in rows if not others}, crowded(stored)
    moved, tasks, site = dict[str, str](), [], tables.site(sharded())
    for group in filter(None, [small, *({shard} for shard in stale.keys() & stored.keys() - small)]):
        parts = [part for shard in group - emptied for part in stored[shard]]
        tables.drop(part for shard in group for part in stored[shard])
        if parts:
            target, gone = new_shard(), [run_id for shard in group for run_id in stale.get(shard, [])]
            moved |= dict.fromkeys(group, target)
            tasks.append(partial(merge_shards, site, parts, sharded(), f"run_id not in {among(gone, 'text')}", target))
    for parts in workers.run("Rewriting", tasks):
        tables.add(parts)
    return moved


def _model_due_runs(schedule: Models, link: Models, tables: Tables, workers: Workers, rules: Rules) -> list[Shard]:
    due = schedule.output("due_runs")
    if not tables.column(f"select 1 from ({due}) limit 1"):
        return []
    schedule.assign(workers=workers.engine.workers)
    selects = {
        name: f"from ({link.output(name)}) semi join ({due}) using (run_id)"
        for name in MODEL.inputs
        if name in LINK.outputs
    }
    links = {name: tables.database.sql(select).to_arrow_table() for name, select in selects.items()}
    site, raw = tables.site(sharded()), tables.by_shard(RAW)
    tasks = [
        partial(model_runs, site, links_of(links, run_ids), [part for s in shards for part in raw.get(s, [])], rules)
        for run_ids, shards in schedule.rows("model_tasks")
    ]
    written = [shard for result in workers.run("Modelling", tasks) for shard in result]
    tables.add(part for shard in written for part in shard.parts)
    return written


def _texts(rows: list, *names: str) -> pa.Table:
    return pa.table({name: pa.array([row[place] for row in rows], pa.string()) for place, name in enumerate(names)})

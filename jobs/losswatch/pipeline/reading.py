"""Has an engine read the new files into the raw tables of a transaction."""

from collections.abc import Callable

from losswatch.engines.engine import Engine
from losswatch.pipeline.plan import Plan, share
from losswatch.pipeline.tables import new_shard
from losswatch.read.rows import SCHEMAS
from losswatch.read.task import Task
from losswatch.warehouse.store import Part, Transaction

Progress = Callable[[str, int, int], None]
"""Told the name of a stage, and how much of how much is done."""


def read_new_files(plan: Plan, transaction: Transaction, engine: Engine, progress: Progress) -> None:
    """Leaves in `plan.new` what the tasks learned of each file."""
    if not plan.unread:
        return
    total = sum(source.bytes for source in plan.unread)
    progress("Reading", 0, total)
    groups = share(plan.unread, engine.workers)
    paths = [{name: transaction.new_path(f"raw_{name}") for name in SCHEMAS} for _ in groups]
    tasks = [
        Task(
            group,
            {source.path: plan.earlier[source.path] for source in group if source.path in plan.earlier},
            {name: transaction.url(path) for name, path in own.items()},
        )
        for group, own in zip(groups, paths, strict=True)
    ]
    read, done = {}, 0
    for outcome, own in zip(engine.run(tasks), paths, strict=True):
        shard = new_shard()
        for name, (rows, size) in outcome.written.items():
            transaction.add(Part(f"raw_{name}", shard, own[name], rows, size))
        for source in outcome.sources:
            source.shard = shard if source.kind else None
            read[source.source] = source
            done += source.bytes
        progress("Reading", done, total)
    plan.new = [read.get(source.source, source) for source in plan.new]

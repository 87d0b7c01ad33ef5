"""Times the link stage on a large index, which is made by multiplying a small one.

python -m tests.linking.scale [RUNS [SHAPE...]]
"""

import sys
import time
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from losswatch.pipeline.database import job_database
from losswatch.pipeline.link import OVERRULES
from losswatch.pipeline.stages import LINK
from losswatch.warehouse.connect import parquet_select
from tests.ingested import Ingested
from tests.linking.layouts import ANY, HOUR, LAYOUTS
from tests.linking.trees import Tree

_OWN_FOLDER = "replace(path, '/logs/', '/logs/' || n || '/')"
# How the nth copy differs from the small tree: in its folder, in the paths of its models, and in seconds.
SHAPES = {
    "tidy": (_OWN_FOLDER, "n || '/'", "n * 61"),
    "spread": (_OWN_FOLDER, "n || '/'", "n * 61"),
    "one_folder": ("'/' || n || '-' || replace(path, '/', '-')", "n || '/'", "n * 61"),
    "one_model_path": (_OWN_FOLDER, "''", "n * 61"),
    "one_start_time": (_OWN_FOLDER, "n || '/'", "0"),
    "one_of_each": ("'/' || n || '-' || replace(path, '/', '-')", "''", "0"),
}
_TIMES = ("started_at", "ended_at", "first_progress_at", "last_progress_at", "first_score_at", "last_score_at")
_STEP = 1 << 12  # between the sources of one copy and the next


def tidy(tree, top):
    """One launch, in a folder of its own."""
    model = tree.model(tree.pick(ANY), f"ck/{top}/model", level=2 + len(tree.tops) / 100)
    tree.train(model, tree.start() + len(tree.tops) * HOUR, lambda job: f"{top}/train.log", jobs=1)


def small_index(folder, layouts=LAYOUTS):
    """A select for each stored table of one tree with these layouts."""
    *_, files = Tree(0, 0, layouts).nights(1)
    snapshot = Ingested(folder, {path: text for path, (text, _) in files.items()}).result.snapshot
    names = ("index_sources", "index_launches", "index_configs", "raw_progress", "runs", "attempts", "index_marks")
    return {name: parquet_select(snapshot.local_paths(snapshot.parts(name))) for name in names}


@contextmanager
def linked(index, copies, shape):
    """The link stage, with that many copies as its inputs."""
    path, prefix, seconds = SHAPES[shape]
    source = f"source + n * {_STEP} as source"
    launches = [source, f"launch + (n * {_STEP} << 32) as launch", "hash(exception, n) as exception"]
    launches += [f"{column} + to_seconds({seconds}) as {column}" for column in _TIMES]
    launches += [f"{prefix} || {column} as {column}" for column in ("model_path", "loaded")]
    launches += [f"if(rows > 0, hash({column}, n), null) as {column}" for column in ("checksum", "opening", "closing")]
    multiplied = {
        "sources": ("index_sources", [source, f"{path} as path", "digest || n as digest"]),
        "launches": ("index_launches", launches),
        "config_facts": ("index_configs", [source, f"{prefix} || model as model"]),
    }
    variables = {"now": datetime.now(UTC).replace(tzinfo=None), "quiet_after_hours": 6.0, "fingerprint": ""}
    with job_database("scale", driver=True) as database, LINK.open(database, variables) as models:
        for name, (table, columns) in multiplied.items():
            rows = f"from ({index[table]}) cross join range({copies}) as copies (n)"
            models.connection.execute(
                f"create table {name} as select * exclude (n) replace ({', '.join(columns)}) {rows}"
            )
        earlier = {"earlier_runs": "runs", "earlier_attempts": "attempts", "earlier_marks": "index_marks"}
        models.give(raw_progress=index["raw_progress"], overrules=OVERRULES.empty_table())
        models.give(**{name: index[table] for name, table in earlier.items()})
        yield models


def link_copies(index, copies, shape):
    """Links that many copies. Returns the rows and the CPU seconds of each model."""
    with linked(index, copies, shape) as models:
        costs = {}
        for model in LINK.needed(LINK.outputs):
            began = time.process_time()
            models.build(model.name)
            seconds = time.process_time() - began
            costs[model.name] = models.connection.execute(f"select count(*) from {model.name}").fetchone()[0], seconds
        # On any night but the first, every run is found again by its marks.
        models.connection.execute("create table stored_marks as from run_marks")
        models.give(earlier_marks="from stored_marks")
        began = time.process_time()
        models.connection.execute(f"create or replace table run_ids as {LINK.models['run_ids'].text}")
        costs["run_ids"] = costs["run_ids"][0], time.process_time() - began
    return costs


if __name__ == "__main__":
    for shape in sys.argv[2:] or SHAPES:
        with TemporaryDirectory() as scratch:
            index = small_index(Path(scratch), [tidy] * 40 if shape == "tidy" else LAYOUTS)
            once = link_copies(index, 1, shape)
            costs = link_copies(
                index, max(int(sys.argv[1] if sys.argv[1:] else 100_000) // once["run_index"][0], 1), shape
            )
        small, large = (sum(seconds for _, seconds in one.values()) for one in (once, costs))
        print(f"{shape}: {large:.2f} CPU s, and {small:.2f} for {once['run_index'][0]} runs")
        for name, (rows, seconds) in costs.items():
            print(f"  {name:20}{rows:10,} rows {seconds:7.3f} s {once[name][1]:7.3f} s")

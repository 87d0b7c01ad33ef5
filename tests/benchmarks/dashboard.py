"""Times the dashboard's pages in Chromium: python -m tests.benchmarks.dashboard [WAREHOUSE].

The warehouse has 10,000 runs and 20 million steps. A folder that is given keeps it for the next time.
"""

import os
import statistics
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlencode

from losswatch.config import load_config
from losswatch.pipeline.batches import SHARDED
from losswatch.pipeline.job import ingest
from losswatch.pipeline.modelling import BATCH_WEIGHT
from losswatch.pipeline.tables import Tables, new_shard
from losswatch.warehouse.connect import connect, new_connection
from losswatch.warehouse.store import Warehouse
from tests.browser import browser_page
from tests.dashboards.served import served
from tests.synthetic import TOOLKITS, Jump, Restart, Spec, write_log

SEEDS, COPIES, LINES, LONG_LINES = 99, 101, 1920, 1_000_000
ROUNDS = 5

# Follows a link within the app, and resolves with the milliseconds until the server is done and until all is drawn.
_VISIT = """async url => {
    const app = document.querySelector('[data-testid=stApp]'), start = performance.now();
    const done = new Promise(resolve => new MutationObserver((_, observer) => {
        if (app.dataset.testScriptState == 'notRunning') { observer.disconnect(); resolve(performance.now() - start); }
    }).observe(app, {attributeFilter: ['data-test-script-state']}));
    history.pushState(null, '', url);
    dispatchEvent(new PopStateEvent('popstate'));
    const answered = await done;
    const pending = '[data-testid=stSkeleton], :is(.stVegaLiteChart, .stDataFrame):not(:has(canvas, svg.marks))';
    do await new Promise(requestAnimationFrame); while (document.querySelector(pending));
    return [answered, performance.now() - start];
}"""


def build(warehouse, logs):
    """Ingests 99 runs, of which a fifth change their batch, and one long run. The 99 are then copied in SQL."""
    toolkits = list(TOOLKITS)
    for seed in range(SEEDS):
        spec, middle = Spec(toolkits[seed % len(toolkits)], seed, LINES), LINES * 50
        if seed % 5 == 0:
            spec = replace(spec, restarts=(Restart(middle, batch=0.25),), jump=Jump(middle) if seed % 2 else None)
        write_log(logs / f"run-{seed}" / "train.log", replace(spec, ending="out_of_memory") if seed % 11 == 0 else spec)
    write_log(logs / "long" / "train.log", Spec("marian", SEEDS, LONG_LINES, validate_every=1000))
    ingest(warehouse, [str(logs)], load_config(None))
    with warehouse.transaction() as transaction, new_connection() as connection:
        tables, per_shard = Tables(transaction, connection), BATCH_WEIGHT // (SEEDS * LINES)
        for table in (*SHARDED, "runs", "sightings", "files"):
            tables.mount_public(f"seed_{table}", table)
        connection.execute("create macro copied(id, copy) as if(copy = 0, id, left(md5(id || copy), 16))")
        connection.execute("create table short as select run_id from seed_runs where name != 'long'")
        for first in range(1, COPIES, per_shard):
            shard, copies = new_shard(), f"range({first}, {min(first + per_shard, COPIES)}) as copies(copy)"
            for table, order in SHARDED.items():
                ids = ("run_id", "finding_id") if table == "findings" else ("run_id",)
                new_ids = ", ".join(f"copied({column}, copy) as {column}" for column in ids)
                rows = f"select seed.* replace ({new_ids}) from (from seed_{table} semi join short using (run_id)) seed"
                tables.write(table, shard, f"from ({rows}, {copies}) order by {order}")
        for table, changed, kept in (
            ("runs", "copied(run_id, copy) as run_id, concat(copy, '/', name) as name", "copy = 0 or name != 'long'"),
            ("sightings", "copied(finding_id, copy) as finding_id", "true"),
            ("files", "concat('/', copy, path) as path", "true"),
        ):
            rows = f"select seed.* replace ({changed}) from seed_{table} seed, range({COPIES}) as copies(copy)"
            tables.replace(table, f"{rows} where {kept} order by 1")
        transaction.commit()


def views(warehouse):
    """For each view, the URL of every round. Rounds ask for different runs, so that no cache answers for them."""
    connection = connect(warehouse.snapshot())
    counts = connection.execute("select (select count(*) from runs), (select count(*) from steps)").fetchone()
    print("{:,} runs, {:,} steps".format(*counts))
    shifts = connection.execute(
        "select run_id, finding_id from findings where kind = 'loss_shift' order by 1"
    ).fetchall()
    (long,) = connection.execute("select run_id from runs where name = '0/long'").fetchone()
    grouped = "select toolkit, count(*), avg(loss) from steps join runs using (run_id) where step > {} group by all"
    return {
        "Findings": lambda turn: f"?page={turn + 1}",
        "Run, at a finding": lambda turn: "run?run={}&finding={}".format(*shifts[turn]),
        "Batch changes": lambda turn: "batch-changes",
        "Runs": lambda turn: "runs",
        "SQL": lambda turn: "sql",
        "Ingestion": lambda turn: "ingestion",
        "Three runs compared": lambda turn: (
            "runs?" + urlencode([("compare", run) for run, _ in shifts[9 + turn :: 50][:3]])
        ),
        "Run of a million steps": lambda turn: f"run?run={long}&zoom={turn}_{LONG_LINES * 100}",
        "SQL over every step": lambda turn: "sql?" + urlencode({"sql": grouped.format(turn)}),
    }


def cpu_seconds(process):
    """Its own and its finished children's. Unlike wall time, this does not grow on a busy machine."""
    ticks = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()[11:15]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def measure(warehouse):
    urls = views(warehouse)
    times = {name: [] for name in urls}
    with served("--warehouse", warehouse.location) as (url, server), browser_page() as page:
        page.goto(f"{url}sql")
        page.get_by_text("Ready-made query").wait_for()
        for turn in range(ROUNDS):
            for name, path in urls.items():
                spent = cpu_seconds(server)
                answered, drawn = page.evaluate(_VISIT, url + path(turn))
                times[name].append((cpu_seconds(server) - spent, answered / 1000, drawn / 1000))
                assert not page.locator(".stException").count(), name
        peak = Path(f"/proc/{server.pid}/status").read_text().partition("VmHWM:")[2].split()[0]
    print(f"{'Seconds: median (first visit)':<30}{'server CPU':>14}{'answered':>14}{'drawn':>14}")
    for name, rounds in times.items():
        cells = (f"{statistics.median(column):.2f} ({column[0]:.2f})" for column in zip(*rounds, strict=True))
        print(f"{name:<30}" + "".join(cell.rjust(14) for cell in cells))
    print(f"Load average: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    print(f"The server's peak memory: {int(peak) / 1024:.0f} MB")


def main(folder=None):
    with tempfile.TemporaryDirectory() as scratch:
        warehouse = Warehouse(folder or f"{scratch}/warehouse")
        if not warehouse.exists():
            build(warehouse, Path(f"{warehouse.location}-logs"))
        measure(warehouse)


if __name__ == "__main__":
    main(*sys.argv[1:])

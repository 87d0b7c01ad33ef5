"""Times the dashboard's pages in Chromium: python -m tests.benchmarks.dashboard [WAREHOUSE].

The warehouse has 10,000 runs and 20 million steps. A folder that is given keeps it for the next time.
"""

import os
import secrets
import statistics
import sys
import tempfile
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import urlencode

from losswatch.config import load_config
from losswatch.pipeline.detect import Rules
from losswatch.pipeline.fleet import update_fleet
from losswatch.pipeline.job import ingest
from losswatch.pipeline.shards import sharded
from losswatch.pipeline.tables import opened_tables
from losswatch.warehouse.connect import connect
from losswatch.warehouse.store import Warehouse
from tests.browser import browser_page
from tests.dashboards.served import served
from tests.synthetic import TOOLKITS, Jump, Restart, Spec, write_log

SEEDS, COPIES, LINES, LONG_LINES = 99, 101, 1920, 1_000_000
COPIES_PER_SHARD = 3  # about as many rows as an ingest puts in one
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
    """Ingests one long run and 99 others, of which a fifth change their batch and one is running.

    The 99 are then copied in SQL, and the global stages are run on the whole.
    """
    toolkits = list(TOOLKITS)
    for seed in range(SEEDS):
        spec, middle = Spec(toolkits[seed % len(toolkits)], seed, LINES), LINES * 50
        if seed % 5 == 0:
            spec = replace(spec, restarts=(Restart(middle, batch=0.25),), jump=Jump(middle) if seed % 2 else None)
        if seed == len(toolkits):
            spec = replace(spec, lines=LINES // 2, start=datetime.now(), ending="killed", planned=spec.last_step)
        write_log(logs / f"run-{seed}" / "train.log", replace(spec, ending="out_of_memory") if seed % 11 == 0 else spec)
    write_log(logs / "long" / "train.log", Spec("marian", SEEDS, LONG_LINES, validate_every=1000))
    ingest(warehouse, [str(logs)], load_config(None))
    with warehouse.transaction() as transaction, opened_tables(transaction) as tables:
        database, orders = tables.database, sharded()
        database.execute("create macro copied(id, copy) as if(copy = 0, id, left(md5(id || copy), 16))")
        long = f"(select run_id from ({tables.select('runs')}) where name = 'long')"
        for table in (*orders, "index_runs", "files"):
            if tables.parts(table):
                kept = "" if table in ("index_runs", "files") else f"where run_id not in {long}"
                database.execute(f"create table seed_{table} as from ({tables.select(table)}) {kept}")
        for first in range(1, COPIES, COPIES_PER_SHARD):
            shard = secrets.token_hex(4)
            for table, order in orders.items():
                if tables.parts(table):
                    rows = _copies(database, table, first, min(first + COPIES_PER_SHARD, COPIES))
                    tables.write(table, shard, f"{rows} order by {order}")
        for table in ("index_runs", "files"):
            tables.replace(table, _copies(database, table, 0, COPIES))
        update_fleet(tables, Rules(), {"now": datetime.now(UTC).replace(tzinfo=None), "version": 2})
        transaction.commit()


def _copies(database, table, first, last):
    """Each copy has a folder of its own, and ten copies share their validation data."""
    changes = {
        "run_id": "copied(run_id, copy)",
        "finding_id": "copied(finding_id, copy)",
        "name": "concat(copy, '/', name)",
        "validation_key": "concat(validation_key, nullif(copy // 10, 0))",
    } | ({"path": "concat('/', copy, path)"} if table == "files" else {})
    columns = database.table(f"seed_{table}").columns
    replaced = ", ".join(f"{value} as {column}" for column, value in changes.items() if column in columns)
    return f"from (select seed.* replace ({replaced}) from seed_{table} seed, range({first}, {last}) as copies(copy))"


def views(warehouse):
    """For each view, the URL of every round. Rounds ask for different runs, so that no cache answers for them."""
    connection = connect(warehouse.snapshot())
    counts = connection.execute("select (select count(*) from runs), (select count(*) from steps)").fetchone()
    print("{:,} runs, {:,} steps".format(*counts))
    shifts = connection.execute(
        "select run_id, finding_id from findings where kind = 'loss_shift' order by 1"
    ).fetchall()
    (long,) = connection.execute("select run_id from runs where name = '0/long'").fetchone()
    running = connection.execute("select run_id from runs where status = 'running' order by 1").fetchall()
    tasks = connection.execute("select task from leaderboard group by 1 order by count(*) desc, 1").fetchall()
    grouped = "select toolkit, count(*), avg(loss) from steps join runs using (run_id) where step > {} group by all"
    return {
        "Overview": lambda turn: "",
        "Findings": lambda turn: f"findings?page={turn + 1}",
        "Run, with peers and forecast": lambda turn: f"run?run={running[turn][0]}",
        "Peers": lambda turn: "peers?" + urlencode({"task": tasks[turn][0]}),
        "Curves": lambda turn: f"curves?page={turn + 1}",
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

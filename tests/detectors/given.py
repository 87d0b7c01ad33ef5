"""Public tables made from short descriptions of runs, and the findings in them.

A run is a healthy Marian run of 200 progress lines, 100 steps and 60 s apart, unless its description says otherwise:

    toolkit, status, ...   columns of `runs`
    lines                  progress lines
    attempts               columns of `attempts`, each with `config` if it has one
    settings               columns of `settings`
    steps, validations     SQL for each column or metric, over step, attempt, `healthy` (a loss) and `noise` (-1 to 1)
    events                 columns of `events`; `step` may be a list
"""

from dataclasses import replace

from losswatch.config import Config
from losswatch.pipeline.database import limit_optimizers
from losswatch.pipeline.detect import Rules, build_findings
from losswatch.pipeline.stage import Models
from losswatch.pipeline.stages import DETECT
from losswatch.sqlfiles import shipped
from losswatch.warehouse.connect import constant, define_macros, new_connection

INPUTS = ("runs", "attempts", "settings", "config", "steps", "validations", "events")
# The config rules read how options were written, which the public tables do not keep.
CONFIG = replace(Config(), disable=("config",))

STEPS = {
    "loss": "healthy * (1 + 0.01 * noise)",
    "loss_unit": "'token'",
    "lr": "0.0003",
    "tokens_per_update": "5000 * (1 + 0.01 * noise)",
    "tgt_tok_s": "8000 * (1 + 0.02 * noise)",
    "updates": "100",
    "seconds": "60",
}
_GRID = """(
    select
        run_id, attempt, step, path, step // 100 as line, 2 + 8 / (1 + step / 500) as healthy,
        abs(sin(step * 12.9898) * 43758.5453) % 1 * 2 - 1 as noise,
        coalesce(step > kept_through, false) as superseded
    from (
        select *, unnest(range(first_step, last_step + 1, 100)) as step, min(resumed_from) over later as kept_through
        from attempts
        where run_id = {run}
        window later as (order by attempt rows between 1 following and unbounded following)
    )
    where step % {every} = 0
)"""
_BEST = """
update runs set best_metric = 'loss', best_value = best.value, best_step = best.step
from (
    select run_id, min(value) as value, arg_min(step, (value, step)) as step
    from validations
    where metric = 'loss'
    group by run_id
) as best
where runs.run_id = best.run_id and runs.best_metric is null
"""


def empty_tables():
    connection = new_connection()
    limit_optimizers(connection)
    for name in INPUTS:
        connection.execute(shipped("tables")[name].text)
    connection.execute("create table attempt_options (run_id text, attempt integer, o map(text, text))")
    connection.execute("create table attempt_starts (run_id text, attempt integer, resumed_from bigint, followed bool)")
    return connection


def tables_of(runs):
    connection = empty_tables()
    for run_id, given in runs.items():
        _add_run(connection, run_id, **given)
    connection.execute(_BEST)
    return connection


def detect(connection, config=CONFIG):
    """Builds `changes` and `findings` beside the tables, and returns the findings."""
    detected_models(connection, config)
    return rows(connection, "from findings order by run_id, kind, step, finding_id")


def detected_models(connection, config=CONFIG):
    define_macros(connection)
    models = Models(DETECT, connection)
    build_findings(models, Rules.of(config))
    return models


def rows(connection, sql):
    result = connection.execute(sql)
    names = [name for name, *_ in result.description]
    return [dict(zip(names, row, strict=True)) for row in result.fetchall()]


def _add_run(
    connection, run_id, lines=200, attempts=({},), settings=None, steps=None, validations=None, events=(), **run
):
    place = {"run_id": run_id, "path": "train.log", "line": 1}
    run = {"toolkit": "marian", "status": "finished", "loss_unit": "token", "last_step": lines * 100, **run}
    ends = [later.get("resumed_from") for later in attempts[1:]] + [run["last_step"]]
    for number, (given, end) in enumerate(zip(attempts, ends, strict=True), 1):
        start, key = given.get("resumed_from", 0), {"run_id": run_id, "attempt": number}
        end = given.get("last_step", end)
        usual = {"first_step": start + 100, "last_step": end, "seconds": 0.6 * ((end or start) - start)}
        columns = {name: value for name, value in given.items() if name != "config"}
        _insert(connection, "attempts", {**place, **key, **usual, "end_path": "train.log", "end_line": 999, **columns})
        _insert(connection, "settings", {**key, "toolkit": run["toolkit"], "tgt_vocab_size": 32000, **(settings or {})})
        for option, value in given.get("config", {}).items():
            _insert(connection, "config", {**place, **key, "key": option, "value": str(value), "origin": "log"})
    usual = {"attempts": len(attempts), "first_step": 100, "hours": lines / 60}
    _insert(connection, "runs", {**place, **usual, **run})
    _insert_curve(connection, "steps", run_id, 100, STEPS | (steps or {}))
    for metric, value in ({"loss": "0.9 * healthy"} if validations is None else validations).items():
        columns = {"metric": f"'{metric}'", "value": value, "higher_is_better": metric != "loss"}
        _insert_curve(connection, "validations", run_id, 1000, columns)
    for event in events:
        for step in event["step"] if isinstance(event["step"], list) else [event["step"]]:
            _insert(connection, "events", {**place, "attempt": 1, **event, "step": step})


def _insert(connection, table, row):
    values = ", ".join("null" if value is None else constant(value) for value in row.values())
    connection.execute(f"insert into {table} ({', '.join(row)}) values ({values})")


def _insert_curve(connection, table, run_id, every, columns):
    values = ", ".join(f"{value} as {name}" for name, value in columns.items())
    grid = _GRID.format(run=constant(run_id), every=every)
    connection.execute(
        f"insert into {table} by name select run_id, attempt, step, path, line, superseded, {values} from {grid}"
    )

"""Finds the runs that a RUN argument stands for, in the warehouse or straight from a log."""

import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, NoReturn

from losswatch.analysis.records import Record, stored_records
from losswatch.cli.context import progress_bar, report_trouble
from losswatch.config import Config
from losswatch.errors import LosswatchError, UsageError
from losswatch.spelling import did_you_mean
from losswatch.warehouse.connect import connect
from losswatch.warehouse.location import S3, absolute
from losswatch.warehouse.store import Snapshot, Warehouse

_MOST_NAMED = 10


class Selection(NamedTuple):
    snapshot: Snapshot
    run_ids: list[str]


@contextmanager
def selected(text: str, config: Config, *, whole_file: bool = False, strict: bool = False) -> Iterator[Selection]:
    """The one run that `text` stands for, or with `whole_file` each run of a log that holds several.

    A run's exact name or id comes first, then a path on disk, then the start or a part of a name. With `strict` no
    part of a name will do, and a run that is named after its folder here is read from its logs, which may be newer.
    """
    if not text.strip() or re.search(r"[\ud800-\udfff]", text):
        raise UsageError("RUN is empty or is not UTF-8. Give a run's name or id, or the path of a log.")
    warehouse = Warehouse(config.warehouse)
    snapshot = warehouse.snapshot() if warehouse.exists() else None
    named = _named(snapshot, text) if snapshot else []
    path, number = (text, "") if _is_source(text) else _split_number(text)
    exact = [run for run in named if run["exact"]]
    is_here = strict and any(run["at_path"] and _is_source(run["path"]) for run in exact)
    if _is_source(path) and (is_here or not exact):
        with _from_logs(path, config) as (snapshot, runs):
            if is_here:
                runs = [run for run in runs if run["run_id"] == exact[0]["run_id"]] or runs
            if number:
                runs = [run for run in runs if run["name"].endswith(number)] or _refuse(text, "matches none of", runs)
            if len(runs) > 1 and not (whole_file and not Path(absolute(path)).is_dir()):
                _refuse(text, "holds", runs)
            yield Selection(snapshot, [run["run_id"] for run in runs])
    elif not snapshot:
        raise UsageError(
            f"{text} is no file, and there is no warehouse at {warehouse.location} in which to look for that name. "
            "Give the path of a log, or name a warehouse with --warehouse."
        )
    elif strict and named and not named[0]["whole"]:
        raise UsageError(f"{text} is no file, and only part of a run's name or id. Did you mean {named[0]['name']}?")
    elif len(named) == 1:
        yield Selection(snapshot, [named[0]["run_id"]])
    elif named:
        _refuse(text, "fits", named)
    else:
        names = [name for (name,) in connect(snapshot, for_sql="runs").execute("select name from runs").fetchall()]
        near = did_you_mean(text, names)
        raise UsageError(f"{text} is no file, and no run in {warehouse.location}.{near} `losswatch runs` lists them.")


def _is_source(text: str) -> bool:
    return text.startswith(S3) or os.path.lexists(absolute(text))


def _split_number(text: str) -> tuple[str, str]:
    """`train.log#2` is the second run in train.log."""
    match = re.fullmatch(r"(.+)(#\d+)", text)
    return (match[1], match[2]) if match else (text, "")


def _named(snapshot: Snapshot, text: str) -> list[Record]:
    return stored_records(snapshot, "story/named_runs", text=text, path=absolute(text))


@contextmanager
def _from_logs(source: str, config: Config) -> Iterator[tuple[Snapshot, list[Record]]]:
    from losswatch.pipeline.job import scanned

    path = Path(absolute(source))
    file = str(path) if path.is_file() else None
    with ExitStack() as stack:
        with progress_bar() as progress:
            ingested = stack.enter_context(scanned([source], config, progress))
        runs = stored_records(ingested.snapshot, "story/runs_in_file", path=file)
        # The baselines and the other logs that the config names are not expected among one run's files.
        folder = str(path.parent) if file else absolute(source)
        own = [trouble for trouble in ingested.troubles if trouble.path.startswith(folder)]
        report_trouble(replace(ingested, troubles=own))
        if not runs:
            raise LosswatchError(f"{source} holds no training run. Give a training log, or the folder of one.")
        yield ingested.snapshot, runs


def _refuse(text: str, verb: str, runs: list[Record]) -> NoReturn:
    names = [f"  {run['name']}" for run in runs[:_MOST_NAMED]]
    more = [f"  and {len(runs) - _MOST_NAMED:,} more"] if len(runs) > _MOST_NAMED else []
    advice = "Name one of them" if verb == "fits" else "Give the path of one log, with #N for its Nth run"
    raise UsageError(f"{text} {verb} these runs. {advice}:", *names, *more)

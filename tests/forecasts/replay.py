"""Replays the failed and the healthy runs of ../shared/logs as growing files: python -m tests.forecasts.replay.

Each log grows in 40 equal parts of its progress lines, under one warehouse. It then counts the gaps in all public logs
after which training went on, although the run's earlier gaps would have made them a hang.
"""

import csv
from pathlib import Path
from tempfile import TemporaryDirectory

from losswatch.analysis.records import records
from losswatch.config import Config, default_thresholds
from tests import SHARED
from tests.ingested import Ingested

LOGS, PASSES = SHARED / "logs", 40
FAILURES = ("divergence", "not learning", "no-learning")
STILL_RUNNING = Config(quiet_after_hours=1e6)
WARNINGS = "select runs.path, kind from findings inner join runs using (run_id) where severity != 'info'"
# A gap is taken between progress lines, so this is an upper bound: any other line ends a silence too.
GAPS = """
with gaps as (
    select run_id, seconds, pause,
        quantile_disc(seconds, 0.98) over earlier_of_kind as own_kind,
        count(*) filter (pause = 'validation') over earlier as validations,
        max(seconds) filter (pause = 'start') over earlier as start,
        quantile_disc(seconds, 0.98) filter (pause is distinct from 'start') over earlier as any_kind
    from steps where logged_at is not null and seconds > 0
    window earlier as (partition by run_id order by attempt, step rows between unbounded preceding and 1 preceding),
        earlier_of_kind as (
            partition by run_id, pause order by attempt, step rows between unbounded preceding and 1 preceding
        )
)
select count(*) filter (long), count(distinct run_id) filter (long), count(distinct run_id), sum(seconds) / 3600
from (
    select *, any_kind is not null and pause is distinct from 'start' and seconds > greatest(
        60 * if(pause = 'validation' and validations = 0, ?, ?), ? * greatest(own_kind, any_kind), 2 * start
    ) as long from gaps
)"""


def first_warnings(folder, lines):
    """For each log and kind of warning, the last line that had been written when it was first raised."""
    growing, first = Ingested(folder), {file: {} for file in lines}
    texts = {file: (LOGS / file).read_bytes().split(b"\n") for file in lines}
    for number in range(1, PASSES + 1):
        ends = {file: own[(len(own) - 1) * number // PASSES][0] for file, own in lines.items()}
        growing.night({file: b"\n".join(texts[file][:end]) + b"\n" for file, end in ends.items()}, config=STILL_RUNNING)
        for path, kind in growing.rows(WARNINGS):
            file = str(Path(path).relative_to(growing.logs))
            first[file].setdefault(kind, ends[file])
    return first


def hours_after(lines, line):
    return sum(seconds or 0 for number, seconds in lines if number > line) / 3600


def measure(folder):
    events = list(csv.DictReader((LOGS / "EVENTS.tsv").read_text().splitlines(), delimiter="\t"))
    onsets = {event["file"]: int(event["line"] or 0) for event in reversed(events) if event["event"] in FAILURES}
    healthy = {event["file"] for event in events if event["event"] == "healthy"}
    whole = Ingested(folder / "whole", {}, paths=[LOGS, SHARED / "fleets"])
    progress = "select line, seconds from steps where path = ? order by line"
    lines = {file: own for file in sorted({*onsets, *healthy}) if (own := whole.rows(progress, str(LOGS / file)))}
    first = first_warnings(folder / "growing", lines)
    saved = doomed = total = 0
    for file in onsets.keys() & lines.keys():
        lost = [line for kind, line in first[file].items() if kind in ("divergence", "not_learning", "useless_model")]
        left = hours_after(lines[file], onsets[file])
        own = min(hours_after(lines[file], min(lost)), left) if lost else 0
        saved, doomed, total = saved + own, doomed + left, total + hours_after(lines[file], 0)
        print(f"{own:6.1f} of {left:6.1f} h  {Path(file).name}  {first[file]}")
    print(
        f"Saved {saved:.0f} of the {doomed:.0f} hours after the failures ({saved / doomed:.0%}), of {total:.0f} in all."
    )
    standing = {(row["path"], row["kind"]) for row in records(whole.connection, WARNINGS)}
    warned = [(file, kind) for file in sorted(healthy & lines.keys()) for kind in first[file]]
    for file, kind in warned:
        print(f"  {kind} in {file}{'' if (str(LOGS / file), kind) in standing else ', gone in the end'}")
    print(f"{len(warned)} warnings on {len(healthy & lines.keys())} healthy logs.")
    limits = [default_thresholds()[f"hang.{name}"] for name in ("untimed_minutes", "min_minutes", "min_ratio")]
    print("At most {} gaps in {} of {} runs, in {:,.0f} hours, would be hangs.".format(*whole.rows(GAPS, *limits)[0]))


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        measure(Path(scratch))

"""Forecasts on the real trees of ../shared/fleets, with some runs cut short: python -m tests.forecasts.fleets [FOLDER].

Every other run is cut at a quarter or a half of its steps, and then the others are. `alone` cuts them all, so none has
a peer. The logs and warehouses are kept in FOLDER, where a second call only judges them again.
"""

import lzma
import re
import runpy
import sys
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from losswatch.analysis.records import records
from losswatch.config import Config
from tests import SHARED
from tests.ingested import Ingested

FLEETS = SHARED / "fleets"
STILL_RUNNING = Config(quiet_after_hours=1e6)
STAMP = re.compile(rb"^\[(\d{4}-\d\d-\d\d \d\d:\d\d:\d\d)\]", re.MULTILINE)
TRUTH = """
select folder_of(runs.path) as folder, task, last_step, best_metric, metric, any_value(higher_is_better) as higher,
    list(step order by step) as steps, list(value order by step) as curve
from runs inner join validations using (run_id)
where status = 'stopped_early' and metric in ('loss', best_metric) and not superseded and value > 0
group by all order by folder"""
CUTS = """
select folder_of(runs.path), arg_max(logged_at, step)::varchar from runs inner join steps using (run_id)
where status = 'stopped_early' and step <= ? * last_step and not superseded group by all order by all"""
SAID = """
select folder_of(path) as folder, last_step, forecasts.*,
    run_id in (select run_id from findings where kind = 'behind') as behind
from runs inner join forecasts using (run_id)"""


def cut_tree(cuts):
    """The files of the fleets, each folder in `cuts` up to its time."""
    for file in sorted(FLEETS.rglob("*.xz")):
        text, end = lzma.decompress(file.read_bytes()), cuts.get(str(file.parent), "9").encode()
        later = next((stamp.start() for stamp in STAMP.finditer(text) if stamp[1] > end), None)
        yield file.relative_to(FLEETS).with_suffix(""), text[:later]


def cases_of(folder, cuts, truths):
    cut = Ingested(folder)
    cut.night({} if cut.warehouse.exists() else dict(cut_tree(cuts)), config=STILL_RUNNING)
    rules = runpy.run_path(str(SHARED / "score_forecasts.py"))
    rows = records(cut.connection, SAID)
    said = {(row["folder"].replace(str(cut.logs), str(FLEETS)), row["metric"]): row for row in rows}
    for truth in (truth for truth in truths if truth["folder"] in cuts):
        fleet, metric, best = Path(truth["folder"]).relative_to(FLEETS).parts[0], truth["metric"], best_of(truth)
        case = {"group": (fleet, metric), "truth": best, "last": truth["last_step"]}
        case |= said.get((truth["folder"], metric), {})
        peers = [t for t in truths if t["folder"] not in cuts and t["metric"] == metric and fleet in t["folder"]]
        if "value" in case and metric == "loss" and peers:
            seen = [loss for step, loss in zip(truth["steps"], truth["curve"], strict=True) if step <= case["step"]]
            case["power_law"] = rules["power_law"](seen, int(np.median([len(peer["curve"]) for peer in peers])))
            case["neighbours"] = rules["neighbours"](seen, [peer["curve"] for peer in peers])
        if metric == truth["best_metric"] and (rivals := [best_of(p) for p in peers if p["task"] == truth["task"]]):
            case["wins"] = best > max(rivals) if truth["higher"] else best < min(rivals)
        yield case


def best_of(truth):
    return (max if truth["higher"] else min)(truth["curve"])


def figures(cases):
    told = [case for case in cases if "value" in case]
    errors = [
        f"{method} {np.mean([abs(case[method] / case['truth'] - 1) for case in told]):.1%}"
        for method in ("value", "best_so_far", "power_law", "neighbours")
        if all(method in case for case in told)
    ]
    holds = np.mean([case["low"] - 1e-6 <= case["truth"] <= case["high"] + 1e-6 for case in told])
    width = np.mean([(case["high"] - case["low"]) / case["truth"] for case in told])
    left = np.median([(c["end_step"] - c["last_step"]) / (c["last"] - c["last_step"]) for c in told if c["end_step"]])
    text = f"{len(told)} of {len(cases)}, {', '.join(errors)}, holds {holds:.0%}, width {width:.1%}"
    text += f", steps left x{left:.2f}"
    for name, wins in (("losers", False), ("winners", True)):
        if called := [case.get("behind", False) for case in cases if case.get("wins") is wins]:
            text += f", {sum(called)} of {len(called)} {name} behind"
    return text


def measure(folder):
    whole = Ingested(folder / "whole", {}, paths=[FLEETS])
    truths = records(whole.connection, TRUTH)
    for share in (0.25, 0.5):
        cuts = whole.rows(CUTS, share)
        for name, parts in {"with peers": [cuts[::2], cuts[1::2]], "alone": [cuts]}.items():
            groups = defaultdict(list)
            for number, part in enumerate(parts):
                for case in cases_of(folder / f"{share} {name} {number}", dict(part), truths):
                    groups[case["group"]].append(case)
            for group, cases in sorted(groups.items()):
                print(f"{share} {name}, {' '.join(group)}: {figures(cases)}")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        measure(Path(sys.argv[1] if sys.argv[1:] else scratch).resolve())

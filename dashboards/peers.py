"""Loads the runs that compare with one another: tasks, recipes, and the band that a run's peers make."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

from losswatch.analysis.comparison import differing_parts
from losswatch.analysis.records import Record
from losswatch.display import counted

from .curves import Window
from .data import Data, per_version

_MOST_IN_BAND = 30


@per_version(entries=2)
def groups(data: Data, kind: str) -> dict[str, str]:
    """A label for each task or each recipe, the largest first."""
    rows = data.rows("groups")
    return {row["name"]: f"{row['name']} ({counted(row['runs'], 'run')})" for row in rows if row["kind"] == kind}


@per_version(entries=16)
def peers_of(data: Data, run_id: str) -> list[Record]:
    """Empty if they are too few for a band."""
    peers = data.rows("peers", run=run_id, most=_MOST_IN_BAND)
    return peers if len(peers) >= 3 else []


def band_of(data: Data, peers: Sequence[Record], curves: Sequence[str], window: Window) -> dict[str, list[Record]]:
    if not peers:
        return {}
    ids, same_loss = [peer["run_id"] for peer in peers], [peer["run_id"] for peer in peers if peer["same_loss"]]
    rows = data.rows("band", peers=ids, same_loss=same_loss, curves=curves, low=window[0], high=window[1])
    return {curve: list(own) for curve, own in groupby(rows, itemgetter("curve"))}


@per_version(entries=4)
def standings(data: Data, task: str) -> tuple[list[Record], list[Record]]:
    """The leaderboard and the effects of settings. Long values are cut to what differs."""
    runs = [run | {"settings": dict(run["settings"] or ())} for run in data.rows("leaderboard", task=task)]
    effects = data.rows("effects", task=task)
    for setting in {setting for run in runs for setting in run["settings"]}:
        whole = list({run["settings"].get(setting) for run in runs})
        short = dict(zip(whole, differing_parts(whole), strict=True))
        for run in runs:
            run["settings"][setting] = short[run["settings"].get(setting)]
        for effect in (effect for effect in effects if effect["setting"] == setting):
            effect.update({end: short.get(effect[end], effect[end]) for end in ("best_value", "worst_value")})
    return runs, effects

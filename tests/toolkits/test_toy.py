"""A toolkit is one folder: the toy in toy_trainer/ joins a copy of the package, and nothing else is changed."""

import json
import os
import shutil
import subprocess
import sys
from datetime import datetime, timedelta
from pathlib import Path
from random import Random

import pytest

from losswatch.analysis.queries import queries
from losswatch.cli.main import COMMANDS
from tests import ROOT
from tests.commands import Outcome
from tests.ingested import write_files
from tests.synthetic.events import opening, scalars

START = datetime(2024, 5, 1, 12)
CONFIG = {"lessons": "a.txt", "exam": "b.txt", "last_tick": 2000, "tell_every": 10, "per_device": 4000, "gather": 2}
TOUR = {
    "scan": ["scan", "logs/crashed/train.log"],
    "ingest": ["ingest", "logs"],
    "nightly": ["nightly", "-c", "nightly.yaml", "--report", "report.html"],
    "detect": ["detect"],
    "forget": ["forget", "spare"],
    "runs": ["runs", "--toolkit", "toy-trainer", "--format", "json"],
    "findings": ["findings", "--toolkit", "toy-trainer", "--format", "json"],
    "explain": ["explain", "healthy"],
    "explain a bare history": ["explain", "logs/state"],
    "diff": ["diff", "healthy", "crashed"],
    "diff across toolkits": ["diff", "healthy", "marian-11"],
    "report": ["report", "team.html"],
    "gate": ["gate", "healthy", "--finished"],
    "check": ["check", "logs/crashed/toy.json"],
    "summary": ["summary"],
    "leaderboard": ["leaderboard"],
    "incidents": ["incidents"],
    "verify": ["verify"],
    "sql": ["sql", "select name, count(*) as n from steps join runs using (run_id) group by name", "--format", "json"],
    "acknowledge": ["acknowledge", "--kind", "config"],
} | {f"query {name}": ["sql", name] for name in queries()}


def loss_at(step):
    return 2 + 50 / (step + 10) ** 0.5


def log(seed, last_step, ending):
    random, lines = Random(seed), [(0, "wound up")]
    for step in range(10, last_step + 1, 10):
        lines.append((step, f"tick {step} of 2000 ouch {loss_at(step) + random.gauss(0, 0.01):.4f} pace 7000.0"))
        if step % 500 == 0:
            scores = (f"surprise {loss_at(step):.4f}", f"stars {step / 500}")
            lines += [(step, f"exam at {step}: {score}") for score in scores] + [(step, f"shelved as toy-{step}")]
    lines.append((last_step, ending))
    began = START + timedelta(days=seed)
    return "".join(f"{began + timedelta(seconds=step):%Y/%m/%d %H:%M:%S} toy> {text}\n" for step, text in lines)


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    folder = tmp_path_factory.mktemp("toy")
    package = folder / "package" / "losswatch"
    shutil.copytree(ROOT / "jobs" / "losswatch", package)
    for name in ("conf", "dashboards", "sql"):
        shutil.copytree(ROOT / name, package / name)
    shutil.copytree(Path(__file__).with_name("toy_trainer"), package / "toolkits" / "toy_trainer")
    shutil.copytree(ROOT / "examples" / "marian-11", folder / "logs" / "marian-11")
    steps = range(10, 301, 10)
    events = (scalars(START.timestamp() + step, step, {"toy/ouch": loss_at(step), "toy/stride": 1}) for step in steps)
    files = {
        "healthy/train.log": log(1, 2000, "all done"),
        "healthy/toy.json": json.dumps(CONFIG),
        "crashed/train.log": log(2, 1200, "no room left"),
        "crashed/toy.json": json.dumps(CONFIG | {"gather": 3, "exam": None}),
        "notes.log": "nothing to do with training",
        "spare/train.log": log(3, 100, "all done"),
        "state/toy_state.json": json.dumps({"history": [{"step": s, "loss": loss_at(s), "lr": 1} for s in steps[:20]]}),
        "state/events.out.tfevents.1": opening() + b"".join(events),
    }
    write_files(folder / "logs", files)
    (folder / "nightly.yaml").write_text("sources: [logs]")
    (folder / "commands.json").write_text(json.dumps(TOUR))
    path = os.pathsep.join([str(package.parent), str(ROOT)])
    command = [sys.executable, "-m", "tests.toolkits.tour", folder]
    subprocess.run(command, cwd=folder, env=os.environ | {"PYTHONPATH": path}, check=True)
    return {name: Outcome(*outcome) for name, outcome in json.loads((folder / "seen.json").read_text()).items()}


def test_every_command_succeeds(seen):
    assert {name: outcome.err for name, outcome in seen.items() if outcome.status} == {}


def test_the_tour_has_every_command():
    """A new command needs a line in TOUR. The dashboard's pages are opened without its server."""
    assert {arguments[0] for arguments in TOUR.values()} == set(COMMANDS) - {"dashboard"}


def test_logs_states_and_event_files_make_runs(seen):
    """The state ends at step 200, and the event file beside it carries the same run on to 300."""
    runs = sorted((run["status"], run["last_step"]) for run in seen["runs"].json())
    assert runs == [("crashed", 1200), ("finished", 2000), ("unknown", 300)]
    assert {"name": "healthy", "n": 200} in seen["sql"].json()


def test_findings_are_in_its_own_terms(seen):
    advice = {(row["name"], row["kind"], row["advice"]) for row in seen["findings"].json()}
    assert advice == {
        ("healthy", "stopped_early", "Resume with a larger last_tick if you want a better model."),
        ("crashed", "crash", "Lower per_device, and put the toy back in its box."),
        ("crashed", "config", "Make it even."),
        ("crashed", "config", "Set exam to a few thousand held-out sentences."),
    }


@pytest.mark.parametrize(
    ("name", "says"),
    [
        ("scan", "The toy gathers batches in pairs."),
        ("check", "4,000 tokens x 3 gathered x 1 device = 12,000 tokens an update, at play."),
        ("check", "rule odd_gather"),
        ("explain", "Its `pace` counts target tokens."),
        ("explain", "By loss: 3.115 at step 2,000."),
        ("explain", "toy-2000"),
        ("diff", "gather"),
        ("diff across toolkits", "Toolkits differ (toy-trainer in healthy"),
        ("page findings", "put the toy back in its box"),
        ("page run", "alidation loss"),
        ("page runs", "toy-trainer"),
        ("page ingestion", "Trainer or Toy Trainer"),
    ],
)
def test_what_is_shown(seen, name, says):
    assert says in " ".join(seen[name].out.split())


def test_it_is_taken_for_no_other_trainer(seen):
    own = [seen[name].out.lower() for name in ("scan", "check", "explain", "explain a bare history", "diff")]
    assert [word for word in ("opennmt", "onmt", "marian", "accum_count", "bsz") if word in "".join(own)] == []

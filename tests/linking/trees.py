"""Seeded trees of logs with known truth, which grow, move and lose files between nights.

To measure: python -m tests.linking.trees [RUNS [SEED [habits]]]
"""

import random
import re
import sys
from collections import Counter, defaultdict
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import count, cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.ingested import Ingested, write_files
from tests.linking.habits import HABITS
from tests.linking.jobs import REPORT, SAVE, Jobs, Model
from tests.linking.layouts import HOUR, LAYOUTS

_FIRST_START = datetime(2024, 3, 1, 9)
_RATE = re.compile(r"(\d{6,})(?:\.00 words/s| tok/s| ; Learning)")


class Tree:
    def __init__(self, runs, seed, layouts=LAYOUTS):
        self.draw = random.Random(seed)
        self.pick, self.between = self.draw.choice, self.draw.randint
        self.jobs, self.models, self.events, self._order = Jobs(self.draw), {}, [], count()
        self.files, self.written, self.hidden, self.expiring, self.tops = {}, {}, {}, [], []
        for number, layout in enumerate(cycle(layouts)):
            if len(self.models) >= runs and number >= len(layouts):
                break
            self.tops.append(f"{layout.__name__}-{number}")
            layout(self, self.tops[-1])

    def start(self):
        return _FIRST_START + self.between(0, 3) * HOUR

    def model(self, toolkit, path="model/model", **options):
        self.models[model := Model(toolkit, path, **options)] = self.tops[-1]
        return model

    def branch(self, parent, **options):
        model = replace(parent, parent=parent, scores=set(), level=self.pick([1.0, 2.0, 3.0]), **options)
        self.models[model] = self.tops[-1]
        return model

    def train(self, model, start, paths_of_job, first=0, *, loads=None, valid_log=False, jobs=None, pause=1):
        """Trains to the end in jobs that are pre-empted a little after a save. Returns the time at which it ends."""
        saves = range(first + SAVE, model.planned, SAVE)
        stops = sorted(self.draw.sample(saves, min(len(saves), jobs - 1 if jobs else self.between(0, 2))))
        for job, stop in enumerate([*stops, model.planned]):
            last = stop + REPORT * self.between(0, 3) * (stop < model.planned)
            messages, paths = self.jobs.run(model, start, first, last, None if job else loads), paths_of_job(job)
            for path in [paths] if isinstance(paths, str) else paths:
                end = self.write(path, messages)
                if valid_log:
                    self.write(path.replace("/train", "/valid"), [one for one in messages if "[valid]" in one[1]])
            start, first = end + timedelta(minutes=self.between(1, 60 * pause)), stop
        return end

    def at(self, time, action, *arguments):
        self.events.append((time, next(self._order), action, arguments))

    def write(self, path, messages):
        for time, text in messages:
            self.at(time, self.append, path, text)
        return messages[-1][0] if messages else None

    def append(self, path, text):
        self.files[path] = self.files.get(path, "") + text
        self.written[path] = self.now

    def move(self, path, target):
        self.files[target], self.written[target] = self.files.pop(path), self.written[path]

    def copy(self, folder, target):
        for path in [path for path in self.files if path.startswith(f"{folder}/")]:
            self.append(path.replace(folder, target), self.files[path])

    def perhaps_hide(self, path, chance=0.15):
        """The log may arrive only on the last night, or never."""
        if self.draw.random() < chance:
            self.hidden[path] = self.pick([False, True])

    def nights(self, count):
        """Yields the files, as {path: (text, time written)}, at random moments and at the end."""
        events, renamed = sorted(self.events, reverse=True), {}
        moments = sorted(_FIRST_START + self.draw.uniform(0, 8) * HOUR for _ in range(count - 1))
        for night, moment in enumerate([*moments, datetime.max], 1):
            while events and events[-1][0] <= moment:
                self.now, _, action, arguments = events.pop()
                action(*arguments)
            shown = {}
            for path, text in self.files.items():
                top, _, rest = path.partition("/")
                if path not in self.hidden or (night == count and not self.hidden[path]):
                    shown[f"{renamed.get(top, top)}/{rest}"] = (text, self.written[path])
            yield shown
            for path in self.expiring:
                self.files.pop(path, None)
            renamed |= {top: f"{top}-moved{night}" for top in self.tops if self.draw.random() < 0.15}


def measure(folder, runs, seed, nights=4, layouts=LAYOUTS):
    """Ingests a tree night by night. Returns its number of runs, the warehouse, and each fault with its layout."""
    tree, archive, faults, before, read, ids = Tree(runs, seed, layouts), Ingested(folder), set(), {}, set(), set()
    for night, files in enumerate(tree.nights(nights), 1):
        for path in before.keys() - files.keys():
            (archive.logs / path).unlink()
        for path, (text, written) in files.items() - before.items():
            write_files(archive.logs, {path: text}, written.replace(tzinfo=UTC))
            read.update(map(int, _RATE.findall(text)))
        before = files
        archive.night()
        faults |= set(_faults(tree, archive, read, final=night == nights))
        now = set(archive.column("select unnest([run_id] || former_ids) from runs"))
        faults |= {("lost id", run_id, "") for run_id in ids - now}
        ids = now
    return len(tree.models), archive, faults


def _faults(tree, archive, read, final):
    """A wrong merge counts on any night, and a split at the end: a log that has only begun may not yet tell."""
    lines = archive.rows("select run_id, tgt_tok_s::bigint from steps")
    errors = archive.rows(
        r"select run_id, regexp_extract(end_text, 'job (\d+)', 1)::bigint from attempts where end_text like '%job%'"
    )
    models_of, runs_of = defaultdict(set), defaultdict(set)
    for run_id, serial in lines + errors:
        models_of[run_id].add(tree.jobs.owners[serial])
        runs_of[tree.jobs.owners[serial]].add(run_id)
    times = Counter(serial for _, serial in lines)
    for serial in read:
        if times[serial] != 1:
            yield "line lost or doubled", tree.jobs.owners[serial], tree.models[tree.jobs.owners[serial]]
    for run_id, step, value in archive.rows("select run_id, step, value from validations"):
        if models_of[run_id] and not any((step, value) in model.scores for model in models_of[run_id]):
            yield "wrong merge", run_id, tree.models[min(models_of[run_id], key=id)]
    for run_id, name, parent in archive.rows("select run_id, path, parent_run_id from runs"):
        model = min(models_of[run_id], key=id, default=None)
        if len(models_of[run_id]) > 1:
            yield "wrong merge", run_id, tree.models[model]
        elif final and not model:
            yield "wrong split", run_id, name
        elif final and len(runs_of[model]) > 1:
            yield "wrong split", model, tree.models[model]
        elif final and models_of.get(parent, set()) != {model.parent} - {None}:
            yield "wrong parent" if parent else "missing parent", model, tree.models[model]


if __name__ == "__main__":
    runs, seed = [*map(int, sys.argv[1:3]), *(1000, 0)[len(sys.argv) - 1 :]]
    with TemporaryDirectory() as scratch:
        total, _, faults = measure(Path(scratch), runs, seed, layouts=HABITS if sys.argv[3:] else LAYOUTS)
    print(f"{total:,} runs, {len(faults)} faults")
    for (kind, layout), times in sorted(Counter((kind, layout) for kind, _, layout in faults).items()):
        print(f"{times:4} {kind} in {layout}")

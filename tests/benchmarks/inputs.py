"""The benchmark's logs. Each set is written when first asked for, and kept in the work folder."""

import pickle
import re
import shutil
from dataclasses import replace
from functools import partial

from xopen import xopen

from tests import SHARED
from tests.synthetic import TOOLKITS, Spec, generate, write_archive, write_log
from tests.synthetic.events import event_files

PUBLIC = SHARED / "logs"
FLEET = SHARED / "fleets" / "multitarget"
_YEAR = re.compile(rb"\[(20\d\d)-\d\d-\d\d ")


class Inputs:
    def __init__(self, folder, scale):
        self.folder, self.scale = folder, scale

    def small_files(self, megabytes, toolkit="marian"):
        write = partial(write_archive, total_bytes=megabytes * self.scale * 1e6, toolkits=(toolkit,), busy=True)
        return self._kept(f"{toolkit}-{megabytes}", write)

    def huge_files(self, megabytes, files):
        def write(folder):
            spec = Spec("marian", lines=20_000, interval=10, validate_every=500)
            lines = round(spec.lines * megabytes * self.scale * 1e6 / files / len(generate(spec).text))
            for seed in range(files):
                write_log(folder / f"{seed}.log", replace(spec, seed=seed, lines=lines))

        return self._kept(f"huge-{megabytes}-{files}", write)

    def team_tree(self, runs):
        """Busy runs of every toolkit, and the spec of each log by its path in the tree."""

        def write(folder):
            specs = write_archive(folder / "logs", files=runs * self.scale, busy=True)
            own = {path.relative_to(folder / "logs"): spec for path, spec in specs.items()}
            (folder / "specs").write_bytes(pickle.dumps(own))

        kept = self._kept(f"team-{runs}", write)
        return kept / "logs", pickle.loads((kept / "specs").read_bytes())

    def one_sweep(self, runs):
        """Runs of one task, which are all compared with each other."""

        def write(folder):
            for seed in range(round(runs * self.scale)):
                write_log(folder / f"{seed}" / "train.log", Spec("marian", seed, lines=100, rate=(1 + seed % 7) / 1e4))

        return self._kept(f"sweep-{runs}", write)

    def tiny_runs(self, runs):
        def write(folder):
            for number in range(round(runs * self.scale)):
                write_log(folder / self.tiny_path(number), self.tiny_spec(number))

        return self._kept(f"tiny-{runs}", write)

    @staticmethod
    def tiny_path(number):
        return f"project-{number // 100:04}/run-{number:06}/train.log"

    @staticmethod
    def tiny_spec(number):
        return Spec(list(TOOLKITS)[number % len(TOOLKITS)], number, lines=30)

    def multitarget(self, megabytes):
        """A real team's tree, unpacked, each copy in years of its own."""

        def write(folder):
            files = {path.relative_to(FLEET): xopen(path, "rb").read() for path in FLEET.rglob("*") if path.is_file()}
            for copy in range(max(round(megabytes * self.scale * 1e6 / sum(map(len, files.values()))), 1)):
                for name, text in files.items():
                    path = folder / f"{copy}" / re.sub(r"\.(gz|xz|zst|bz2)$", "", str(name))
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(_in_other_years(text, copy))

        return self._kept(f"multitarget-{megabytes}", write) if FLEET.is_dir() else None

    def public_marian(self, megabytes):
        """The public Marian logs that the peer can read, each copy in years of its own so that none repeats another."""

        def write(folder):
            texts = [text for path in sorted(PUBLIC.glob("marian/**/*.log")) if b"L.r." in (text := path.read_bytes())]
            for copy in range(max(round(megabytes * self.scale * 1e6 / sum(map(len, texts))), 1)):
                for number, text in enumerate(texts):
                    path = folder / f"{copy}" / f"{number}" / "train.log"
                    path.parent.mkdir(parents=True)
                    path.write_bytes(_in_other_years(text, copy))

        return self._kept(f"public-{megabytes}", write) if PUBLIC.is_dir() else None

    def event_files(self, runs):
        def write(folder):
            for seed in range(max(round(runs * self.scale), 1)):
                for name, data in event_files(generate(Spec("opennmt-py", seed, lines=2000))).items():
                    (folder / str(seed) / name).parent.mkdir(parents=True, exist_ok=True)
                    (folder / str(seed) / name).write_bytes(data)

        return self._kept(f"events-{runs}", write)

    def _kept(self, name, write):
        folder = self.folder / f"{name}-at-{self.scale:g}"
        if not folder.exists():
            shutil.rmtree(unfinished := folder.with_name("unfinished"), ignore_errors=True)
            write(unfinished)
            unfinished.rename(folder)
        return folder


def _in_other_years(text, copy):
    for year in sorted({int(year) for year in _YEAR.findall(text)}, reverse=True):
        text = text.replace(b"[%d-" % year, b"[%d-" % (year + copy))
    return text

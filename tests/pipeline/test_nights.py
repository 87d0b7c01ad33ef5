"""What later ingests make of logs that grow, move and vanish."""

import gzip
import shutil
from datetime import datetime, timedelta
from random import Random

import pytest

from losswatch.config import Config
from losswatch.pipeline import job, schedule
from losswatch.pipeline import tables as shard_limits
from tests.ingested import WRITTEN, Ingested, restored, write_files
from tests.linking.ids import without_ids
from tests.synthetic import TOOLKITS, Jump, Restart, Spec, generate

TEXTS = [
    generate(Spec(toolkit, seed, lines=60, restarts=(Restart(3500, 500, 0.25),), jump=Jump(3000))).text
    for seed, toolkit in enumerate([*TOOLKITS] * 3)
]
ACTIONS = ["grow", "grow", "copy", "move", "compress", "rotate"]


class Writer:
    """One log and what its owner does with it."""

    def __init__(self, folder, text):
        self.path, self.text, self.start, self.end, self.rotations = folder / "train.log", text, 0, 0, 0

    def act(self, action, share):
        if self.path.suffix == ".gz" or not self.path.exists():
            action = "grow"
        elif action == "copy":
            shutil.copy(self.path, self.path.with_name("copy.log"))
        elif action == "move":
            moved = self.path.parent.with_name(self.path.parent.name + "-moved")
            self.path = self.path.parent.rename(moved) / self.path.name
        elif action == "compress":
            self.path.unlink()
            self.path = self.path.with_suffix(".log.gz")
        elif action == "rotate" and (line_end := self.text.find("\n", self.end) + 1):
            self.end = line_end
            self.write()
            self.rotations += 1
            self.path.rename(self.path.with_suffix(f".log.{self.rotations}"))
            self.start = self.end
        self.end = min(self.end + int(share * len(self.text)), len(self.text))
        self.write()

    def write(self):
        self.path.parent.mkdir(exist_ok=True)
        data = self.text[self.start : self.end].encode()
        self.path.write_bytes(gzip.compress(data) if self.path.suffix == ".gz" else data)


def test_any_nights_equal_one_ingest(tmp_path_factory):
    nightly, dice = Ingested(tmp_path_factory.mktemp("nightly")), Random(0)
    writers = [Writer(nightly.logs / f"run-{number}", text) for number, text in enumerate(TEXTS)]
    for _ in range(3):
        for writer in writers:
            writer.act(dice.choice(ACTIONS), dice.uniform(0, 0.6))
        nightly.night()
    once = Ingested(tmp_path_factory.mktemp("once"), {}, paths=[nightly.logs])
    assert without_ids(once) == without_ids(nightly)


@pytest.fixture(scope="module")
def first_night(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first")
    Ingested(folder, {"a.log": TEXTS[0][:-9000], "b.log": TEXTS[2]})
    return folder


@pytest.fixture
def archive(first_night):
    with restored(first_night):
        yield Ingested(first_night, {})


def test_only_what_changed_is_read_and_modelled(archive):
    ids = archive.column("select run_id from runs order by name")
    assert not archive.night().committed
    result = archive.night({"a.log": TEXTS[0]})
    assert (result.files_read, result.runs_modelled) == (1, 1)
    assert archive.rows("select run_id, last_step from runs order by name") == [(ids[0], 6000), (ids[1], 6000)]


def test_nothing_is_lost_or_added(tmp_path):
    """`twin.log` is overwritten by another run with the same start time."""
    first, second = (generate(Spec("opennmt-py", seed, lines=9, start=datetime(2023, 1, 1))).text for seed in (91, 92))
    logs = {"deleted.log": TEXTS[0], "overwritten.log": TEXTS[2], "moved.log": TEXTS[5], "twin.log": first}
    archive = Ingested(tmp_path, logs)
    counts = "select run_id, count(*) from steps group by all order by all"
    before = archive.rows(counts)
    (archive.logs / "deleted.log").unlink()
    (archive.logs / "moved.log").unlink()
    write_files(archive.logs, {"twin.log": second}, WRITTEN + timedelta(days=1))
    archive.night({"overwritten.log": TEXTS[4], "old/moved.log.gz": gzip.compress(TEXTS[5].encode())})
    assert set(before) < set(archive.rows(counts)) and len(archive.rows(counts)) == 6
    assert archive.column("select count(*) from steps where path like '%twin.log' group by run_id") == [9, 9]
    assert archive.column("select parse_filename(path) from files where not present") == ["deleted.log"]
    names = ["deleted", "moved", "overwritten#1", "overwritten#2", "twin#1", "twin#2"]
    assert archive.column("select name from runs order by name") == names


def test_better_code_applies_to_old_data(archive, monkeypatch):
    before = archive.tables()
    (archive.logs / "b.log").unlink()
    monkeypatch.setattr(job, "reader_fingerprint", lambda: "better")
    monkeypatch.setattr(job, "stage_fingerprints", lambda *_: dict.fromkeys(("index", "model", "detect"), "better"))
    result = archive.night()
    assert (result.files_read, result.runs_modelled) == (1, 2)
    assert archive.tables() == before


def test_files_stay_few_and_the_size_of_tasks_changes_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(shard_limits, "_MOST_SMALL_SHARDS", 2)
    archive = Ingested(tmp_path / "nightly")
    for night, text in enumerate(TEXTS[:4]):
        archive.night({f"{night}.log": text}, WRITTEN + timedelta(days=night))
    assert max(len(archive.result.snapshot.parts(table)) for table in ("steps", "raw_progress")) <= 3
    monkeypatch.setattr(schedule, "TASK_WEIGHT", 600)
    once = Ingested(tmp_path / "once", {}, paths=[archive.logs], config=Config())
    assert len(once.result.snapshot.parts("steps")) > 1
    assert once.tables() == archive.tables()

"""What a listing leaves out, and what becomes of files with odd names, dates and sizes."""

import os

from losswatch.pipeline.discover import discover
from losswatch.pipeline.plan import make_plan
from losswatch.read.sources import to_table
from losswatch.read.task import Task, run_task


def test_what_rsync_is_still_copying_is_left_out(tmp_path):
    kept = ["train.log", ".hidden.log", ".train.stderr", ".train.log.202403"]
    for name in [*kept, ".train.log.Xy2abc", ".nohup.aBcDeF", ".rsync-partial/train.log", ".~tmp~/train.log"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert discover([str(tmp_path)]).files.keys() == {str(tmp_path / name) for name in kept}


def test_a_file_dated_past_2262_is_stored_and_then_known(tmp_path):
    (log := tmp_path / "train.log").touch()
    os.utime(log, (1.05e10, 1.05e10))
    stored = make_plan([], discover([str(tmp_path)]), 1, 1, "").new
    assert to_table(stored)["path"].to_pylist() == [str(log)]
    assert not make_plan(stored, discover([str(tmp_path)]), 2, 2, "").changed


def test_an_event_file_is_read_whatever_its_host_is_called(tmp_path):
    for name in ("events.out.tfevents.1600000000.gpu1.example.pl", "score.pl"):
        (tmp_path / name).touch()
    (unread,) = make_plan([], discover([str(tmp_path)]), 1, 1, "").unread
    assert "tfevents" in unread.path


def test_a_log_past_the_limit_is_refused_by_its_size(tmp_path):
    (log := tmp_path / "train.log").touch()
    os.truncate(log, 65 << 30)
    (source,) = run_task(Task(make_plan([], discover([str(tmp_path)]), 1, 1, "").unread, {}, {})).sources
    assert (source.status, source.reason) == ("failed", "it is larger than the limit of 64 GB")

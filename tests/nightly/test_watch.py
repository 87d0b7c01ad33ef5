import signal

import pytest

from tests.commands import finish, run, start
from tests.ingested import rows
from tests.synthetic import Spec, write_log


def read_until(process, text):
    """The lines up to the first that holds `text`."""
    lines = []
    while not lines or text not in lines[-1]:
        lines.append(process.stdout.readline())
        assert lines[-1], lines
    return lines


@pytest.fixture
def watcher(tmp_path):
    process = start("ingest", tmp_path / "logs", "-w", tmp_path / "warehouse", "--watch", "--interval", "0.1")
    yield process
    process.kill()


def test_it_follows_a_log_through_outages(watcher, tmp_path):
    manifest = tmp_path / "warehouse" / "manifest.json"

    def train(lines):
        write_log(tmp_path / "draft", Spec(lines=lines, ending="killed"))
        (tmp_path / "logs").mkdir(exist_ok=True)
        (tmp_path / "draft").replace(tmp_path / "logs" / "train.log")

    assert "No such file" in read_until(watcher, "Read 0 of 0")[0]
    train(20)
    assert len(read_until(watcher, "updated 1 run")) == 1
    manifest.rename(tmp_path / "away")
    read_until(watcher, "Trying again")
    train(40)
    (tmp_path / "away").rename(manifest)
    read_until(watcher, "updated 1 run")
    assert rows(tmp_path / "warehouse", "select last_step from runs") == [(4000,)]
    watcher.send_signal(signal.SIGTERM)
    assert finish(watcher) == (0, ["Stopped."])


def test_ctrl_c_during_a_pass_stops_it(watcher, tmp_path):
    read_until(watcher, "Read 0 of 0")
    write_log(tmp_path / "draft" / "train.log", Spec(lines=20_000))
    (tmp_path / "draft").rename(tmp_path / "logs")
    while not (tmp_path / "warehouse" / "raw_progress").exists():
        assert watcher.poll() is None
    watcher.send_signal(signal.SIGINT)
    status, said = finish(watcher)
    assert (status, said[-1]) == (0, "Stopped.")
    assert rows(tmp_path / "warehouse", "select count(*) from steps") in ([(0,)], [(20_000,)])
    assert not (tmp_path / "warehouse" / "_scratch").exists()


def test_a_mistake_at_the_start_ends_it(tmp_path):
    (tmp_path / "thesis.tex").touch()
    status, said = run("ingest", tmp_path, "-w", tmp_path, "--watch")
    assert status == 3 and "is not a losswatch warehouse" in said[0]

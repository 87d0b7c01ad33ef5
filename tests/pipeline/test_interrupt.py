import os
import signal
import threading

from losswatch.pipeline import job
from tests.commands import call
from tests.synthetic import Spec, write_log


def test_ctrl_c_in_a_query_ends_quietly_and_commits_nothing(tmp_path, monkeypatch, request):
    def long_query(tables, *_):
        threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
        tables.database.execute("select sum(hash(range)) from range(1e10::bigint)")

    # A shell starts background jobs with SIGINT ignored.
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, earlier))
    write_log(tmp_path / "train.log", Spec(lines=10))
    command = ("ingest", tmp_path / "train.log", "-w", tmp_path / "warehouse")
    with monkeypatch.context() as patch:
        patch.setattr(job, "update_fleet", long_query)
        assert call(*command) == (130, "", "")
    assert "updated 1 run" in "".join(call(*command)[1:])

"""A warehouse of each released format opens whole. A sample is never written again once its format is released.

format-1/ holds a generated run of Marian, of OpenNMT-py with its config and of OpenNMT-tf, whose logs are gone.
"""

import shutil
from pathlib import Path

import pytest

from losswatch.config import Config
from losswatch.warehouse.connect import connect
from tests.ingested import Ingested
from tests.synthetic import Spec, generate

RUNS = [("marian", "finished", 2, 6000), ("opennmt-py", "crashed", 1, 4000), ("opennmt-tf", "finished", 1, 3000)]
CONTENT = """
select
    (select count(*) from steps), (select round(sum(loss), 2) from steps), (select count(*) from validations),
    (select value from config where origin = 'file' and key = 'dropout'),
    (select count(*) from findings where kind in ('crash', 'loss_shift')), (select note from acknowledged)
"""


@pytest.fixture
def archive(tmp_path):
    shutil.copytree(Path(__file__).with_name("format-1"), tmp_path / "warehouse")
    return Ingested(tmp_path)


def assert_whole(connection):
    assert connection.execute("select name, status, attempts, last_step from runs order by all").fetchall() == RUNS
    assert connection.execute(CONTENT).fetchall() == [(130, 701.2, 39, "0.2", 2, "Batch halved")]


def test_it_opens_as_it_is(archive):
    assert_whole(connect(archive.warehouse.snapshot()))


def test_it_is_modelled_again_without_its_logs(archive):
    assert archive.night(config=Config(quiet_after_hours=1.0)).runs_modelled == len(RUNS)
    assert_whole(archive.connection)


def test_it_takes_new_logs(archive):
    archive.night({"new/train.log": generate(Spec(seed=9, lines=10)).text})
    assert archive.column("select name from runs order by all") == sorted(["new", *(run[0] for run in RUNS)])

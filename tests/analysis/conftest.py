import shutil

import pytest

from losswatch.config import Config
from losswatch.pipeline.job import ingest
from losswatch.warehouse.store import Warehouse
from tests import ROOT
from tests.commands import call


@pytest.fixture(scope="session")
def examples_home(tmp_path_factory):
    """A folder with examples/, and the warehouse that `losswatch ingest examples` makes of them."""
    home = tmp_path_factory.mktemp("home")
    shutil.copytree(ROOT / "examples", home / "examples")
    ingest(Warehouse(str(home / "warehouse")), [str(home / "examples")], Config())
    return home


@pytest.fixture
def cli(examples_home, monkeypatch):
    """Runs a command in `examples_home`."""
    monkeypatch.chdir(examples_home)
    return call

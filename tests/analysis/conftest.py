import json
import shutil
from typing import NamedTuple

import pytest

from losswatch.cli.main import main
from losswatch.config import Config
from losswatch.ingest.job import ingest
from losswatch.warehouse.store import Warehouse
from tests.conftest import ROOT


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out, parse_constant=pytest.fail)


@pytest.fixture(scope="session")
def examples_home(tmp_path_factory):
    """A folder with examples/, and the warehouse that `losswatch ingest examples` makes of them."""
    home = tmp_path_factory.mktemp("home")
    shutil.copytree(ROOT / "examples", home / "examples")
    ingest(Warehouse(str(home / "warehouse")), [str(home / "examples")], Config())
    return home


@pytest.fixture
def cli(examples_home, monkeypatch, capsys):
    """Runs a command in `examples_home`."""
    monkeypatch.chdir(examples_home)
    monkeypatch.delenv("LOSSWATCH_WAREHOUSE", raising=False)
    monkeypatch.delenv("LOSSWATCH_CONFIG", raising=False)

    def run(*arguments):
        with pytest.raises(SystemExit) as ending:
            main(list(map(str, arguments)))
        return Outcome(ending.value.code, *capsys.readouterr())

    return run

"""Every model states its key, and has one row per key on the examples and on generated and public logs."""

from losswatch.config import Config
from losswatch.pipeline.job import ingest
from losswatch.pipeline.stage import Models
from losswatch.pipeline.stages import STAGES
from losswatch.sqlfiles import shipped
from losswatch.warehouse.store import Warehouse
from tests import ROOT, SHARED
from tests.synthetic import write_archive


def key_of(file):
    return next((line.removeprefix("key:").strip() for line in file.header if line.startswith("key:")), None)


def test_every_model_states_its_key():
    files = {file for stage in STAGES for folder in stage.folders for file in shipped(folder).values()}
    assert sorted(file.location for file in files if not key_of(file)) == []


def test_every_key_is_unique(tmp_path, monkeypatch):
    create, repeated, filled = Models._create, set(), set()

    def create_and_count(models, files, *rest):
        create(models, files, *rest)
        for file in (file for file in files if file.name in models._built and key_of(file) not in (None, "none")):
            # A model that was skipped is empty, and may lack the columns of its key.
            if models.connection.execute(f'select 1 from "{file.name}" limit 1').fetchall():
                filled.add(file.name)
                twins = f'select 1 from "{file.name}" group by {key_of(file)} having count(*) > 1 limit 1'
                repeated.update(file.location for _ in models.connection.execute(twins).fetchall())

    monkeypatch.setattr(Models, "_create", create_and_count)
    write_archive(tmp_path / "logs", files=40)
    public = [SHARED / name for name in ("logs", "planted", "fleets") if (SHARED / name).is_dir()]
    ingest(
        Warehouse(str(tmp_path / "warehouse")),
        list(map(str, [ROOT / "examples", tmp_path / "logs", *public])),
        Config(),
    )
    assert repeated == set()
    assert {"loss_moves", "findings"} <= filled

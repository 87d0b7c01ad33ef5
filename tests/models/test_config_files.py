"""Which attempt a config file belongs to."""

from datetime import datetime, timedelta

import pytest

from tests.ingested import WRITTEN, Ingested, write_files
from tests.synthetic import Restart, Spec, generate


def config(seed, **options):
    options = {"save_model": f"models/opennmt-py-{seed}/model", "valid_steps": 1000, "dropout": 0.2} | options
    return "".join(f"{key}: {value}\n" for key, value in options.items())


def log(seed, **spec):
    return generate(Spec("opennmt-py", seed, **{"lines": 40} | spec)).text


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    archive, restarts = Ingested(tmp_path_factory.mktemp("configs")), (Restart(2000),)
    write_files(archive.logs, {"old/config.yml": config(5)}, datetime(2022, 1, 1))
    archive.night(
        {
            "last/train.log": log(1, restarts=restarts),
            "last/config.yml": config(1),
            "refuted/train.log": log(2),
            "refuted/a.yml": config(2, train_steps=77),
            "refuted/b.yml": config(2, batch_size=64),
            "refuted/c.yml": config(9),
            "tied/train.log": log(3),
            "tied/a.yml": config(3),
            "tied/b.yml": config(3, dropout=0.3),
            "nearby/logs/job.out": log(4),
            "nearby/configs/big.yml": config(4),
            "old/train.log": log(5, restarts=restarts),
            **{f"edited/try{n}.log": log(6, start=datetime(2023, 1, 1 + 9 * n)) for n in range(3)},
            "edited/config.yml": config(6),
            **{f"crowd/logs/run{n}.log": log(100 + n, lines=10) for n in range(22)},
            **{f"crowd/configs/{n}.yml": config(100 + n) for n in range(22)},
            "dumped/train.log": generate(Spec("marian", lines=10)).text,
            "dumped/config.yml": "train-sets: [a, b]\nlearn-rate: 9\n",
        }
    )
    return archive


@pytest.mark.parametrize(
    ("folder", "attempts"),
    [("last", [2]), ("refuted", []), ("tied", []), ("nearby", [1]), ("old", [1, 2]), ("dumped", [])],
)
def test_attribution(archive, folder, attempts):
    assert archive.under(folder, "distinct attempt", "(from config where origin = 'file')") == [(n,) for n in attempts]


def configured(archive, folder):
    paths = "(select run_id, runs.path as log, c.path from config c join runs using (run_id) where origin = 'file')"
    return archive.under(folder, "distinct parse_filename(log), parse_filename(path)", paths)


def test_an_edited_config_goes_only_to_the_last_run(archive):
    assert configured(archive, "edited") == [("try2.log", "config.yml")]


def test_each_of_many_configs_finds_its_log(archive):
    assert set(configured(archive, "crowd")) == {(f"run{n}.log", f"{n}.yml") for n in range(22)}


def test_a_log_that_is_named_alone_brings_its_config_and_each_version_stays_with_its_attempt(tmp_path):
    dropouts = "select attempt, value from config where key = 'dropout' and origin = 'file' order by attempt"
    files = {"train.log": log(1, lines=20, ending="killed"), "config.yml": config(1), "other.log": log(2)}
    archive = Ingested(tmp_path, files, paths=[tmp_path / "logs/train.log"])
    assert archive.column("select parse_filename(path) from files order by all") == ["config.yml", "train.log"]
    assert archive.column("select value from config where key = 'dropout'") == ["0.2"]
    (archive.logs / "other.log").unlink()
    archive.night({"config.yml": config(1, dropout=0.4)}, WRITTEN + timedelta(days=1))
    assert archive.rows(dropouts) == [(1, "0.2")]
    archive.night({"train.log": log(1, restarts=(Restart(2000),))}, WRITTEN + timedelta(days=2))
    assert archive.rows(dropouts) == [(1, "0.2"), (2, "0.4")]
    moved = archive.logs / "done"
    moved.mkdir()
    for name in ("train.log", "config.yml"):
        (archive.logs / name).rename(moved / name)
    archive.night()
    assert archive.rows(dropouts) == [(1, "0.2"), (2, "0.4")]

import gzip
import json
from datetime import UTC, datetime, timedelta

import duckdb
import pytest

from losswatch.config import Config
from losswatch.errors import UsageError
from losswatch.pipeline import job
from losswatch.pipeline.forgetting import forget
from losswatch.warehouse.connect import connect
from tests.commands import call
from tests.ingested import WRITTEN, Ingested
from tests.nightly.logs import process
from tests.synthetic import TOOLKITS, Restart, Spec, generate

LATER = WRITTEN + timedelta(days=1)


def log(toolkit="marian", year=2021, lines=30, **options):
    return generate(Spec(toolkit, year, lines, start=datetime(year, 3, 1), **{"ending": "killed"} | options)).text


def forgotten(archive, *names):
    forget(archive.warehouse, names)
    archive.connection = connect(archive.warehouse.snapshot())


def on_disk(archive):
    """Every row of every Parquet file under the warehouse, current or not, as text."""
    select = "select t::varchar from read_parquet('{}/**/*.parquet', union_by_name = true) as t"
    return "\n".join(row for (row,) in duckdb.connect().execute(select.format(archive.warehouse.location)).fetchall())


def test_a_run_of_any_toolkit_stays_gone_and_the_next_in_its_file_stays(tmp_path, monkeypatch):
    def files(**options):
        return {f"{toolkit}/train.log": log(toolkit) + log(toolkit, 2022, **options) for toolkit in TOOLKITS}

    archive = Ingested(tmp_path, files())
    doomed = archive.column("select run_id from runs where name like '%#2'")
    assert len(doomed) == len(TOOLKITS)
    firsts = "select run_id, step, line, loss from steps where run_id not in (select unnest(?)) order by all"
    kept = archive.rows(firsts, doomed)

    def assert_gone():
        assert archive.rows("select run_id, step, line, loss from steps order by all") == kept
        assert archive.column("select count(*) from runs") == [len(TOOLKITS)]
        stored = on_disk(archive)
        assert "2021-03-01" in stored and "2022-03-01" not in stored
        assert not any(run_id in stored for run_id in doomed)

    forgotten(archive, *doomed)
    assert_gone()
    grown = files(lines=60, restarts=(Restart(4000),))
    archive.night(grown | {f"copy/{name}.gz": gzip.compress(text.encode()) for name, text in grown.items()}, LATER)
    assert_gone()
    monkeypatch.setattr(job, "reader_fingerprint", lambda: "newer")
    monkeypatch.setattr(job, "stage_fingerprints", lambda *_: dict.fromkeys(("index", "model"), "newer"))
    assert archive.night().files_read == 2 * len(TOOLKITS)
    assert_gone()


def test_only_an_exact_name_will_do_and_the_rest_is_as_if_the_run_had_never_been(tmp_path):
    others = {"kept/train.log": log(ending="out_of_memory")}
    expected = Ingested(tmp_path, others).tables()
    text = log(year=2022, ending="out_of_memory")
    archive = Ingested(
        tmp_path, {"secret/train.log": text, "secret/config.yml": "train-sets: [private.txt]\nmodel: m.npz"}
    )
    (finding_id,) = archive.column("select finding_id from findings where kind = 'crash' and path like '%secret%'")
    archive.warehouse.append("acknowledgements", [{"finding_id": finding_id, "note": "secret note"}])
    (tmp_path / "warehouse" / "report.html").write_text("secret")
    assert "private.txt" in on_disk(archive)
    for file in (archive.logs / "secret").iterdir():
        file.unlink()
    archive.night()

    version = archive.warehouse.snapshot().version
    with pytest.raises(UsageError, match=r"nothing was removed. Did you mean secret\?"):
        forget(archive.warehouse, ["kept", "secr"])
    assert archive.warehouse.snapshot().version == version

    assert call("forget", "secret", "-w", tmp_path / "warehouse")[0] == 0
    stored = on_disk(archive)
    assert not any(trace in stored for trace in ("secret", "private.txt", "2022-03-01", finding_id))
    assert not (tmp_path / "warehouse" / "report.html").exists()
    archive.night({"restored/train.log": text})
    assert archive.tables() == expected
    assert archive.rows("select status, reason from files where path like '%restored%'") == [
        ("skipped", "its runs were removed with `losswatch forget`")
    ]


def test_rotation_does_not_bring_it_back_and_a_new_run_at_its_path_loads(tmp_path):
    """Forgetting the failed start in `retried` spares the next try in the same file."""
    short, lines = log(), log(lines=60).splitlines(keepends=True)
    failed = log(year=2018).partition("Training started")[0].rpartition("\n")[0] + "\n"
    archive = Ingested(tmp_path, {"exp/train.log": short, "retried/train.log": failed})
    forgotten(archive, "exp", "retried")
    cut = short.count("\n")
    archive.night({"exp/train.log.1": short, "exp/train.log": "".join(lines[cut:-10])}, LATER)
    assert archive.rows("from runs") == []
    archive.night({"exp/train.log": "".join(lines[cut:]), "retried/train.log": failed + log(year=2019)}, LATER)
    assert archive.rows("select attempts, year(started_at), last_step from runs") == [(1, 2019, 3000)]
    archive.night({"exp/train.log": log(year=2022)}, datetime.now(UTC))
    assert archive.rows("select year(started_at), last_step from runs order by all") == [(2019, 3000), (2022, 3000)]


def state(name, rate, last_step):
    """A checkpoint of Hugging Face's Trainer. Runs with one seed log the same first loss, and no time."""
    steps = range(10, last_step + 1, 10)
    history = [
        {"step": s, "epoch": s / 1000, "loss": round(5 - rate * (s - 10), 4), "learning_rate": rate} for s in steps
    ]
    fields = {"global_step": last_step, "max_steps": 1000, "epoch": last_step / 1000, "log_history": history}
    return {f"{name}/checkpoint-{last_step}/trainer_state.json": json.dumps(fields, indent=2)}


def twin(name, last_step):
    """Jobs of an array that start in one millisecond, and have not saved yet."""
    text = process("array", 5, 0, last_step).replace(",000 INFO", ",123 INFO")
    return {f"{name}/train.log": text.replace("/5330 tok/s", f"/533{name[-1]} tok/s")}


def test_forgetting_never_takes_another_run_along(tmp_path):
    """Not one that is linked to the forgotten run later, and not one that merely begins like it."""
    files = {"deen/first.log": process("deen", 0, 0, 2000), "deen/second.log": process("deen", 1, 2000, 3000)}
    files |= state("bad", 0.001, 100) | state("good", 0.002, 100) | twin("job-1", 300) | twin("job-2", 300)
    archive = Ingested(tmp_path, files, config=Config(separate_logs=(str(tmp_path / "logs/deen/second.log"),)))
    forgotten(
        archive, *archive.column("select run_id from runs where name in ('bad', 'job-1') or path like '%second.log'")
    )
    (archive.logs / "deen/first.log").unlink()
    files = {"deen/second.log": process("deen", 1, 2000, 4000)}
    files |= state("bad", 0.001, 200) | state("good", 0.002, 200) | state("new", 0.003, 200)
    files |= twin("job-1", 600) | twin("job-2", 600)
    archive.night(files, LATER, config=Config())
    left = archive.rows("select name, last_step from runs order by all")
    assert left == [("first", 2000), ("good", 200), ("job-2", 600), ("new", 200)]


def test_it_refuses_a_run_that_a_new_release_joins_to_another(tmp_path):
    files = {"deen/first.log": process("deen", 0, 0, 2000), "deen/second.log": process("deen", 1, 2000, 3000)}
    archive = Ingested(tmp_path, files, config=Config(separate_logs=(str(tmp_path / "logs/deen/second.log"),)))
    with archive.warehouse.transaction() as transaction:
        transaction.state |= {"overrules": {}, "fingerprints": {}}
        transaction.commit()
    outcome = call("forget", "first", "-w", archive.warehouse.location)
    assert outcome.status == 3 and "nothing was removed" in outcome.err

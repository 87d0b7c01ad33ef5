"""Files as people have them. Each form holds a run of its own, which must read as its clean text does."""

import bz2
import gzip
import json
import lzma
import os

import pytest
from xopen import zstd

from losswatch.cli.main import main
from losswatch.config import Config
from losswatch.pipeline import model
from losswatch.pipeline.detect import build_findings
from losswatch.read import content, task
from losswatch.read import text as text_limits
from losswatch.read.content import read_lines
from losswatch.read.reader import read_chunks
from tests.ingested import Ingested, write_files
from tests.synthetic import Spec, generate


def notebook(text):
    output = {"name": "stderr", "output_type": "stream", "text": text.splitlines(keepends=True)}
    return json.dumps({"cells": [{"cell_type": "code", "source": ["!train"], "outputs": [output]}]}, indent=1)


def docker(text):
    records = ({"log": line, "stream": "stderr"} for line in text.splitlines(keepends=True))
    return "".join(json.dumps(record, separators=(",", ":")) + "\n" for record in records)


FORMS = {
    "no extension": lambda text: text,
    "train.log.gz": lambda text: gzip.compress(text.encode()),
    "train.log.bz2": lambda text: bz2.compress(text.encode()),
    "train.log.xz": lambda text: lzma.compress(text.encode()),
    "train.log.zst": lambda text: zstd.compress(text.encode()),
    "compressed.log": lambda text: gzip.compress(text.encode()),
    "plain.log.gz": lambda text: text,
    "train.ipynb": notebook,
    "container-json.log": docker,
    "crlf.log": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "cr.log": lambda text: text.replace("\n", "\r"),
    "powershell.log": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "coloured.log": lambda text: "".join(f"\x1b[34m{line}\x1b[0m\n" for line in text.splitlines()),
    "holes.log": lambda text: b"\0" * 5000 + text.encode().replace(b"\n", b"\n\0\0", 9) + b"\xff\xfe caf\xe9\n",
    "it's [odd] *?.log": lambda text: text,
    os.fsdecode(b"caf\xe9.log"): lambda text: text,
    r"na\xefve.log": lambda text: text,
}
RUNS = {
    (toolkit, name): generate(Spec(toolkit, seed, lines=20))
    for seed, name in enumerate(FORMS)
    for toolkit in ("marian", "opennmt-py", "opennmt-tf")
}
OTHERS = {
    "other/empty.log": "",
    "other/model.npz": os.urandom(2000),
    "other/corpus.en": "A sentence about training .\n" * 50_000,
    "other/keras.log": "Start training...\nSaved checkpoint best\nValidation accuracy: 0.93\nValueError: no\n",
    "other/bert.log": "".join(f"INFO:tensorflow:loss = 3.2, step = {step} (4.0 sec)\n" for step in (100, 200)),
    "other/decode.log": "[2021-03-04 05:06:07] [marian] Marian v1.12.0 a b\n[2021-03-04 05:06:07] [config] models:\n",
    "other/vocab.yml": "a: 1\nb: 2\n",
    "bad/cut.log.gz": gzip.compress(generate(Spec(seed=99)).text.encode())[:-500],
    "bad/garbled.log.gz": gzip.compress(generate(Spec(seed=97)).text.encode())[:100] + bytes(range(256)) * 9,
    "bad/damaged.ipynb": notebook(generate(Spec(seed=98)).text)[:-50],
    "bad/config.yml": "train-sets:\n\t- a\nlearn-rate: 1\n",
}

WHOLE = {
    "zeros/model.bin": bytes(5000),
    "zeros/a.out": b"\x7fELF" + (bytes(range(256)) + bytes(64)) * 9,
    "zeros/corpus.en": "A sentence .\n" + "\0" * 20 + "\n",
}
ZEROED = {"zeros/train.log": bytes(5000), "zeros/unhinted": bytes(3 << 20), "zeros/config.yml": bytes(300)}


def folder_of(toolkit, name):
    return f"{toolkit}-{list(FORMS).index(name)}"


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    archive = Ingested(tmp_path_factory.mktemp("files"))
    long = generate(Spec(seed=96, lines=60_000, validate_every=1000))
    write_files(archive.logs, OTHERS | {"long/unhinted": long.text})
    (archive.logs / "other/loop").symlink_to(archive.logs)
    (archive.logs / "other/dangling").symlink_to("nowhere")
    os.mkfifo(archive.logs / "other/pipe.log")
    archive.night({f"{folder_of(*key)}/{key[1]}": FORMS[key[1]](run.text) for key, run in RUNS.items()})
    return archive


@pytest.mark.parametrize(("toolkit", "name"), RUNS, ids=ascii)
def test_form_reads_like_clean_text(archive, toolkit, name):
    run, folder = RUNS[toolkit, name], folder_of(toolkit, name)
    steps, losses = zip(*archive.under(folder, "step, loss", "steps"), strict=True)
    assert list(steps) == run.steps["step"].tolist()
    assert losses == pytest.approx(run.steps["loss"], abs=0.01)
    assert archive.under(folder, "toolkit, status, attempts", "runs") == [(toolkit, "finished", 1)]
    assert len(archive.under(folder, "step", "validations")) == len(run.validations)
    if toolkit != "opennmt-py":
        assert archive.under(folder, "nominal_batch > 0", "attempts") == [(True,)]
    path, line = archive.under(folder, "path, line", "steps", "step")[-1]
    assert "2000" in read_lines(path, line, line)[0]


def test_other_files_are_skipped_and_bad_ones_fail(archive):
    rows = archive.rows(
        "select parse_filename(path), status, reason from files where path similar to '.*/(other|bad)/.*'"
    )
    assert {name: status for name, status, _ in rows} == {
        name.split("/")[1]: "failed" if name.startswith("bad") else "skipped" for name in OTHERS
    }
    reasons = {name: reason for name, _, reason in rows}
    assert (
        "decoder" in reasons["decode.log"] and "cut short" in reasons["cut.log.gz"] and "tab" in reasons["config.yml"]
    )
    assert archive.column("select count(*) from runs") == [len(RUNS) + 1]
    assert {trouble.path[-9:] for trouble in archive.result.troubles if trouble.status != "failed"} == {"holes.log"}


def test_zero_bytes_are_reported_as_damage_and_the_rest_loads(tmp_path):
    runs = {name: generate(Spec(seed=seed, lines=20)) for seed, name in enumerate(["plain", "docker"])}
    files = WHOLE | ZEROED | {"zeros/wide.log": generate(Spec(seed=5, lines=5)).text.encode("utf-16")}
    live = generate(Spec(seed=6, lines=5)).text
    files["live/half-a-line.log"] = live[: live.rindex("Cost ") + 4]
    holes = {}
    for name, run in runs.items():
        data = (docker(run.text) if name == "docker" else run.text).encode()
        # From the middle of one line's loss to the middle of a later line's.
        start, end = (data.index(b"Cost ", data.index(b"Up. %d " % step)) + 8 for step in (500, 900))
        files[f"{name}/{name}.log"] = data[:start] + bytes(end - start) + data[end:]
        holes[f"{name}.log"] = ("parsed", end - start, data.count(b"\n", 0, start) + 1)
    archive = Ingested(tmp_path, files)
    damaged = archive.rows(
        "select parse_filename(path), status, zero_bytes, first_zero_line from files where zero_bytes > 0"
    )
    assert {row[0]: row[1:] for row in damaged} == holes | {
        name.removeprefix("zeros/"): ("failed", len(data), 1) for name, data in ZEROED.items()
    }
    for name, run in runs.items():
        assert [step for (step,) in archive.under(name, "step", "steps")] == [
            step for step in run.steps["step"].tolist() if not 500 <= step <= 900
        ]
    told = {trouble.path.rpartition("/")[2]: trouble.reason for trouble in archive.result.troubles}
    assert set(told) == {row[0] for row in damaged}
    assert archive.column("select unread_progress_lines from files where path like '%/half-a-line.log'") == [1]
    _, size, line = holes["plain.log"]
    assert f"damaged: {size:,} zero bytes stand where text was, the first at line {line}." in told["plain.log"]


def test_a_name_forges_no_line_of_output(tmp_path, capsys):
    name = "a\nforged\rforged\u2028forged\x85forged\x1b[2K"
    crash = 'Traceback (most recent call last):\n  File "train.py"\nValueError: x\n'
    files = {f"{name}{seed}/train.log": generate(Spec("opennmt-py", seed, lines=20)).text + crash for seed in (1, 2)}
    write_files(tmp_path / "logs", files | {f"{name}/config.yml": "train-sets:\n\t- a\nlearn-rate: 1\n"})
    (tmp_path / f"{name}.yml").write_text("train-sets: [a]\nlearn-rate: 1\n")
    warehouse = ["-w", str(tmp_path / name)]
    for command in (
        ["ingest", str(tmp_path / "logs"), str(tmp_path / f"gone{name}"), *warehouse],
        ["findings", *warehouse],
        ["runs", *warehouse],
        ["explain", f"{name}1", *warehouse],
        ["explain", name, *warehouse],
        ["diff", f"{name}1", f"{name}2", *warehouse],
        ["sql", "select name, [name], {'name': name} from runs", *warehouse],
        ["check", str(tmp_path / f"{name}.yml"), str(tmp_path / "logs" / name / "config.yml")],
    ):
        with pytest.raises(SystemExit):
            main(command)
        printed = "".join(capsys.readouterr())
        assert "forged" in printed, command
        assert "\x1b" not in printed
        assert not [line for line in printed.splitlines() if line.lstrip().startswith("forged")], command


def test_a_limit_or_a_fault_in_the_reader_costs_one_file_and_the_rest_load(tmp_path, monkeypatch):
    def tripping(chunks):
        rows = read_chunks(chunks)
        if any(b"trip" in text for _, text in chunks):
            raise ValueError("tripped")
        return rows

    monkeypatch.setattr(task, "read_chunks", tripping)
    monkeypatch.setattr(text_limits, "MAX_LINE_BYTES", 100_000)
    monkeypatch.setattr(content, "_EXPANSION_FLOOR", 1 << 20)
    good = generate(Spec(lines=20)).text
    files = {
        "bomb.log.bz2": bz2.compress(b"a\n" * 2_000_000),
        "good.log": good,
        "line.log": good + "x" * 200_000 + "\n" + good,
        "other.log": "trip\n",
    }
    archive = Ingested(tmp_path, files)
    assert archive.column("select status from files order by path") == ["failed", "parsed", "failed", "failed"]
    bomb, line, _ = archive.column("select reason from files where status = 'failed' order by path")
    assert "unpacks to more than" in bomb and "line longer than" in line
    assert archive.column("select count(*) from steps") == [20]
    assert archive.column("select lines from files where status = 'parsed'") == [good.count("\n")]


def test_a_run_that_the_sql_cannot_take_costs_only_itself_until_the_detectors_change(tmp_path, monkeypatch):
    def overflowing(models, config):
        models.connection.execute("select last_step::tinyint from runs").fetchall()
        build_findings(models, config)

    monkeypatch.setattr(model, "build_findings", overflowing)
    files = {f"{lines}.log": generate(Spec(seed=lines, lines=lines, interval=10)).text for lines in (10, 20)}
    archive = Ingested(tmp_path, files)
    assert archive.column("select name from runs") == ["10"]
    assert [(trouble.path[-6:], "out of range" in trouble.reason) for trouble in archive.result.troubles] == [
        ("20.log", True)
    ]
    monkeypatch.undo()
    archive.night(config=Config(thresholds=Config().thresholds | {"loss_shift.min_size": 5.0}))
    assert archive.column("select name from runs order by name") == ["10", "20"]
    assert archive.column("select distinct status from files") == ["parsed"]


def test_a_log_of_many_blocks_is_one_attempt(archive):
    assert (archive.logs / "long/unhinted").stat().st_size > content.BLOCK_BYTES + content.HEAD_BYTES
    assert archive.under("long", "count(*), count(tokens_per_update), max(attempt)", "steps") == [(60_000, 60_000, 1)]
    assert len(archive.under("long", "distinct updates", "steps")) == 1


def test_globs_excludes_and_missing_sources(tmp_path):
    archive = Ingested(tmp_path)
    files = {
        f"{name}/train.log": generate(Spec(seed=seed, lines=5)).text for seed, name in enumerate(["a1", "a2", "b"])
    }
    result = archive.night(files, paths=[archive.logs / "a*", tmp_path / "gone"], config=Config(exclude=("a2",)))
    assert archive.column("select name from runs") == ["a1"]
    assert result.missing == {str(tmp_path / "gone"): "No such file or directory"}

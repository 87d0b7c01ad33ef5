"""Hugging Face's Trainer, on real runs of transformers 4.46 and 5.27 with a tiny MarianMT and a tiny BERT.

examples/huggingface-08 is one. huggingface-runs.tar.xz has the others, whose names say what happened to them.
"""

import json
import re
import tarfile
from pathlib import Path

import pytest

from losswatch.dashboards.app import _PAGES
from tests import ROOT
from tests.commands import call
from tests.dashboards.conftest import Site
from tests.ingested import Ingested


def real_files():
    with tarfile.open(Path(__file__).with_name("huggingface-runs.tar.xz")) as archive:
        files = {entry.name[2:]: archive.extractfile(entry).read() for entry in archive if entry.isfile()}
    example = ROOT / "examples" / "huggingface-08"
    return files | {
        f"batch/{path.relative_to(example)}": path.read_bytes() for path in example.rglob("*") if path.is_file()
    }


FILES = real_files()
# What is kept of each run: s for states and configs, c for the console and e for event files.
MIXES = ["sce", "s", "c", "e", "sc"]


def kind(name):
    return "s" if name.endswith(".json") else "e" if "tfevents" in name else "c"


def of(run, mix="sce", under=None):
    own = {name: data for name, data in FILES.items() if name.startswith(f"{run}/") and kind(name) in mix}
    return {name.replace(run, under or run, 1): data for name, data in own.items()}


def state(losses, scores=(), **top):
    history = [{"step": step, "epoch": step / 500, "learning_rate": 1e-5, "loss": loss} for step, loss in losses]
    history += [{"step": step, "epoch": step / 500, "eval_runtime": 1.5} | values for step, values in scores]
    history.sort(key=lambda entry: entry["step"])
    return json.dumps({"log_history": history, "global_step": history[-1]["step"], "max_steps": 2000} | top, indent=2)


def falling(first, last, level=3.0):
    return [(step, round(level + 50 / (step + 20), 4)) for step in range(first, last + 1, 10)]


def made_up():
    log = FILES["batch/train.log"]
    second = log.index(b"Loading model from")
    scores = [(step, {"eval_loss": loss}) for step, loss in [(100, 90.0), (200, 88.0), (300, 87.5), (400, 87.0)]]
    return {
        **of("batch", "s", "overwritten"),
        "overwritten/train.log": log[second:],
        "quiet/train.log": re.sub(rb"(\[INFO\||\*{5})[^\n]*\n", b"", log).replace(b"'loss': '", b"'loss': '1"),
        "zeros/trainer_state.json": state([*falling(10, 100), (110, 0.0), (120, 0.0)]),
        "memorised/trainer_state.json": state([(10, 1.0), (20, 0.1), (30, 0.001), (40, 0.0001), (50, 0.0), (60, 0.0)]),
        "regression/trainer_state.json": state(falling(10, 400, 20), scores, max_steps=400),
        "rewound/checkpoint-300/trainer_state.json": state(falling(10, 300, 4)),
        "rewound/checkpoint-400/trainer_state.json": state(falling(10, 200, 4) + falling(210, 400, 3.9)),
        "seed-a/trainer_state.json": state([(1, 9.0), *falling(10, 100, 5)]),
        "seed-b/trainer_state.json": state([(1, 9.0), *falling(10, 100, 6)]),
        "short/checkpoint-100/trainer_state.json": state([], [(100, {"eval_loss": 0.7})]),
        "short/checkpoint-200/trainer_state.json": state([], [(100, {"eval_loss": 0.7}), (200, {"eval_loss": 0.6})]),
        "downloaded/config.json": FILES["healthy/model/config.json"],
        "foreign/config.json": '{"model_type": "a", "learning_rate": 1}',
        "foreign/trainer_state.json": '["log_history"]',
        "foreign/bars.log": "\r  0%|   | 0/9 [00:00<?, ?it/s]\r            \r\r 11%|#  | 1/9 [00:01<00:08]\nKilled\n",
        "cut/trainer_state.json": FILES["healthy/model/trainer_state.json"][:900],
    }


def ingested(factory, files):
    return Ingested(factory.mktemp("huggingface"), files)


@pytest.fixture(scope="module")
def mixes(tmp_path_factory):
    return {
        mix: ingested(tmp_path_factory, {name: data for name, data in FILES.items() if kind(name) in mix})
        for mix in MIXES
    }


@pytest.fixture(scope="module")
def whole(mixes):
    return mixes["sce"]


@pytest.fixture(scope="module")
def odd(tmp_path_factory):
    return ingested(tmp_path_factory, made_up())


def history(run):
    return json.loads(FILES[f"{run}/model/trainer_state.json"])["log_history"]


@pytest.mark.parametrize("mix", MIXES)
@pytest.mark.parametrize("run", ["healthy", "batch", "resumed", "classifier"])
def test_every_loss_and_score_counts_once(mixes, mix, run):
    logs, kept = mixes[mix], "(from {} where not superseded)"
    losses = {entry["step"]: entry["loss"] for entry in history(run) if "loss" in entry}
    scores = {entry["step"]: entry["eval_loss"] for entry in history(run) if "eval_loss" in entry}
    assert logs.under(run, "status", "runs") == [("finished",)]
    assert logs.under(run, "step, loss", kept.format("steps")) == [
        (step, pytest.approx(loss, rel=6e-4)) for step, loss in losses.items()
    ]
    assert logs.under(run, "step, value", kept.format("(from validations where metric = 'loss')")) == [
        (step, pytest.approx(value, rel=6e-4)) for step, value in scores.items()
    ]


@pytest.mark.parametrize("mix", MIXES)
def test_findings_do_not_depend_on_which_files_were_kept(mixes, mix):
    def found(run):
        return mixes[mix].under(run, "kind, step", "(from findings where severity != 'info')")

    assert found("healthy") == found("classifier") == []
    assert found("batch") == [("loss_shift", 800)]
    [(advice,)] = mixes[mix].under("batch", "advice", "(from findings where kind = 'loss_shift')")
    assert advice.startswith("Loss is lower with the larger update")
    assert found("diverged") == [("divergence", 290)]
    assert mixes[mix].under("killed", "status", "runs") == [("killed",)]
    assert [kind for kind, _ in found("killed")] == ["crash"]
    assert mixes[mix].under("early", "status, last_step, planned_steps", "runs") == [("stopped_early", 300, 1500)]


def test_a_resume_with_another_batch_is_blamed_in_the_trainers_terms(whole):
    assert whole.under("batch", "attempt, first_step, last_step, resumed_from, nominal_batch", "attempts") == [
        (1, 10, 830, None, 64),
        (2, 810, 1400, 800, 4),
    ]
    [(cause, summary)] = whole.under("batch", "likely_cause, summary", "(from findings where kind = 'loss_shift')")
    assert cause == "batch"
    assert "per_device_train_batch_size 64 -> 4" in summary


def test_the_batch_that_version_4_keeps_on_a_resume_is_the_one_that_counts(whole):
    assert whole.under("resumed", "batch_size, accumulation, devices, nominal_batch", "settings")[-1] == (32, 2, 1, 64)
    [(summary,)] = whole.under("resumed", "summary", "(from findings where kind = 'config')")
    assert "is 4, but this version resumes with the checkpoint's 32" in summary


def test_settings(whole, mixes):
    columns = "optimizer, peak_learning_rate, warmup_steps, width, tgt_vocab_size, train_examples, valid_every"
    assert whole.under("early", f"{columns}, early_stopping", "settings") == [
        ("adamw", 0.005, 50, 32, 200, 1600, 50, 2)
    ]
    assert mixes["s"].under("healthy", columns, "settings") == [(None, None, None, 32, 200, None, 100)]
    assert whole.under("classifier", "architecture, tgt_vocab_size, loss_unit", "settings") == [("bert", None, None)]
    assert whole.under("batch", "steps_per_epoch, epochs_done", "epochs") == [(1600, pytest.approx(8.375))]
    assert whole.under("healthy", "what", "changes") == []


def test_the_watched_validation_set_has_the_plain_names(whole):
    assert whole.under("early", "distinct metric, printed_metric, higher_is_better", "validations")[:2] == [
        ("bleu", "news_bleu", True),
        ("gen_len", "news_gen_len", None),
    ]
    assert ("medical_loss", False) in whole.under("early", "metric, higher_is_better", "validations")
    assert whole.under("early", "best_metric, best_step", "runs") == [("loss", 300)]


def test_runs_with_one_validation_size_are_ranked_together(whole):
    assert whole.rows("select name, rank, peers from leaderboard where name in ('healthy', 'diverged') order by 1") == [
        ("diverged", 7, 7),
        ("healthy", 1, 7),
    ]
    assert whole.under("healthy", "task", "runs") == [("bleu on 200 examples",)]


def test_every_page_opens(whole):
    site = Site(whole.logs.parent)
    pages = {name: site.open(name, **({"run": site.run_id("batch")} if name == "run" else {})) for name in _PAGES}
    assert "per_device_train_batch_size" in pages["run"].text.replace("\\", "")
    assert not any(page.app.exception for page in pages.values())


def test_a_file_of_arguments_is_checked_with_the_defaults_of_a_fine_tune(tmp_path):
    arguments = {"output_dir": "out", "per_device_train_batch_size": 16, "max_steps": 500}
    for name, more in {"plain": {}, "long": {"warmup_steps": 900}}.items():
        (tmp_path / f"{name}.json").write_text(json.dumps(arguments | more))
    assert "No problems found" in call("check", tmp_path / "plain.json").out
    assert "warmup_longer_than_run" in call("check", tmp_path / "long.json").out


def test_a_buffered_console_gets_its_steps_from_the_bars(mixes):
    [from_console, from_events] = [mixes[mix].under("killed", "step, loss", "steps") for mix in "ce"]
    assert (len(from_console), len(from_events)) == (30, 36)
    assert from_console == from_events[:30]


@pytest.mark.parametrize(("mix", "step"), [("sce", 250), ("sc", 200)])
def test_stderr_tells_how_the_run_ended(mixes, mix, step):
    assert mixes[mix].under("split", "last_step, ended_by", "attempts") == [(step, "out_of_memory")]
    assert "not their steps" in mixes[mix].column("select reason from files where path like '%split/job.out'")[0]


def test_a_history_fills_in_for_a_log_that_was_overwritten(odd):
    assert odd.under(
        "overwritten", "attempt, first_step, last_step, batch_size", "attempts join settings using (run_id, attempt)"
    ) == [
        (1, 10, 800, 64),
        (2, 810, 1400, 4),
    ]


def test_at_the_default_verbosity_the_bar_shows_a_resume(odd):
    assert odd.under("quiet", "step, key, before, after", "(from changes where what = 'batch')") == [
        (800, "epochs_per_update", "0.01", "0.000625")
    ]


def test_a_zero_is_nan_only_after_a_drop(odd):
    assert odd.under("zeros", "kind, step", "(from findings where severity = 'critical')") == [("divergence", 110)]
    assert odd.under("memorised", "count(*) filter (loss = 0), count(*) filter (isnan(loss))", "steps") == [(2, 0)]


def test_a_large_loss_of_an_unknown_model_is_not_guessing(odd):
    assert odd.under("regression", "kind", "(from findings where severity != 'info')") == []


def test_which_histories_are_one_run(odd):
    assert odd.under("rewound", "name, last_step", "runs") == [("rewound", 400)]
    assert odd.under("short", "step", "validations") == [(100,), (200,)]
    assert odd.column("select name from runs where name like 'seed%' order by name") == ["seed-a", "seed-b"]


def test_files_that_are_no_trainers_are_skipped(odd):
    statuses = odd.rows(
        "select path, status, reason from files where regexp_matches(path, '/(foreign|downloaded|cut)/')"
    )
    assert sorted(status for _, status, _ in statuses) == ["failed", *["skipped"] * 4]
    assert [reason[:20] for _, status, reason in statuses if status == "failed"] == ["it is not valid JSON"]


def test_a_run_keeps_its_id_and_its_rows_as_checkpoints_come_and_go(tmp_path):
    logs, ids = Ingested(tmp_path), set()
    for step in (500, 600):
        name = f"healthy/model/checkpoint-{step}/trainer_state.json"
        logs.night({name: FILES[name]})
        assert logs.rows("select count(*), max(step) from steps") == [(step // 10, step)]
        ids |= set(logs.column("select run_id from runs"))
        (logs.logs / name).unlink()
    logs.night(of("healthy", "ce"))
    assert logs.rows("select run_id, count(*), count(logged_at) from steps group by all") == [(*ids, 60, 60)]
    assert logs.column("select step from events where kind = 'save' order by step") == list(range(100, 601, 100))


def test_the_example_holds_no_pickle_and_no_absolute_path():
    example = of("batch")
    assert len(example) > 5
    assert all(re.search(r"\.(json|log)$|tfevents", name) for name in example)
    assert not any(re.search(rb"[ \"']/[a-z]+/", data) for data in example.values())

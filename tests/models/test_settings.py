"""The models `config`, `settings` and `option_topics`."""

import pytest

from losswatch.read.options import parse_options
from losswatch.sqlfiles import shipped
from losswatch.warehouse.schema import tables
from tests.checks.attempts import Attempt, models_over, rows


def marian(options, version=None):
    """A version means a dump in a log."""
    return Attempt("marian", options, "log" if version else "file", version)


def batch(size, unit, accumulation, devices, nominal):
    return {
        "batch_size": size,
        "batch_unit": unit,
        "accumulation": accumulation,
        "devices": devices,
        "nominal_batch": nominal,
    }


TWO_GPUS = {"devices": [0, 1], "mini-batch": 64, "mini-batch-fit": False, "optimizer-delay": 4}
ONE_GPU = TWO_GPUS | {"devices": [0]}
PY = {"batch_size": 4096, "batch_type": "tokens", "accum_count": [8], "world_size": 2, "gpu_ranks": [0, 1]}
TF = {"train.batch_size": 3072, "train.batch_type": "tokens", "train.effective_batch_size": 25000}
AUTO_CONFIG = {"auto_config": True, "model_type": "Transformer", "reported.devices": 2}

CASES = {
    "Marian splits a synchronous batch": (
        marian(TWO_GPUS | {"sync-sgd": True}, "1.9.0"),
        batch(64, "sentences", 4, 2, 64) | {"sync_mode": "synchronous"},
    ),
    "Marian's asynchronous devices accumulate alone": (
        marian(TWO_GPUS | {"sync-sgd": False}, "1.9.0"),
        batch(64, "sentences", 4, 2, 256) | {"sync_mode": "asynchronous"},
    ),
    "Marian before 1.7 ignores sync-sgd on one device": (
        marian(ONE_GPU | {"sync-sgd": True}, "1.6.0"),
        {"sync_mode": "single_device", "accumulation": 1},
    ),
    "Marian from 1.11 has no single-device group": (
        marian(ONE_GPU | {"reported.sync_mode": "single_device"}, "1.12.0"),
        {"sync_mode": "synchronous", "accumulation": 4},
    ),
    "each of Marian's MPI processes reads a batch from 1.11": (
        marian(TWO_GPUS | {"sync-sgd": True, "reported.processes": 3, "reported.devices": 4}, "1.11.0"),
        batch(64, "sentences", 4, 12, 192),
    ),
    "words win over sentences": (marian({"mini-batch-words": 5000}), batch(5000, "tokens", 1, 1, 5000)),
    "a fitted batch has no nominal size": (
        marian({"mini-batch-fit": True, "mini-batch-words": 5000}),
        batch(None, None, 1, 1, None) | {"batch_fitted": True},
    ),
    "CPU threads are devices": (marian({"cpu-threads": 4, "devices": [0]}), {"devices": 4, "on_cpu": True}),
    "a task's preset yields to the config": (
        marian({"task": "transformer-big", "enc-depth": 12}),
        {"architecture": "transformer", "width": 1024, "layers": 12, "warmup_steps": 8000, "loss_unit": "token"},
    ),
    "Marian's RNN": (
        marian({"type": "s2s", "dropout-rnn": 0.2}),
        {"architecture": "rnn", "width": 1024, "dropout": 0.2, "heads": None},
    ),
    "periods in labels are no steps": (
        marian({"lr-warmup": "1Mt", "valid-freq": "1Gt", "save-freq": "5ku", "after": "10e,30000u"}),
        {"warmup_steps": None, "valid_every": None, "save_every": 5000, "max_steps": 30000},
    ),
    "ce-sum without counts is per update": (
        marian({"cost-type": "ce-sum", "disp-label-counts": False}, "1.12.0"),
        {"loss_unit": "update"},
    ),
    "ce-sum with counts is per token": (
        marian({"cost-type": "ce-sum", "disp-label-counts": True}, "1.12.0"),
        {"loss_unit": "token"},
    ),
    "ce-mean is per sentence": (marian({"cost-type": "ce-mean"}, "1.9.0"), {"loss_unit": "sentence"}),
    "OpenNMT-py multiplies": (
        Attempt("opennmt-py", PY),
        batch(4096, "tokens", 8, 2, 65536) | {"sync_mode": "synchronous", "on_cpu": False},
    ),
    "tensor parallel devices share a batch": (
        Attempt("opennmt-py", PY | {"parallel_mode": "tensor_parallel"}),
        {"nominal_batch": 32768},
    ),
    "accumulation is that of the checkpoint's step": (
        Attempt("opennmt-py", PY | {"accum_count": [2, 4], "accum_steps": [0, 500], "train_from": "m_step_900.pt"}),
        {"accumulation": 4},
    ),
    "OpenNMT-py's defaults": (
        Attempt("opennmt-py", {"save_model": "run"}),
        batch(64, "sentences", 1, 1, 64) | {"optimizer": "sgd", "schedule": "step_decay", "architecture": "rnn"},
    ),
    "a checkpoint's optimizer and model are unknown": (
        Attempt("opennmt-py", {"train_from": "base.pt"}),
        {"optimizer": None, "learning_rate": None, "architecture": None},
    ),
    "Noam's peak": (
        Attempt("opennmt-py", {"decay_method": "noam", "learning_rate": 2, "hidden_size": 400, "warmup_steps": 2500}),
        {"learning_rate": 2, "peak_learning_rate": 0.002},
    ),
    "layers of -1 defer to each side": (
        Attempt("opennmt-py", {"layers": -1, "enc_layers": 6, "dec_layers": 3}),
        {"layers": 6, "decoder_layers": 3},
    ),
    "corpora are listed": (
        Attempt("eole", {"data.b.path_src": 'b"', "data.a.path_src": "a", "data.valid.path_src": "dev"}),
        {"train_data": '["a", "b\\""]', "valid_data": "dev"},
    ),
    "the log wins over a file on devices": (
        Attempt("opennmt-py", PY | {"reported.devices": 1, "reported.cpu": True}),
        batch(4096, "tokens", 8, 1, 32768) | {"on_cpu": True},
    ),
    "the log lists one machine's GPUs": (
        Attempt("opennmt-py", PY | {"world_size": 4, "reported.devices": 2}),
        {"devices": 4},
    ),
    "the log wins over a file in Eole": (
        Attempt(
            "eole",
            {f"training.{key}": value for key, value in (PY | {"compute_dtype": "torch.bfloat16"}).items()}
            | {"reported.batch_size": 100, "reported.accumulation": 3, "reported.devices": 1}
            | {"reported.train_steps": 700, "reported.valid_every": 70, "reported.tgt_vocab_size": 80},
        ),
        batch(100, "tokens", 3, 1, 300)
        | {"max_steps": 700, "valid_every": 70, "tgt_vocab_size": 80, "precision": "bf16"},
    ),
    "an overflowing batch gives only the unit": (
        Attempt("opennmt-py", {"reported.batch_type": "tokens"}),
        {"batch_size": None, "batch_unit": "tokens"},
    ),
    "auto_config": (
        Attempt("opennmt-tf", AUTO_CONFIG),
        batch(3072, "tokens", 5, 2, 30720) | {"optimizer": "lazyadam", "schedule": "noam", "width": 512},
    ),
    "auto_config keeps its unit and its effective batch": (
        Attempt("opennmt-tf", AUTO_CONFIG | {"train.batch_size": 111}),
        batch(111, "tokens", 113, 2, 25086),
    ),
    "replicas follow from the accumulation": (
        Attempt("opennmt-tf", TF | {"reported.accumulation": 5}, "log", "2.18.1"),
        batch(3072, "tokens", 5, 2, 30720) | {"loss_unit": "token"},
    ),
    "several numbers of replicas give the accumulation": (
        Attempt("opennmt-tf", TF | {"reported.accumulation": 2}, "log", "2.18.1"),
        {"accumulation": 2, "devices": None, "nominal_batch": None},
    ),
    "an auto-tuned batch": (
        Attempt("opennmt-tf", TF | {"train.batch_size": 0, "reported.batch_size": 5000}, "log", "2.18.1"),
        batch(5000, "tokens", 5, 1, 25000),
    ),
    "OpenNMT-tf 2.31 averages over examples": (
        Attempt("opennmt-tf", {"train.batch_size": 64, "train.batch_type": "examples"}, "log", "2.32.0"),
        batch(64, "sentences", 1, 1, 64) | {"loss_unit": "sentence"},
    ),
    "Lua": (
        Attempt("opennmt-lua", {"reported.batch_size": 64, "reported.batch_type": "sents"}),
        {"batch_size": 64, "batch_unit": "sentences", "loss_unit": "token"},
    ),
}


@pytest.fixture(scope="module")
def settings():
    models = models_over({name: [attempt] for name, (attempt, _) in CASES.items()})
    return {row["run_id"]: row for row in rows(models, "settings")}


@pytest.mark.parametrize("name", CASES)
def test_settings(settings, name):
    expected = CASES[name][1]
    assert {column: settings[name][column] for column in expected} == pytest.approx(expected)


def test_an_attempt_with_no_options_has_a_row_of_unknowns():
    found = rows(models_over({name: [Attempt(name)] for name in ("marian", "opennmt-tf", "opennmt-py")}), "settings")
    assert len(found) == 3
    assert list(found[0]) == [column.name for column in tables()["settings"].columns]
    assert {key for row in found for key, value in row.items() if value is not None} == {
        *("run_id", "attempt", "toolkit"),
        "loss_unit",
    }


def test_no_attempts_give_no_rows():
    models = models_over({})
    assert rows(models, "config") == rows(models, "settings") == []


def test_defaults_are_marked_and_fill_in_only_a_config_file():
    runs = {
        "file": [marian({"mini-batch": 10, "max-length": None})],
        "dump": [marian({"mini-batch": 10}, "1.12.0")],
        "facts": [marian({"reported.devices": 2})],
    }
    config = {
        (row["run_id"], row["key"]): (row["value"], row["origin"], row["line"])
        for row in rows(models_over(runs), "config")
    }
    assert config["file", "mini-batch"] == ("10", "file", 2)
    assert config["file", "max-length"] == (None, "file", 3)
    assert config["file", "precision"] == ('["float32", "float32"]', "default", None)
    assert {key for run, key in config if run != "file"} == {"mini-batch", "reported.devices"}


def test_defaults_are_spelled_as_given_values_are():
    defaults = rows(models_over({}), "option_defaults")
    assert len(defaults) > 100
    assert [row for row in defaults if parse_options(f"{row['key']}: {row['value']}")[0][2] != row["value"]] == []


def test_options_are_sorted_into_topics():
    topics = {
        "mini-batch-words": "batch",
        "optimizer-delay": "batch",
        "training.accum_count": "batch",
        "params.decay_params.warmup_steps": "learning_rate",
        "data.corpus.path_src": "data",
        "label-smoothing": "optimizer",
        "transformer-dropout": "model",
        "reported.devices": "devices",
        "cost-scaling": "precision",
        "eval.batch_size": None,
    }
    options = dict.fromkeys([*topics, "version", "tempdir", "train_from", "infer.batch_size"], 1)
    models = models_over({"run": [marian(options, "1.12.0")]})
    models.build("config", "settings", "option_globs")
    models.connection.execute("create view varying_options as from config; create view runs as from settings")
    found = models.connection.sql(shipped("detect/changes")["option_topics"].text).to_arrow_table().to_pylist()
    assert {row["key"]: row["what"] for row in found} == topics

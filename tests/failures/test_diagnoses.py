"""Logs of failures, each with the cause that `crash` must give and some words of its finding."""

import io

import pytest

from tests.commands import call
from tests.failures.logs import (
    OUT_OF_MEMORY,
    eole_error,
    marian_error,
    marian_log,
    py_error,
    py_lines,
    py_log,
    tf_error,
    tf_log,
    traceback,
)
from tests.ingested import Ingested

FULL = OUT_OF_MEMORY.format("14.00 GiB already allocated; 9.00 MiB free; 14.50 GiB reserved in total by PyTorch")
PYDANTIC = (
    "pydantic_core._pydantic_core.ValidationError: 1 validation error for TrainConfig\n{}\n"
    "  Extra inputs are not permitted [type=extra_forbidden, input_value='swordfish', input_type=str]\n"
    "    For further information visit https://errors.pydantic.dev/2.9/v/extra_forbidden"
)
GRAPH_ERROR = (
    "tensorflow.python.framework.errors_impl.{}: Graph execution error:\n\n"
    "Detected at node 'softmax' defined at (most recent call last):\n"
    '    File "/env/keras/layer.py", line 7, in call\n      go()\n'
    "Node: 'softmax'\n{}\n\t [[{{{{node softmax}}}}]]"
)
WATCHDOG = "[rank1]:[E ProcessGroupNCCL.cpp:563] [Rank 1] Watchdog caught collective operation timeout: WorkNCCL()\n"
SAVE = "Saving model weights and runtime parameters to m/model.npz"
TWO_GPUS = "Using MirroredStrategy with devices ('/device:GPU:0', '/device:GPU:1')"

CRASHES = {
    # A log that holds only an error.
    "argument": (
        "onmt_train: error: unrecognized arguments: -warmup_setps 8\n",
        "unknown_argument",
        "mean warmup_steps",
    ),
    "usage": (
        "usage: train.py [-h] [-gpu_ranks N]\ntrain.py: error: the following arguments are required: -x\n",
        "missing_argument",
        "was not given -x",
    ),
    "corpus": (py_error("OSError: Please check path of your a/path_src file!"), "missing_corpus", "missing file"),
    "checkout": (traceback("KeyError: 3", "train.py:<module>", "onmt/io.py:go"), None, "Read the lines around"),
    "no_command": ("run.sh: line 4: onmt_train: command not found\n", "command_not_found", "Activate"),
    "level": (eole_error(PYDANTIC.format("train_steps")), "unknown_option", "It belongs under training."),
    "typo": (eole_error(PYDANTIC.format("model.transformer.hiden_size")), "unknown_option", "mean model.hidden_size"),
    "family": (
        eole_error("AssertionError: -update_vocab needs -train_from"),
        "update_vocabulary",
        "training.train_from",
    ),
    "empty": (tf_error("RuntimeError: No training steps were executed."), "no_examples", "maximum_labels_length"),
    "import": (tf_error("ModuleNotFoundError: No module named 'keras.src'"), "tensorflow_version", "2.13"),
    "abort": (marian_error("Model directory does not exist"), "no_model_folder", "mkdir"),
    "old_abort": (
        "[2018-01-01 10:00:00] not all input files have the same number of lines\nAborted from f() in /src/a.cpp: 2\n",
        "unequal_files",
        "The log says: not all input files",
    ),
    "command_line": (
        "Error: The following argument was not expected: --lr-warmpu\nRun with --help for more information.\n",
        "unknown_option",
        "mean lr-warmup",
    ),
    "library": (
        "./marian: error while loading shared libraries: libcublas.so.11: cannot open shared object file\n",
        "missing_library",
        "The library libcublas.so.11 is",
    ),
    "lua": (
        "/t/luajit: ./onmt/utils/Cuda.lua:9: module 'cutorch' not found\nstack traceback:\n\ttrain.lua:9: in main\n",
        "missing_module",
        "luarocks",
    ),
    # An error as people paste it.
    "message_alone": ("RuntimeError: No training steps were executed.\n", "no_examples", "train.maximum_labels_length"),
    "abort_alone": (
        "Error: There should be as many vocabularies as training files\n",
        "vocabulary_count",
        "train-sets",
    ),
    "abort_without_time": (
        marian_error("Model directory does not exist").replace("[2024-05-01 10:00:00] ", ""),
        "no_model_folder",
        "says: Error: Model directory",
    ),
    "old_log_end": (
        "[2018-01-01 10:00:00] Vocabulary file v is expected to contain an entry for </s>\n",
        "bad_vocabulary",
        "",
    ),
    "bold": (py_error("**OSError: Stale file handle**"), "file_system", "Stale file handle Check"),
    "forum": (
        py_error("ValueError: invalid literal for int(): '-2.3'", "onmt/inputter.py:_load_vocab")
        .replace(' "/', " “/")
        .replace('",', "”,"),
        "bad_vocabulary",
        "SentencePiece",
    ),
    # The line that holds the cause.
    "call_stack": (
        marian_error("Segmentation fault", "setErrorHandlers()")
        + "[0x56]    marian::data::CorpusBase::  addAlignmentsToBatch  (std::vector<int>) + 0x4\n",
        "alignment_out_of_range",
        "past the end",
    ),
    "message_before_place": (
        marian_error("No space left on device").replace("src/foo", "src/data/corpus"),
        "disk_full",
        "",
    ),
    "graph": (
        tf_log(3) + tf_error(GRAPH_ERROR.format("InvalidArgumentError", "indices[3] = 9 is not in [0, 9)")),
        "index_out_of_range",
        "Graph execution error: indices[3] = 9 is not in [0, 9)",
    ),
    "state_dict": (
        py_log()
        + py_error("RuntimeError: Error(s) in loading:\n\tsize mismatch for emb.weight: copying a param with shape"),
        "checkpoint_shape",
        "The checkpoint's emb.weight has",
    ),
    "launcher": (
        py_log(3)
        + py_error("OSError: No space left on device")
        + traceback("torch.elastic.ChildFailedError: ", "run.py:main"),
        "disk_full",
        "Could not write to disk",
    ),
    "core_dump": (
        py_log(3) + py_error("OSError: Too many open files") + "Aborted (core dumped)\n",
        "open_files",
        "ulimit",
    ),
    "hung_after": (
        py_log(3)
        + py_error("OSError: Stale file handle")
        + "slurmstepd: error: *** JOB 1 ON n CANCELLED AT 9 DUE TO TIME LIMIT ***\n",
        "file_system",
        "Stale file handle",
    ),
    "ranks": (
        py_log(3)
        + "".join(f"[rank0]: {line}\n" for line in eole_error("OSError: Address already in use").splitlines()),
        "port_in_use",
        "training.master_port",
    ),
    "watchdog": (py_log(3, gpus="0, 1") + WATCHDOG + "Aborted (core dumped)\n", "collective_timeout", "raise timeout"),
    "vocabularies": (
        marian_log()
        + marian_error(
            "Requested shape shape=9x512 for existing parameter 'Wemb' does not match original shape shape=7x512"
        ),
        "other_vocabulary",
        "a vocabulary of 7 entries, and this run gives 9.",
    ),
    "node": (
        tf_log(3) + "slurmstepd: error: *** JOB 1 ON n CANCELLED AT 9 DUE TO NODE FAILURE ***\n",
        "node_failure",
        "requeue",
    ),
    "place": (
        py_log() + py_error("KeyError: 3", "onmt/model_saver.py:load_checkpoint"),
        "in_checkpoint",
        "KeyError: 3",
    ),
    "function": (
        marian_error("Not implemented", "marian::fastopt_helpers::Convert<int>()"),
        "bad_option_value",
        "type",
    ),
    "markdown": (
        "".join(f"> {line}\n" for line in py_error("OSError: Too many open files").splitlines()),
        "open_files",
        "",
    ),
    "old_log_file": (marian_log(last=["File 'a.en' is empty"]), "empty_file", "The log says: File 'a.en' is empty"),
    "vanished": (
        marian_log(3, last=["[valid] Ep. 1 : Up. 200 : bleu : 9 : new best"]) + marian_error("File 'v' does not exist"),
        "vanished_file",
        "no other job",
    ),
    # Memory, by its context.
    "memory": (py_log(3) + py_error(FULL), "out_of_memory", "Halve batch_size"),
    "py_validation": (
        py_log(3) + py_error(FULL, "onmt/trainer.py:validate"),
        "memory_in_validation",
        "valid_batch_size",
    ),
    "py_at_a_validation": (
        py_log(10) + py_error(FULL, "onmt/trainer.py:train", "loss.py:forward"),
        "out_of_memory",
        "",
    ),
    "eole_validation": (
        py_log(10) + "[2024-05-01 09:00:00,000 ERROR] Training failed with error: CUDA out of memory.\n",
        "memory_in_validation",
        "training.valid_batch_size",
    ),
    "tf_validation": (
        tf_log(3)
        + tf_error(
            GRAPH_ERROR.format("ResourceExhaustedError", "OOM when allocating"), "opennmt/evaluation.py:__call__"
        ),
        "memory_in_validation",
        "eval.batch_size",
    ),
    "marian_validation": (
        marian_log(3, last=["Translating validation set..."]) + marian_error("CUDA error 2 'out of memory'"),
        "memory_in_validation",
        "valid-mini-batch",
    ),
    "raised_batch": (
        marian_log(3, last=[SAVE])
        + marian_log(day=2, resume=300, mini_batch=4000)
        + marian_error("out of memory", day=2),
        "memory_after_change",
        "The restart raised mini-batch 43 -> 4000.",
    ),
    "huge_vocabulary": (py_log(vocabulary=500_000) + py_error(FULL), "memory_for_vocabulary", "500,000 entries"),
    "huge_model": (py_log(parameters=7 * 10**9) + py_error(FULL), "memory_for_model", "about 104 GiB"),
    "shared_gpu": (
        py_log() + py_error(OUT_OF_MEMORY.format("900.00 MiB already allocated; 9.00 MiB free")),
        "memory_taken",
        "nvidia-smi",
    ),
    "fragments": (
        py_log(3)
        + py_error(OUT_OF_MEMORY.format("9.00 GiB already allocated; 1.00 GiB free; 14.00 GiB reserved in total")),
        "memory_fragmented",
        "PYTORCH_CUDA_ALLOC_CONF",
    ),
    "loader": (
        py_log(3) + py_error("RuntimeError: DataLoader worker (pid 5) is killed by signal: Killed."),
        "loader_killed",
        "RAM",
    ),
    "marian_host": (
        marian_log() + marian_error("Unhandled exception: std::bad_alloc"),
        "host_memory",
        "shuffle: batches",
    ),
    "tf_host": (tf_log() + "run.sh: line 3: 77 Killed     onmt-main --cudnn train\n", "killed", "sample_buffer_size"),
    # A start that makes no step.
    "py_hang": (py_log(gpus="0, 1"), "hang_at_start", "NCCL_P2P_DISABLE"),
    "tf_hang": (tf_log(first=[TWO_GPUS]), "hang_at_start", "2 devices started"),
    "marian_hang": (marian_log(devices=[0, 1]), "hang_at_start", "NCCL"),
    "one_device": (py_log(), "no_first_step", "report_every"),
    "cpu": (py_log().replace("GPU: [0]", "CPU, could be very slow"), "slow_on_cpu", "gpu_ranks"),
    "tied": (
        marian_log(tied_embeddings_all="true", vocabs="[a.yml, b.yml]")
        + marian_error("Requested shape for existing parameter 'Wemb' does not match original shape"),
        "conflicting_options",
        "explains it: tied-embeddings-all",
    ),
    "sentences": (py_log() + py_error(FULL), "implausible_batch_size", "Set batch_type: tokens"),
    "few_tokens": (py_log() + py_error(FULL), "out_of_memory", "Halve"),
    "absent_rank": (
        py_lines("Parsed 2 corpora from -data.", " Starting process pid: 7"),
        "mismatched_gpus",
        "never join",
    ),
    "old_width": (
        py_lines("Building model...") + py_error("AssertionError", "onmt/multi_headed_attn.py:__init__"),
        "outdated_option",
        "hidden_size in place of rnn_size",
    ),
    "error_and_config": (py_error("RuntimeError: shapes cannot be multiplied"), "conflicting_options", "word_vec_size"),
    "eole_start": (py_log() + "Killed\n", "killed", "training.bucket_size"),
    "old_place": (
        "[2018-01-01 10:00:00] Something new\nAborted from f() in /marian/src/data/corpus.cpp: 2\n",
        "in_data",
        "Something new",
    ),
    "old_heads": (
        py_lines("Building model...") + py_error("AssertionError", "onmt/modules/multi_headed_attn.py:__init__"),
        "conflicting_options",
        "heads 8 does not divide",
    ),
    "rule": (marian_log(optimizer_delay=0), "invalid_value", "explains it: optimizer-delay"),
}
CORPUS = "save_model: m\nsrc_vocab: v\ntgt_vocab: w\ndata: {a: {path_src: a, path_tgt: b}}\ngpu_ranks: [0]\n"
CONFIGS = {
    "sentences": "batch_size: 4096",
    "few_tokens": "batch_size: 16\nbatch_type: tokens",
    "absent_rank": "world_size: 2",
    "old_width": "rnn_size: 512",
    "old_heads": "rnn_size: 500\nencoder_type: transformer\ndecoder_type: transformer\nheads: 8",
    "error_and_config": "encoder_type: transformer\ndecoder_type: transformer\nhidden_size: 512\nword_vec_size: 200",
}
OTHER_FINDINGS = {
    "endless_loading": (
        py_log() + py_lines(*(f"Weighted corpora loaded so far:\n\t\t\t* a: {n}" for n in range(1, 31))),
        "small_corpus",
        "read 30 times and no step",
    ),
    "all_filtered": (
        marian_log(last=["[data] Done shuffling 9,000 sentences to temp files", "Seen 0 samples"]),
        "filtered_corpus",
        "0 of 9,000",
    ),
    "filter_statistics": (
        py_log() + py_lines("* Transform statistics for a(100.00%):\n\t\t\t* FilterTooLongStats(filtered=900000)"),
        "filtered_corpus",
        "dropped 900,000 sentences",
    ),
    "libraries": (
        "W b.cc:6] Could not load dynamic library 'libcudnn.so.8'\nW a.cc:1] Cannot dlopen some GPU libraries.\n"
        + tf_log(3),
        "overhead",
        "on the CPU, because libcudnn.so.8 could not be loaded",
    ),
    "half_precision": (
        py_log(20, first=["Non quantized layer compute is fp16"])
        + py_lines(*(f"Step {step}/90000; acc: 0; ppl: nan; xent: nan; 9/9 tok/s; 99 sec;" for step in (2100, 2200))),
        "divergence",
        "set model_dtype: fp32",
    ),
    "py_idle": (
        py_log(first=["Loading checkpoint from m_step_900.pt"]) + py_lines("Saving checkpoint n_step_901.pt"),
        "lost_progress",
        "reset_optim: all",
    ),
    "tf_idle": (
        tf_log(first=["Restored checkpoint m/ckpt-900"], last=["Early stopping conditions are already met. Exiting."]),
        "lost_progress",
        "stall counter",
    ),
    "marian_idle": (
        marian_log(last=["[training] Model reloaded from m/model.npz", "Training finished"]),
        "lost_progress",
        "valid-reset-stalled",
    ),
}
NO_TRAINING = {
    "pip": traceback("ModuleNotFoundError: No module named 'torch'", "pip/_internal/cli.py:main"),
    "own_message": "Error: the download failed\n",
    "own_script": traceback("KeyError: 3", "train.py:<module>", "sklearn/base.py:fit"),
    "statistics": "    * pairs: 120\n" + traceback("KeyError: 3", "clean.py:<module>"),
    "translate": traceback("KeyError: 3", "bin/onmt_translate:<module>", "onmt/bin/translate.py:main"),
    "library_user": traceback("KeyError: 3", "serve.py:<module>", "onmt/model_builder.py:load_test_model"),
    "vocabulary": "onmt_build_vocab: error: the following arguments are required: -config\n",
    "predict": traceback("KeyError: 3", "bin/eole:<module>", "eole/bin/run/predict.py:run"),
    "infer": tf_error("KeyError: 3", "opennmt/runner.py:infer"),
    "decoder": marian_error("Model file does not exist", "marian::ConfigValidator::validateOptionsTranslation()"),
    "decoder_banner": "[2024-05-01 10:00:00] [marian] marian-decoder -m m.npz\n"
    + marian_error("File 'a' does not exist"),
    "shell": "[2024-05-01 10:00:00] Error: the download failed\nrun.sh: line 4: cd: /home/marian: No such file\n",
    "scheduler": "slurmstepd: error: Detected 1 oom-kill event(s) in step 1.batch cgroup.\n",
}


@pytest.fixture(scope="module")
def tree(tmp_path_factory):
    # A line of its own keeps like logs from being taken for copies.
    texts = {name: case[0] for name, case in (CRASHES | OTHER_FINDINGS).items()} | NO_TRAINING
    long_jobs = (py_log(30, vocabulary=size).replace("90000", "4000") for size in (8000, 9000))
    texts["relaunched"] = "".join(text.replace("05-01", f"05-0{day}") for day, text in enumerate(long_jobs, 3))
    files = {
        f"{name}/job.out": text.replace(" 09:00:00", f" 08:{number // 60:02}:{number % 60:02}").replace(
            "9/9", f"9/{number}"
        )
        for number, (name, text) in enumerate(texts.items())
    }
    files |= {f"{name}/config.yaml": f"{CORPUS}{options}\n" for name, options in CONFIGS.items()}
    files["eole_start/config.yaml"] = "src_vocab: v\ntraining:\n  model_path: m\n  valid_steps: 1000\n"
    return Ingested(tmp_path_factory.mktemp("failures"), files)


def findings(tree, name, kind):
    rows = tree.under(name, "kind, likely_cause, concat(summary, ' ', advice)", "findings")
    return [row[1:] for row in rows if row[0] == kind]


@pytest.mark.parametrize("name", CRASHES)
def test_a_crash_is_given_its_cause(tree, name):
    _, cause, words = CRASHES[name]
    ((found, text),) = findings(tree, name, "crash")
    assert found == cause
    assert words in text


@pytest.mark.parametrize("name", OTHER_FINDINGS)
def test_a_launch_that_wastes_its_time_is_explained(tree, name):
    _, kind, words = OTHER_FINDINGS[name]
    ((_, text),) = findings(tree, name, kind)
    assert words in text


@pytest.mark.parametrize("name", NO_TRAINING)
def test_another_program_s_error_is_no_run(tree, name):
    assert tree.under(name, "run_id", "runs") == []


def test_a_failed_start_lists_what_it_changed(tree):
    assert tree.under("raised_batch", "attempt, key, before, after", "changes") == [(2, "mini-batch", "43", "4000")]


def test_a_log_that_breaks_off_is_no_warning_once_another_job_has_followed(tree):
    assert tree.under("relaunched", "severity", "(from findings where kind = 'crash')", "line") == [
        ("info",),
        ("warning",),
    ]


def test_a_start_that_was_killed_is_a_warning(tree):
    assert tree.under("tf_host", "severity", "findings") == [("warning",)]


def test_a_refused_value_is_not_stored(tree):
    assert [row for row in tree.tables() if "swordfish" in row] == []


def test_a_pasted_error_is_diagnosed_with_no_sign_of_its_toolkit(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(FULL.encode())))
    outcome = call("scan", "-", "--fail-on", "critical")
    assert outcome.status != 0
    assert "Halve the batch size option" in " ".join(outcome.out.split())
    assert " stdin:1\n" in outcome.out


def test_an_installer_s_error_is_no_run_even_if_it_is_named(tree):
    outcome = call("scan", tree.logs / "pip" / "job.out")
    assert "not of training" in " ".join((outcome.out + outcome.err).split())


def test_empty_standard_input_is_refused(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO()))
    assert "Standard input is empty" in call("scan", "-").err


def test_a_folder_with_no_training_is_not_called_sound(tree):
    outcome = call("scan", tree.logs / "scheduler")
    assert "give that file's own path" in outcome.out + outcome.err
    assert "No findings" not in outcome.out + outcome.err

"""What the trainers' rarer messages mean for attempts and settings. Each case is a folder of one archive."""

import pytest

from tests.ingested import Ingested

TRACEBACK = 'Traceback (most recent call last):\n  File "{}", line 9, in <module>\n{}\n'


def stamped(layout, *messages):
    return "".join(layout.format(minute) + message + "\n" for minute, message in enumerate(messages))


def python(day, *messages):
    return stamped(f"[2024-02-{day:02} 10:{{:02}}:00,000 INFO] ", *messages)


def python_steps(*steps, total=900, aux=""):
    return [
        f"Step {step}/{total}; acc: 9.1; ppl: {9000 / step:.2f}; xent: 4.2; {aux}lr: 0.001; 51/53 tok/s; {step} sec;"
        for step in steps
    ]


def python_start(vocabulary):
    return [
        f" * src vocab size = {vocabulary}",
        "Building model...",
        "* number of parameters: 5000",
        "Start training loop and validate every 100 steps...",
    ]


def eole(day, *opening, steps):
    loop = "Start training loop without validation..."
    return python(day, *opening, "Building model...", loop, *python_steps(*steps, aux="aux: 0.000; "))


def epochs(day, planned, done):
    messages = ["Building model...", "Start training...", f" * number of epochs: {planned}, starting from Epoch 1"]
    for epoch in range(1, done + 1):
        messages += [
            f"Epoch {epoch}, {batch}/ 120; acc: 4.1; ppl: {90 - epoch}.1; 51 src tok/s; 53 tgt tok/s; {batch} s elapsed"
            for batch in (50, 100)
        ]
        messages.append(f"Validation perplexity: {80 - epoch}.{day}")
    return python(day, *messages)


def lua(day, last_epoch):
    return stamped(
        f"[05/{day:02}/17 10:{{:02}}:00 INFO] ",
        "Loading data from 'demo-train.t7'...",
        "   - maximum size: 64",
        "Building model...",
        f"Start training from epoch 1 to {last_epoch}...",
        "Epoch 1 ; Iteration 50/70 ; Optim ADADELTA ; Source tokens/s 510 ; Perplexity 925.10",
        f"Validation DLratio: 0.{day}",
        "Saving checkpoint to 'my model_epoch1_9.10.t7'...",
    )


def marian_ranks():
    messages = [
        "[marian] Marian v1.12.0 abc",
        "[data] Setting vocabulary size for input 0 to 8,000",
        "[data] Setting vocabulary size for input 1 to 9,000",
        "[data] Setting vocabulary size for input 2 to 32,000",
        "[training] Using 24 GPUs, distributed over 12 MPI processes",
        "[batching] Done. Typical MB size is 12,345 target words",
        "Training started",
        "[training] Batches are processed as 12 process(es) x 2 devices/process",
        "Ep. 1 : Up. 100 : Sen. 9 : Cost 7.1 : Time 60.00s : 90.00 words/s",
        "Training interrupted (SIGTERM).",
    ]
    lines = stamped("[2024-02-01 10:{:02}:00 mpi: 0] ", *messages).splitlines(keepends=True)
    return "".join(lines[:7]) + lines[6].replace("mpi: 0", "mpi: 7").replace(":06:", ":07:") + "".join(lines[7:])


def marian_stalls(day, watched, first, second):
    return stamped(
        f"[2024-02-{day:02} 10:{{:02}}:00] ",
        "[marian] Marian v1.12.0 abc",
        "[config] early-stopping: 5",
        f"[config] early-stopping-on: {watched}",
        "Training started",
        f"Ep. 1 : Up. 100 : Sen. 9 : Cost 7.{day} : Time 60.00s : 90.00 words/s",
        f"[valid] Ep. 1 : Up. 100 : ce-mean-words : 7.{day} : stalled {first} times",
        f"[valid] Ep. 1 : Up. 100 : bleu : 1.{day} : stalled {second} times",
        "Training finished",
    )


def tensorflow_1(*layouts):
    messages = ["Using parameters:", "loss = 9.5, step = 0"]
    for step in (100, 200):
        messages += [f"source_words/sec: {step}", "target_words/sec: 7", f"loss = 8.5, step = {step} (60.0 sec)"]
    messages += ["Saving dict for global step 200: loss = 7.5", "Evaluation score: ROUGE-1 = 0.3; ROUGE-L = 0.2"]
    return "".join(layout + message + "\n" for message in messages for layout in layouts)


def tensorflow_2(day, *messages):
    return stamped(
        f"[1,0]<stderr>:2024-02-{day:02} 10:{{:02}}:00.000000: I main.py:9] ",
        "Using OpenNMT-tf version 2.32.0",
        *messages,
    )


TF_STEP = "Step = 100 ; steps/s = 1.00, tokens/s = 9 (4 source, 5 target) ; Learning rate = 0.000200 ; Loss = 3.210000"
FILES = {
    "mpi": marian_ranks(),
    "first-stalled": marian_stalls(2, "first", 5, 1),
    "second-stalled": marian_stalls(3, "first", 1, 9),
    "any-stalled": marian_stalls(4, "any", 1, 5),
    "script": "[2024-02-01 10:00:00] Training started\n[2024-02-01 11:00:00] Training finished\n",
    "other-logger": "[2024-02-01 10:00:00 INFO] Training started\n[2024-02-01 11:00:00 INFO] Error: no data\n",
    "vocabularies": python(1, *python_start(111), *python_steps(50, 100))
    + python(2, *python_start(222), *python_steps(50)),
    "translated": python(3, *python_start(9), *python_steps(50, 100)) + TRACEBACK.format("translate.py", "OSError: no"),
    "bare-exception": python(4, *python_start(9), *python_steps(50)) + TRACEBACK.format("train.py", "Exception: no"),
    "eole": eole(5, "Parsed 1 corpora from -data.", steps=(50, 100, 150))
    + "Saving optimizer and weights to step_120, and symlink to run\n"
    + eole(
        6,
        "Loading metadata from run",
        "Option: batch_size, value: 54, overriding model: 384",
        "Option: accum_count, value: [3], overriding model: [1]",
        steps=(150, 200),
    )
    + "[2024-02-06 11:00:00,000 ERROR] Training failed with error: CUDA out of memory. Tried to allocate 2 GiB\n",
    "failed-before": TRACEBACK.format("clean.py", "OSError: no") + python(9, *python_start(9), *python_steps(50)),
    "all-epochs": epochs(7, planned=2, done=2),
    "some-epochs": epochs(8, planned=3, done=2),
    "lua-done": lua(1, last_epoch=1),
    "lua-memory": lua(2, last_epoch=13)
    + "/torch/bin/luajit: ./onmt/Seq2Seq.lua:9: cuda runtime error: out of memory\n",
    "absl": tensorflow_1("INFO:tensorflow:", "I0506 10:11:12.345678 1403 hooks.py:262] "),
    "horovod": tensorflow_2(1, TF_STEP)
    + "[1,0]<stderr>:Traceback (most recent call last):\n[1,0]<stderr>:ValueError: no\n",
    "inferred": tensorflow_2(2, TF_STEP)
    + tensorflow_2(3, "Restored checkpoint run/ckpt-100", "Tracing and optimizing the inference graph..."),
}


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    return Ingested(tmp_path_factory.mktemp("messages"), {f"{name}/train.txt": text for name, text in FILES.items()})


@pytest.mark.parametrize(
    ("folder", "endings"),
    [
        ("mpi", ["signal"]),
        ("first-stalled", ["early_stopping"]),
        ("second-stalled", ["finished"]),
        ("any-stalled", ["early_stopping"]),
        ("script", []),
        ("other-logger", []),
        ("translated", [None]),
        ("bare-exception", ["error"]),
        ("eole", [None, "out_of_memory"]),
        ("failed-before", [None]),
        ("all-epochs", ["finished"]),
        ("some-epochs", [None]),
        ("lua-done", ["finished"]),
        ("lua-memory", ["out_of_memory"]),
        ("absl", [None]),
        ("horovod", ["error"]),
        ("inferred", [None]),
    ],
)
def test_attempts_and_how_they_end(archive, folder, endings):
    assert [ended_by for (ended_by,) in archive.under(folder, "ended_by", "attempts", "attempt")] == endings


def test_marian_counts_each_device_once_and_takes_its_last_input_as_the_target(archive):
    assert archive.under("mpi", "devices, src_vocab_size, tgt_vocab_size", "settings") == [(24, 8000, 32000)]
    assert ("reported.typical_batch", "12345") in archive.under("mpi", "key, value", "config")
    assert archive.under("mpi", "kind", "events", "line") == [("start",), ("loop_start",), ("signal",)]


def test_a_start_owns_the_vocabulary_size_that_opens_it(archive):
    assert archive.under("vocabularies", "src_vocab_size", "settings") == [(111,), (222,)]


def test_eole_resumes_from_its_last_save_with_the_options_that_it_overrides(archive):
    assert archive.under("eole", "resumed_from", "attempts", "attempt") == [(None,), (120,)]
    assert archive.under("eole", "batch_size, accumulation", "settings", "attempt")[1] == (54, 3)
    assert archive.under("eole", "superseded", "steps", "attempt, step")[1:4] == [(False,), (True,), (False,)]


def test_lines_that_absl_prints_twice_count_once(archive):
    assert archive.under("absl", "step, src_tok_s", "steps") == [(0, None), (100, 100), (200, 200)]
    scores = archive.under("absl", "step, metric, value", "validations")
    assert scores == [(200, "loss", 7.5), (200, "rouge-1", 0.3), (200, "rouge-l", 0.2)]


def test_lua_gives_its_batch_and_the_direction_of_its_score(archive):
    assert archive.under("lua-done", "batch_size, batch_unit", "settings") == [(64, "sentences")]
    assert archive.under("lua-done", "metric, higher_is_better", "validations") == [("dlratio", False)]
    assert ("save", "my model_epoch1_9.10.t7") in archive.under("lua-done", "kind, detail", "events")

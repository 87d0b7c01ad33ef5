import json
import math

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from losswatch.read.reader import Log, read_chunks
from losswatch.read.text import plain_text
from tests.synthetic import TOOLKITS, Restart, Spec, generate

MARIAN = "[2021-03-04 05:06:07] "
PY = "[2021-03-04 10:11:12,345 INFO] "
TF = "2021-05-06 10:11:12.345000: I runner.py:276] "


def read(*blocks):
    log, parts = Log(1), {}
    for chunk in plain_text(block.encode() if isinstance(block, str) else block for block in blocks):
        for name, rows in read_chunks([(log, chunk)]).items():
            parts.setdefault(name, []).append(rows)
    return log, {name: pa.concat_tables(tables).to_pylist() for name, tables in parts.items()}


PROGRESS = [
    (
        MARIAN + "Ep. 2 : Up. 3000 : Sen. 81234 : Cost 61.23 : Time 300.12s : 9000.55 words/s",
        {"toolkit": "marian", "step": 3000, "loss": 61.23, "epoch_sentences": 81234, "tgt_tok_s": 9000.55, "lr": None},
    ),
    (
        "[2021-03-04 05:06:07 mpi:0] Ep. 0.081 : Up. 30 : Sen. 81,234 : Cost 3.12345678 * 2,701,245 @ 2,650 "
        "after 8,100,000 : Time 3.12s : 900.55 words/s : gNorm 0.7123 : L.r. 3.0000e-04",
        {"epoch": 0.081, "window_tokens": 2701245, "total_tokens": 8100000, "grad_norm": 0.7123, "lr": 3e-4},
    ),
    (
        MARIAN + "Ep. 1 : Up. 10 : Sen. 5 : Cost -nan * 9 after 90 : Time 1.00s : 9.00 words/s : gNorm inf",
        {"loss": math.nan, "grad_norm": math.inf},
    ),
    (
        "Epoch  2,   150/ 4000; acc:  41.20; ppl:  25.10; 5100 src tok/s; 5300 tgt tok/s;     70 s elapsed",
        {"toolkit": "opennmt-py", "step": 4150, "loss": math.log(25.1), "src_tok_s": 5100, "elapsed_seconds": 70},
    ),
    (
        PY + "Step 150/50000; acc: 41.2; ppl:  25.1; xent: 3.2; lr: 0.00020; sents:   24000; bsz: 2900/3100/120; "
        "5100/5300 tok/s;     70 sec;",
        {"loss": math.log(25.1), "planned_steps": 50000, "window_sentences": 24000, "micro_tgt_tokens": 3100},
    ),
    (
        PY + "Step 9; acc: 99.9; ppl: 1.0; xent: 0.03; lr: 0.00020; 5100/5300 tok/s; 70 sec",
        {"step": 9, "loss": 0.03, "planned_steps": None},
    ),
    (
        PY + "Step 50/ 90; acc: 0.0; ppl: 26881171418161356094253400435962903554686976.0; xent: 412.5; lr: 1.00000; "
        "51/53 tok/s; 7 sec",
        {"loss": 412.5},
    ),
    (
        PY + "Step 10/ 1700; acc: 2.1; ppl: 180.44; xent: 5.20; aux: 0.000; mtp: 0.000; attn_ent: 0.000; lr: 2.00e-04; "
        "sents: 420; bsz: 350/360/42; 5100/5300 tok/s; 1 sec;",
        {"toolkit": "eole", "lr": 2e-4, "micro_sentences": 42},
    ),
    (
        "[2021-03-04 05:06:07  3:4711] Ep. 1 : Up. 10 : Sen. 5 : Cost -nan(ind) * 9 : Time 1.00s : 9.00 words/s",
        {"loss": math.nan, "window_tokens": 9, "total_tokens": None},
    ),
    (
        "Epoch  1,    50/  400 batches; perplexity: 925.10; 510 source tokens/s; 530 target tokens/s;  7 s elapsed",
        {"step": 50, "loss": math.log(925.1), "src_tok_s": 510, "tgt_tok_s": 530},
    ),
    (
        "Epoch  1,    50/  400; ppl:  25.10; acc:  41.20; 530 tokens/s;  7 s elapsed",
        {"loss": math.log(25.1), "accuracy": 41.2, "src_tok_s": None, "tgt_tok_s": 530},
    ),
    (
        "Step 50, 10000; acc:  41.20; ppl:  25.10; xent:   3.22; lr: 1.00000; 510 / 530 tok/s;      7 sec",
        {"step": 50, "planned_steps": 10000, "src_tok_s": 510, "tgt_tok_s": 530},
    ),
    (
        PY + "Step 50/ 90; acc: --; xent: 3.22; kl_acc: 8.5; lr: 1.00000; 510/520/530 tok/s; 7 sec",
        {"accuracy": None, "loss": 3.22, "src_tok_s": 510, "tgt_tok_s": 530},
    ),
    (PY + "Step 50/ 90; xent: 3.22; lr: 0.00100;  27 docs/s; 7 sec", {"loss": 3.22, "lr": 1e-3, "tgt_tok_s": None}),
    (
        "INFO:tensorflow:Step = 9 ; target words/s = 53, source words/s = 51 ; Learning rate = 0.1 ; Loss = 3.210000",
        {"src_tok_s": 51, "tgt_tok_s": 53},
    ),
    ("INFO:tensorflow:loss = 3.21, step = 1500 (47.123 sec)", {"step": 1500, "loss": 3.21, "window_seconds": 47.123}),
    (
        "INFO:tensorflow:Step = 1500 ; source words/s = 5100, target words/s = 5300 ; Learning rate = 0.000200 ; "
        "Loss = 3.210000",
        {"toolkit": "opennmt-tf", "src_tok_s": 5100, "tgt_tok_s": 5300, "updates_per_second": None},
    ),
    (
        TF + "Step = 1500 ; steps/s = 0.25, tokens/s = 10400 (5100 source, 5300 target) ; Learning rate = 0.000200 ; "
        "Loss = 3.210000",
        {"loss": 3.21, "src_tok_s": 5100, "tgt_tok_s": 5300, "updates_per_second": 0.25},
    ),
    (
        "[05/06/17 10:11:12 INFO] Epoch 2 ; Iteration 150/4000 ; Optim SGD LR 1.000000 ; Source tokens/s 5100 ; "
        "Perplexity 25.10\t",
        {"toolkit": "opennmt-lua", "step": 4150, "lr": 1, "loss": math.log(25.1)},
    ),
]


@pytest.mark.parametrize(("line", "expected"), PROGRESS)
def test_progress_line(line, expected):
    (row,) = read(line + "\n")[1]["progress"]
    assert {name: row[name] for name in expected} == pytest.approx(expected, nan_ok=True)


@pytest.mark.parametrize("line", [line for line, _ in PROGRESS])
def test_a_line_cut_anywhere_gives_no_wrong_number(line):
    (whole,) = read(line + "\n")[1]["progress"]
    logs = [Log(length) for length in range(1, len(line) + 1)]
    rows = read_chunks([(log, line[: log.source].encode()) for log in logs]).get("progress")
    for row in rows.to_pylist() if rows else []:
        given = {name: value for name, value in row.items() if value is not None and name != "source"}
        assert repr(given) == repr({name: whole[name] for name in given}), line[: row["source"]]


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("train.sh: line 5: 17003 Terminated  th train.lua -gpuid 0", "signal"),
        ("Traceback (most recent call last):\nRuntimeError: size mismatch at dimension 1", "exception"),
        (MARIAN + "Error: Requested shape shape=1x512 size=512", "error"),
    ],
)
def test_an_ending_that_ends_in_a_number_needs_no_line_break(line, kind):
    assert read(line)[1] == read(line + "\n")[1]
    assert kind in [mark["kind"] for mark in read(line)[1]["marks"]]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (MARIAN + "[valid] 5000 : cross-entropy : 55.1234 : stalled 2 times", [(5000, "cross-entropy", 55.1234, 2)]),
        (MARIAN + "[valid] Ep. 3 : Up. 50 : chrF : 4e+01 : new best", [(50, "chrf", 40, 0)]),
        (PY + "Validation perplexity: 1.15e+06", [(None, "perplexity", 1.15e6, None)]),
        (PY + "validation BLEU: 21.37", [(None, "bleu", 21.37, None)]),
        (PY + "Train perplexity: 30.5", []),
        (
            TF + "Evaluation result for step 5: loss = 2.100000 ; perplexity = inf ; chrf++ = 24.500000",
            [(5, "loss", 2.1, None), (5, "perplexity", math.inf, None), (5, "chrf++", 24.5, None)],
        ),
        ("INFO:tensorflow:Saving dict for global step 18: global_step = 18, loss = 5.47", [(18, "loss", 5.47, None)]),
    ],
)
def test_score_line(line, expected):
    scores = read(line + "\n")[1].get("scores", [])
    assert [(row["step"], row["metric"], row["value"], row["stalled"]) for row in scores] == expected


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        (MARIAN + "Error: CUDA error 2 'out of memory' - cuda.cu:38", "out_of_memory"),
        (MARIAN + "Training finshed", "finished"),
        (MARIAN + "Best translation 7 : Error: Training finished", None),
        (MARIAN + "[training] Checking gradient for NaN", None),
        (MARIAN + "Training diverged, rethrowing divergence exception", "divergence"),
        (
            MARIAN + "No master parameters found in checkpoint, parameters reloaded from last inference model",
            "optimizer_reset",
        ),
        ("[2021-03-04 05:06:07 12:4711] Training finished", None),
        (PY + "Training finished", None),
        (PY + "Training interrupted by user", "interrupt"),
        ("forrtl: error (200): program aborting due to control-C event", "interrupt"),
        ("[2025-01-02T03:04:05.678] error: Detected 1 oom_kill event in StepId=7.batch.", "out_of_memory"),
        ("WARNING:tensorflow:Model already reached max_step = 500. Exiting.", "nothing_to_do"),
        ("[05/06/17 10:11:12 WARNING] Stopping training due to a too small learning rate value.", "early_stopping"),
        (PY + "Step 150, cuda OOM - batch removed", "skipped_batch"),
        ("slurmstepd: error: *** JOB 7 ON n1 CANCELLED AT 2023-05-18T21:18:32 DUE TO TIME LIMIT ***", "time_limit"),
        ("train.sh: line 2:  7796 Killed   marian -c config.yml", "signal"),
        (TF + "Early stopping conditions are met. Exiting.", "early_stopping"),
    ],
)
def test_marker_line(line, kind):
    log, rows = read(line + "\n")
    assert [row["kind"] for row in rows.get("marks", [])] == ([kind] if kind else [])
    assert "progress" not in rows and log.unread_progress_lines == 0


def test_the_size_of_a_corpus_is_a_fact():
    _, rows = read(f"{MARIAN}[data] Done reading 1,234 sentences\n{MARIAN}[data] Done shuffling 56 sentences to x\n")
    assert [(row["key"], row["value"]) for row in rows["options"]] == [
        ("reported.corpus_lines", "1234"),
        ("reported.corpus_lines", "56"),
    ]


def test_the_size_of_a_shard_may_be_on_the_next_line():
    lines = [
        "Loading dataset from a.train.0.pt",
        "number of examples: 23",
        "Loading dataset from a.valid.0.pt",
        "number of examples: 7",
        "Loading dataset from a.train.1.pt",
        "Loading train dataset from a.train.2.pt, number of examples: 5",
    ]
    _, rows = read("".join(f"{PY}{line}\n" for line in lines))
    assert [row["number"] for row in rows["marks"]] == [23, None, None, 5]


def test_progress_that_does_not_parse_is_counted():
    log, rows = read(f"{PROGRESS[0][0]}\nother\n{MARIAN}Ep. 2 : Up. 4000 : Sen. many : Cost ?\n")
    assert (len(rows["progress"]), log.unread_progress_lines, log.first_unread_line) == (1, 1, 3)


def test_a_line_that_a_notebook_saved_in_two_pieces_is_whole():
    line = TF + "Step = 9 ; steps/s = 0.25 ; Learning rate = 0.000200 ; Loss = 3.210000\n"
    outputs = [{"output_type": "stream", "name": "stderr", "text": [piece]} for piece in (line[:-7], line[-7:])]
    rows = read(json.dumps({"cells": [{"cell_type": "code", "outputs": outputs}]}))[1]
    assert [row["loss"] for row in rows["progress"]] == [3.21]


def log_of(toolkit):
    return generate(Spec(toolkit, lines=30, restarts=(Restart(2000, 1000),), ending="out_of_memory")).text.encode()


@settings(max_examples=30)
@given(st.sampled_from(sorted(TOOLKITS)), st.lists(st.floats(0.45, 1), max_size=3))
def test_blocks_of_any_size_give_the_same_steps(toolkit, shares):
    text = log_of(toolkit)
    cuts = [0, *sorted(int(share * len(text)) for share in shares), len(text)]
    whole, pieces = read(text)[1], read(*(text[a:b] for a, b in zip(cuts, cuts[1:], strict=False)))[1]  # noqa: RUF007

    def places(rows):
        return [
            (row["line"], row["step"], row["section"]) for name in ("progress", "scores", "marks") for row in rows[name]
        ]

    assert places(pieces) == places(whole)


@settings(max_examples=25)
@given(st.sampled_from(sorted(TOOLKITS)), st.floats(0, 1))
def test_files_of_one_buffer_do_not_affect_each_other(toolkit, share):
    lines = log_of(toolkit).splitlines(keepends=True)
    texts = [b"".join(part) for part in (lines[: int(share * len(lines))], lines[int(share * len(lines)) :])]
    together = read_chunks([(Log(source), text) for source, text in enumerate(texts)])
    apart = [read_chunks([(Log(source), text)]) for source, text in enumerate(texts)]
    for name, rows in together.items():
        assert rows.to_pylist() == [row for own in apart if name in own for row in own[name].to_pylist()]


@pytest.mark.parametrize("toolkit", TOOLKITS)
def test_prefixes_change_nothing(toolkit):
    text = log_of(toolkit)
    prefixes = [
        b"0: ",
        b"trainer_1  | ",
        b"2024-01-02T03:04:05.123456789Z stderr F ",
        b"[task 2023-01-02T03:04:05.678Z] ",
        b"[2001-01-02 03:04:05] ",
        b"[1,0]<stderr>:",
    ]
    for prefix in prefixes:
        assert read(b"".join(prefix + line for line in text.splitlines(keepends=True)))[1] == read(text)[1], prefix


@pytest.mark.parametrize("toolkit", TOOLKITS)
@pytest.mark.parametrize(("old", "new"), [(" ", "\N{NO-BREAK SPACE}"), ("\n", "\n\n"), ("\n", "\r\r\n")])
def test_a_pasted_log_gives_the_same_numbers_and_options(toolkit, old, new):
    def values(text):
        rows = read(text)[1]
        columns = {"progress": ("step", "loss"), "scores": ("metric", "value"), "options": ("key", "value")}
        return [(row[first], row[second]) for name, (first, second) in columns.items() for row in rows[name]]

    text = log_of(toolkit).decode()
    assert values(text.replace(old, new)) == values(text)


@settings(max_examples=60)
@given(st.sampled_from(sorted(TOOLKITS)), st.lists(st.tuples(st.floats(0, 1), st.binary(max_size=12)), max_size=40))
def test_damage_never_stops_the_reader(toolkit, insertions):
    text = bytearray(log_of(toolkit))
    for share, noise in insertions:
        text[int(share * len(text)) : int(share * len(text)) + 3] = noise
    log, rows = read(bytes(text))
    assert len(rows.get("progress", [])) >= 40 - 2 * len(insertions)
    assert all(1 <= row["line"] <= log.lines for table in rows.values() for row in table)

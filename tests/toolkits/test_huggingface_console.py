"""How the Trainer's console output gets its steps, in the forms that no real run of the other tests has."""

import json
from itertools import pairwise
from random import Random

import pyarrow as pa
import pytest

from losswatch.errors import UnreadableFileError
from losswatch.read.reader import Log, read_chunks
from losswatch.read.text import plain_text
from losswatch.toolkits.huggingface import state
from tests.toolkits.test_huggingface import FILES

SUMMARY = """***** Running training *****
  Num examples = 1,000,000
  Num Epochs = 3
  Instantaneous batch size per device = 8
  Total train batch size (w. parallel, distributed & accumulation) = 64
  Gradient Accumulation steps = 2
  Total optimization steps = 46,875
"""
RESUME = "  Continuing training from global step 1000\n"


def read(*chunks):
    log = Log(1)
    parts = [read_chunks([(log, chunk.encode() if isinstance(chunk, str) else chunk)]) for chunk in chunks]
    return {
        name: pa.concat_tables(part[name] for part in parts if name in part).to_pylist()
        for name in {name for part in parts for name in part}
    }


def entry(step):
    return f"{{'loss': {5 - step / 1e5}, 'learning_rate': 1e-05, 'epoch': {round(step / 15625, 2)}}}\n"


def steps_of(rows):
    return [row["step"] for row in rows["progress"]]


@pytest.mark.parametrize(
    ("resume", "steps"),
    [("", range(50, 3001, 50)), ("", [1, *range(500, 5001, 500)]), (RESUME, range(1100, 3001, 100))],
)
def test_with_no_bar_the_summary_and_the_rounded_epochs_give_the_steps(resume, steps):
    assert steps_of(read(SUMMARY + resume + "".join(map(entry, steps)))) == list(steps)


def test_spaces_at_the_ends_of_lines_change_nothing():
    arguments = "Training/evaluation parameters TrainingArguments(\nseed=42,\n)\n"
    text = f"{arguments}Loading model from out/checkpoint-1000.\n{SUMMARY}{RESUME}"
    rows = read(text.replace("\n", " \n"))
    assert rows == read(text)
    assert ("seed", "42") in [(row["key"], row["value"]) for row in rows["options"]]
    assert "out/checkpoint-1000" in [row["detail"] for row in rows["marks"]]


def test_no_step_is_guessed():
    assert "progress" not in read(SUMMARY + entry(500))
    assert "progress" not in read("".join(map(entry, range(50, 3001, 50))))


def test_a_training_loop_that_borrows_the_heading_is_not_the_trainer():
    prefixed = "".join(f"01/02/2024 10:00:00 - INFO - __main__ - {line}\n" for line in SUMMARY.splitlines())
    assert read(prefixed) == {}


def test_the_example_scripts_arguments_and_final_scores():
    arguments = "Training/evaluation parameters Seq2SeqTrainingArguments(\nfp16=True,\nlearning_rate=5e-05,\n"
    arguments += "lr_scheduler_type=SchedulerType.LINEAR,\n)\n"
    closing = "{'train_runtime': 9.5, 'train_loss': 4.9, 'epoch': 3.0}\n"
    final = "***** eval metrics *****\n  epoch        =  3.0\n  eval_bleu    = 27.5\n  eval_runtime = 0:00:07.10\n"
    rows = read(arguments + SUMMARY + "".join(map(entry, range(500, 46875, 500))) + closing + final)
    options = {row["key"]: row["value"] for row in rows["options"]}
    assert (options["fp16"], float(options["learning_rate"]), options["lr_scheduler_type"]) == ("true", 5e-5, "linear")
    assert [(row["step"], row["metric"], row["value"]) for row in rows["scores"]] == [(46875, "bleu", 27.5)]
    assert len(rows["progress"]) == 93


@pytest.mark.parametrize("name", ["healthy/train.log", "killed/train.log", "early/train.log", "diverged/train.log"])
def test_a_log_gives_the_same_steps_wherever_its_chunks_end(name):
    text = b"".join(plain_text([FILES[name]]))
    ends = [at + 2 for at in range(len(text)) if text.startswith(b"}\n", at) and b"'loss'" in text[at - 200 : at]]
    random = Random(0)
    for _ in range(5):
        bounds = [0, *sorted(random.sample(ends[2:], 3)), len(text)]
        assert steps_of(read(*(text[start:end] for start, end in pairwise(bounds)))) == steps_of(read(text))


@pytest.mark.parametrize("name", ["healthy/train.log", "diverged/train.log"])
def test_carriage_returns_that_were_saved_as_line_breaks(name):
    text = b"".join(plain_text([FILES[name]]))
    assert steps_of(read(text.replace(b"\r", b"\n"))) == steps_of(read(text))


@pytest.mark.parametrize("name", ["resumed/train.log", "killed/train.log"])
def test_a_log_that_is_cut_anywhere_gives_no_wrong_step(name):
    text, random = b"".join(plain_text([FILES[name]])), Random(0)
    truth = {(row["step"], row["loss"]) for row in read(text)["progress"]}
    for _ in range(60):
        start, end = sorted(random.sample(range(len(text)), 2))
        rows = read(text[random.choice([0, start]) : end]).get("progress", [])
        assert {(row["step"], row["loss"]) for row in rows} <= truth


def test_a_state_with_values_of_any_type_is_read_or_refused():
    random, real = Random(0), FILES["early/model/checkpoint-300/trainer_state.json"]
    odd = [None, True, -1, 0, 1e308, 10**400, float("nan"), float("inf"), "x", "\ud800", [], {}, [[1]]]
    for _ in range(300):
        given = json.loads(real)
        for place in [given, *random.sample(given["log_history"], 3)]:
            place[random.choice([key for key in place if key != "log_history"] + ["eval_\ud800"])] = random.choice(odd)
        assert len(state.read(json.dumps(given).encode(), 1)["progress"]) >= 27
    with pytest.raises(UnreadableFileError, match="not valid JSON"):
        state.read(real[:-10], 1)

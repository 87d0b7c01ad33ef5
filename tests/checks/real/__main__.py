"""Tries the cases of the config rules on a real trainer: python -m tests.checks.real TOOLKIT PYTHON [PATTERN].

PYTHON is an interpreter that has the trainer. A config that a rule calls fatal must not get through two steps, one
whose fault is ignored must, and so must every config after its remedy. Runs are shrunk to a toy task on the CPU, so
cases about GPUs, checkpoints or other releases are left out.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

import yaml

from losswatch.checking.config import trainer
from losswatch.checking.problems import RULES
from losswatch.pipeline.checks import build_config_problems
from tests.checks.attempts import CASES, attempts_of, models_over, remedied, rows

OPENNMT = {
    "world_size": 1, "gpu_ranks": None, "train_steps": 2, "batch_size": 24, "bucket_size": 64, "num_workers": 0,
    "valid_batch_size": 24, "valid_steps": 2,
}  # fmt: skip
SHRUNK = {
    "marian": {
        "devices": None, "cpu-threads": 1, "after": "2u", "disp-freq": 1, "dim-emb": 16, "dim-rnn": 16,
        "transformer-dim-ffn": 16, "workspace": 16, "dim-vocabs": None, "max-length": 10, "mini-batch-fit-step": 5,
        "mini-batch-words": 50, "beam-size": 1, "mini-batch-fit": False,
    },
    "opennmt-py": OPENNMT | {"report_every": 1, "transformer_ff": 16},
    "eole": {f"training.{key}": value for key, value in OPENNMT.items()}
    | {"report_every": 1, "model.layers": 1, "model.transformer_ff": 16},
    "opennmt-tf": {
        "model_type": None, "train.max_step": 2, "train.batch_size": 24, "train.effective_batch_size": 24,
        "train.save_summary_steps": 1, "train.average_last_checkpoints": 0, "params.beam_width": 1,
        "params.maximum_decoding_length": 3,
    },
}  # fmt: skip
SECOND_STEP = re.compile(r"Up\. 2 |Step +2/|Step = 2 ")
LEFT_OUT = re.compile(r"train_from|fp16|float16|stdin|reported\.parameters|n_src_feats|subword_model")
WORDS = [f"w{number}" for number in range(40)]


def write_start(folder, toolkit, options, edited):
    folder.mkdir(parents=True)
    (folder / "run").mkdir()
    random = Random(0)
    for name, count in (("train", 200), ("dev", 4)):
        text = "".join(" ".join(random.choices(WORDS, k=4)) + "\n" for _ in range(count))
        for language in ("de", "en"):
            (folder / f"{name}.{language}").write_text(text)
    counted = "".join(f"{word}\t9\n" for word in WORDS)
    plain = "".join(f"{word}\n" for word in ["<blank>", "<s>", "</s>", *WORDS])
    for language in ("de", "en"):
        (folder / f"vocab.{language}").write_text(plain if toolkit == "opennmt-tf" else counted)
    # A 0, or text for a number, may be the fault, and stays.
    shrunk = {key: value for key, value in SHRUNK[toolkit].items() if options.get(key, 1) not in (0, "4k", "$BATCH")}
    # Fitting a batch takes seconds, so only a remedy that turns it on does.
    shrunk = {key: value for key, value in shrunk.items() if key != "mini-batch-fit" or key not in edited}
    tree = {}
    for key, value in (options | shrunk).items():
        if not key.startswith("reported.") and shrunk.get(key, 0) is not None:
            *sections, name = key.split(".")
            node = tree
            for section in sections:
                node = node.setdefault(section, {})
            node[name] = value
    (folder / "config.yml").write_text(yaml.safe_dump(tree).replace("'1e-5'", "1e-5"))


def starts_of(toolkit, pattern):
    """Each start by name, with its options, the keys that a remedy changed, and whether it should train."""
    zeros = {
        f"invalid_value: {key} is 0": {
            "rule": "invalid_value",
            "recipe": toolkit,
            "given": {key: [0] if isinstance(usual, list) else 0},
        }
        for key, (_, usual) in trainer(toolkit).positive.items()
    }
    cases = {
        name: case
        for name, case in (CASES | zeros).items()
        if case["recipe"] == toolkit and re.search(pattern, name) and not LEFT_OUT.search(str(case["given"]))
        if "version" not in case and case["rule"] not in ("mismatched_gpus", "large_model_on_cpu")
    }
    models = models_over({name: attempts_of(case) for name, case in cases.items()})
    build_config_problems(models)
    problems = rows(models, "config_problems")
    for problem in problems:
        name, attempts = problem["run_id"], attempts_of(cases[problem["run_id"]])
        if problem["rule"] != cases[name]["rule"] or "earlier release" in problem["summary"]:
            continue
        other_fatal = any(one["fatal"] for one in problems if one["run_id"] == name and one is not problem)
        if problem["fatal"] or (problem["rule"] in RULES and "ignores" in problem["summary"] and not other_fatal):
            yield name, attempts[-1].options, [], not problem["fatal"]
        if problem["edits"] and not other_fatal and name not in zeros:
            edited = [edit["key"] for edit in problem["edits"]]
            yield f"{name}, after its remedy", remedied(attempts, problem["edits"])[-1].options, edited, True


def main(toolkit, python, pattern=""):
    starts = list(starts_of(toolkit, pattern))
    with tempfile.TemporaryDirectory() as scratch:
        folders = [Path(scratch, str(number)) for number in range(len(starts))]
        for folder, (_, options, edited, _) in zip(folders, starts, strict=True):
            write_start(folder, toolkit, options, edited)
        command = [python, Path(__file__).with_name("start.py"), toolkit, *folders]
        statuses = subprocess.Popen(command, stdout=subprocess.PIPE, text=True).stdout
        wrong = 0
        for folder, (name, *_, should_train), status in zip(folders, starts, statuses, strict=True):
            output = (folder / "output.log").read_text(errors="replace")
            trained = bool(SECOND_STEP.search(output)) and int(status) == 0
            wrong += trained != should_train
            errors = [line for line in output.splitlines() if re.search(r"[Ee]rror\b(?!: Aborted)|Exception", line)]
            verdict = f"{'ok' if trained == should_train else 'WRONG':5} {'trains' if trained else 'stops':6}"
            print(verdict, name, "" if trained else f"[{(errors or output.splitlines() or [''])[-1][-150:]}]")
    print(f"{len(starts) - wrong} of {len(starts)} starts went as the rules say.")
    return bool(wrong)


sys.exit(main(*sys.argv[1:]))

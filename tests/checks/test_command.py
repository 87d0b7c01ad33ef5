"""`losswatch check`."""

import csv
import json
import re
from pathlib import Path

import pytest

from tests import ROOT
from tests.commands import call

MARIAN = "train-sets: [a, b]\nvalid-sets: [c, d]\ntype: s2s\ndevices: [0, 1]\nsync-sgd: true\n"
PY = "save_model: run\nbatch_type: tokens\nbatch_size: 4096\naccum_count: [8]\nworld_size: 2\ngpu_ranks: [0, 1]\n"
TF = "model_dir: run\ndata:\n  train_features_file: a\n  eval_features_file: b\n"
EOLE = "training:\n  batch_type: tokens\n  batch_size: 5000\n  accum_count: [10]\n  gpu_ranks: [0]\n"
FOUNDING = TF + "train:\n  batch_size: 111\n"


@pytest.fixture
def check(tmp_path, monkeypatch):
    """Runs the command on 0.yml, 1.yml, ... with these contents, and gives its status, stdout and stderr."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "200")

    def run(contents, *arguments):
        for number, content in enumerate(contents):
            Path(f"{number}.yml").write_text(content)
        return call("check", *(f"{number}.yml" for number in range(len(contents))), *arguments)

    return run


def test_the_arithmetic_of_each_toolkit(check):
    expected = {
        PY: "4,096 tokens x 8 accumulated x 2 devices = 65,536 tokens an update.",
        EOLE: "5,000 tokens x 10 accumulated x 1 device = 50,000 tokens an update.",
        TF: "3,072 tokens x 9 accumulated x 1 device = 27,648 tokens an update, "
        "where 9 = ceil(effective_batch_size 25000 / (3072 x 1)).",
        TF + "train:\n  batch_size: 0": "The batch size is tuned when training starts, "
        "and accumulated to at least 25,000 tokens an update.",
        MARIAN + "optimizer-delay: 2": "mini-batch 64 = 64 sentences an update, split over 2 devices x 2 delay.",
        MARIAN + "sync-sgd: false": "64 sentences x 1 delay = 64 sentences an update, from each of 2 devices alone.",
        MARIAN + "mini-batch-fit: true\nworkspace: 9000": "What fits in the workspace x 1 delay x 2 devices. "
        "The workspace is 9000 MB, and the log will give the figure.",
        PY + "accum_count: [1, 4]\naccum_steps: [0, 900]": "4,096 tokens x 1 accumulated x 2 devices = 8,192 tokens "
        "an update at first; accumulation is [1, 4] from steps [0, 900].",
    }
    status, out, _ = check(list(expected), "--format", "json")
    assert status == 0
    assert [row["summary"] for row in json.loads(out) if row["rule"] == "effective_batch"] == list(expected.values())


def test_a_report_has_the_batch_the_problem_the_advice_and_the_place(check):
    status, out, err = check([FOUNDING], "--devices", "2")
    assert status == 0
    assert (
        err == "0.yml is read as with --auto_config --model_type Transformer. For another model, give --model-type.\n"
    )
    assert out.splitlines() == [
        "0.yml (opennmt-tf)",
        "  batch     111 tokens x 113 accumulated x 2 devices = 25,086 tokens an update, "
        "where 113 = ceil(effective_batch_size 25000 / (111 x 2)).",
        "  warning   train.batch_size 111 is counted in tokens, not sentences, "
        "so a batch holds only a few sentences at most.",
        "            Set train.batch_size: 4096, or train.batch_type: examples if you meant sentences.",
        "            train.batch_size: 111  (0.yml:6, rule implausible_batch_size)",
    ]


def test_the_example_in_the_docs(check, monkeypatch):
    page = (ROOT / "docs" / "configs.md").read_text()
    config, session = re.search(r"```yaml\n(.*?)```\s+```console\n(.*?)```", page, re.DOTALL).groups()
    command, *shown = session.splitlines()
    Path("data.yml").write_text(config)
    monkeypatch.setenv("COLUMNS", "100")
    assert check([], *command.split()[3:])[1].splitlines() == shown


def test_another_model_has_other_defaults(check):
    _, out, err = check([FOUNDING], "--auto-config", "--model-type", "LuongAttention")
    assert "111 sentences an update" in out
    assert "No problems found." in out
    assert err == ""


@pytest.mark.parametrize(("level", "status"), [("info", 1), ("warning", 1), ("critical", 0)])
def test_fail_on(check, level, status):
    assert check([PY, FOUNDING], "--fail-on", level)[0] == status


def test_parts_and_flags_override_in_order(check):
    _, out, _ = check(
        [PY, "batch_size: 1000\naccum_count: 2"], "--merge", "--set", "accum_count=[5]", "--format", "csv"
    )
    row = next(csv.DictReader(out.splitlines()))
    assert (row["config"], row["nominal_batch"], row["path"], row["line"]) == ("0.yml + 1.yml", "10000", "1.yml", "1")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "1.yml is empty"),
        ("dim-emb: 512", "give all the parts with --merge"),
        (TF.replace("  eval", "\teval"), "1.yml: line 4 is indented with a tab"),
        ("#" * 5 * 2**20, "1.yml: it is larger than the limit"),
    ],
    ids=["empty", "a part", "a tab", "too large"],
)
def test_an_unreadable_config_fails_the_job_and_the_others_are_checked(check, content, message):
    status, out, err = check([PY, content], "--fail-on", "info")
    assert status == 3
    assert message in err
    assert "65,536 tokens" in out


def test_a_missing_file_still_gives_valid_json(check):
    status, out, err = check([], "gone.yml", "--format", "json")
    assert (status, json.loads(out)) == (3, [])
    assert "gone.yml: No such file" in err


@pytest.mark.parametrize(
    "arguments",
    [
        ["--set", "seed"],
        ["--trainer-version", "new"],
        ["--fix", "--format", "csv"],
        ["--devices", "0"],
        ["--toolkit", "fairseq"],
        ["--toolkit", "opennmt-lua"],
    ],
)
def test_wrong_usage(check, arguments):
    assert check([PY], *arguments)[:2] == (2, "")


def test_losswatchs_own_config_turns_a_rule_off(check):
    Path("own.yaml").write_text("disable: [implausible_batch_size]")
    assert check([FOUNDING], "-c", "own.yaml", "--fail-on", "info")[0] == 0


def test_text_from_a_config_stays_text_and_keeps_its_secrets(check):
    config = PY + 'num_workers: 0\nlog_file: "\\e[2J https://anna:hunter22@example.org/log"\nlearning_rate: =1+1'
    table, sheet = check([config])[1], check([config], "--format", "csv")[1]
    assert "\\x1b[2J https://anna:***@example.org/log" in table
    assert ",'=1+1," in sheet
    assert "hunter22" not in table + sheet
    assert "\x1b" not in table + sheet


def test_an_alias_on_marians_command_line_beats_the_file(check):
    config = MARIAN + "mini-batch-fit: false\nmini-batch-words: 25000\nlearn-rate: 0.5\n"
    assert "The learning rate reaches 0.5" in check([config + "task: transformer-big"])[1]
    out = check([config], "--set", "task=transformer-big")[1]
    assert ("What fits in the workspace" in out, "No problems found." in out) == (True, True)


def test_a_batch_that_the_config_does_not_settle_is_unknown(check):
    inherited = "training:\n  train_from: base\n  reset_optim: all\n  batch_size: 64\n  train_steps: 9\n"
    out = check([MARIAN.replace("[0, 1]", "[all]"), inherited], "--format", "json")[1]
    marian, eole = (row for row in json.loads(out) if row["rule"] == "effective_batch")
    assert (marian["devices"], eole["batch_unit"], eole["nominal_batch"]) == (None, None, None)


def test_each_model_of_opennmt_tf_has_its_preset(check):
    out = check([TF + "train: {batch_size: 3584}"], "--auto-config", "--model-type", "ScalingNmtEnDe")[1]
    assert "3,584 tokens x 128 accumulated" in out
    assert "No problems found." in out


def test_the_release_settles_whether_an_option_is_outdated(check):
    outcomes = [check([PY + "rnn_size: 64"], "--fail-on", "warning", "--trainer-version", v)[0] for v in ("2.3", "3")]
    assert outcomes == [0, 1]


def test_a_folder_stands_for_its_configs_and_a_log_is_sent_to_scan(tmp_path):
    for name, text in {"a.yml": MARIAN, "b.yaml": PY, "vocab.yml": "a: 1", "notes.yml": "to: do", "a.log": "x"}.items():
        (tmp_path / name).write_text(text)
    rows = call("check", tmp_path, "--format", "json").json()
    assert {Path(row["config"]).name for row in rows} == {"a.yml", "b.yaml"}
    (tmp_path / "empty").mkdir()
    status, _, err = call("check", tmp_path / "a.log", tmp_path / "empty")
    assert status == 3 and err.count("use `losswatch scan`") == 2


def test_a_name_in_full_width_letters_is_refused_as_the_trainer_would(check):
    wide = "".join(chr(ord(letter) + 0xFEE0) for letter in "s2s")
    assert "Set type: s2s." in check([MARIAN.replace("s2s", wide)])[1]

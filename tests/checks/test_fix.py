"""`losswatch check --fix`, and the editing of a config's text."""

import json
import subprocess
from copy import copy
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from losswatch.checking.editing import edited
from losswatch.checking.problems import move, put, remove
from losswatch.read.options import parse_options
from tests.commands import call

PY = """\
# Finnish to Swedish, på svenska
src_vocab: vocab.fi
tgt_vocab: vocab.sv
data:
  news:
    path_src: train.fi
    path_tgt: train.sv
  valid: {path_src: dev.fi, path_tgt: dev.sv}
save_model: run/model  # on the fast disk
gpu_ranks: [0]
"""
TF = """\
model_dir: run
data:
    train_features_file: a
    train_labels_file: b
    eval_features_file: c
    eval_labels_file: d
    source_vocabulary: v
    target_vocabulary: w
"""
MARIAN = "train-sets: [a, b]\nvalid-sets: [c, d]\n"
FILTERED = PY + "transforms: [filtertoolong]\n"
ANCHORED = "common: &common\n  weight: 2\n" + PY.replace("  news:\n", "  news:\n    <<: *common\n")

# What was written, what `check` says of it, and the text after the fix.
CONFIGS = {
    "dots": (PY + "...\n\nseed: 1\n", "three dots (line 11) ends the YAML document", PY + "\nseed: 1\n"),
    "dots at the start": ("...\n" + PY, "three dots (line 1)", PY),
    "dashes": (MARIAN + "---\nseed: 1\n", "ignores the options after it", MARIAN + "seed: 1\n"),
    "marks around the document": (f"---\n{PY}...\n", None, None),
    "a line copied for the other side": (
        FILTERED + "src_seq_length: 90\nsrc_seq_length: 120\n",
        "given twice and tgt_seq_length not at all",
        FILTERED + "src_seq_length: 90\ntgt_seq_length: 120\n",
    ),
    "two values": ("seed: 1\n" + MARIAN + "seed: 2\n", "as 1 and then as 2", MARIAN + "seed: 2\n"),
    "a section twice": (TF + "train:\n  max_step: 9\ntrain:\n  max_step: 90000\n", "with all that it holds", None),
    "an anchor": (ANCHORED, None, None),
    "a merged key that is overridden": (ANCHORED.replace("    path_tgt", "    weight: 3\n    path_tgt"), None, None),
    "a misspelling that causes another problem": (
        PY + "optim: adam\nhidden_size: 500\ndecay_metod: noam  # as in the paper\n",
        "Its nearest is decay_method",
        PY + "optim: adam\nhidden_size: 500\ndecay_method: noam  # as in the paper\n",
    ),
    "a section to move": (
        TF + "source_tokenization:\n  mode: space\n",
        "belongs under data",
        TF + "    source_tokenization:\n      mode: space\n",
    ),
    "a block to add": (
        TF + "train: {max_step: 5000}",
        "Warm-up lasts 8,000 steps",
        TF + "train: {max_step: 5000}\nparams:\n  decay_params:\n    warmup_steps: 500\n    model_dim: 512",
    ),
    "a number that YAML takes for text": (
        TF + "params:\n  optimizer: Adam\n  learning_rate: 2e-4\n",
        "YAML reads as text",
        TF + "params:\n  optimizer: Adam\n  learning_rate: 0.0002\n",
    ),
    "Windows line ends": (
        "\ufeff" + (MARIAN + "optimizer-delay: 0\n").replace("\n", "\r\n"),
        "hangs",
        "\ufeff" + (MARIAN + "optimizer-delay: 1\n").replace("\n", "\r\n"),
    ),
    "a secret nearby": (
        PY + "hub_token: hunter22hunter22\nvalid_steps: 0\n",
        "division by zero",
        PY + "hub_token: hunter22hunter22\nvalid_steps: 10000\n",
    ),
    "a short config": (
        "train_from: base_step_900.pt\ntrain_steps: 300\n",
        "nothing is left",
        "train_from: base_step_900.pt\ntrain_steps: 1200\n",
    ),
    "a config with no telling key": (
        "dim-emb: 512\nlayer-normalisation: true\nenc-depth: 1\n",
        "layer-normalization",
        "dim-emb: 512\nlayer-normalization: true\nenc-depth: 1\n",
    ),
}


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    """The report on each config, the outcome of --fix, and each file once `patch` has applied the diff."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("fix"))
        files = {name: Path(f"{number}.yml") for number, name in enumerate(CONFIGS)}
        for name, file in files.items():
            file.write_bytes(CONFIGS[name][0].encode())
        report = json.loads(call("check", *map(str, files.values()), "--format", "json")[1])
        fix = call("check", *map(str, files.values()), "--fix")
        assert {name: file.read_bytes().decode() for name, file in files.items()} == {
            name: texts[0] for name, texts in CONFIGS.items()
        }
        subprocess.run(["patch", "--binary", "--quiet", "-p0"], input=fix[1].encode(), check=True)
        said = {
            name: [row["summary"] for row in report if row["config"] == file.name and row["severity"]]
            for name, file in files.items()
        }
        return said, fix, {name: file.read_bytes().decode() for name, file in files.items()}


@pytest.mark.parametrize("name", CONFIGS)
def test_the_problem_is_named_and_the_diff_mends_it(checked, name):
    said, _, patched = checked
    written, says, mended = CONFIGS[name]
    assert says in " ".join(said[name]) if says else said[name] == []
    assert patched[name] == (mended or written)


def test_what_has_no_edit_is_left_to_the_user_and_no_secret_is_shown(checked):
    status, out, err = checked[1]
    assert status == 0
    assert [line.partition(". ")[0] for line in err.splitlines() if "left for you" in line] == [
        "6.yml: left for you to mend: The section train is given twice"
    ]
    assert "hunter22" not in out + err


def test_a_critical_remedy_comes_first_and_a_name_may_have_a_space(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    config = Path("my config.yml")
    config.write_text("save_model: m\nbatch_type: tokens\nbatch_size: 4096\noptim: adam\nlearning_rate: 2\n")
    subprocess.run(["patch", "--quiet", "-p0"], input=call("check", config, "--fix").out.encode(), check=True)
    assert "decay_method: noam" in config.read_text() and "learning_rate_decay" not in config.read_text()


def test_an_anchor_keeps_its_aliases():
    text = "width: &width 512\nembedding: *width\n"
    assert edited(text, put("width", 256)) == "width: &width 256\nembedding: *width\n"
    assert edited(text, put("embedding", 256)) == "width: &width 512\nembedding: 256\n"
    assert edited(text, remove("width")) == text


NAMES = st.sampled_from(["a", "b", "é"])
VALUES = st.sampled_from([1, "two words", [1, 2], None, "line\nbreak"]).map(copy)
TREES = st.recursive(VALUES, lambda inner: st.dictionaries(NAMES, inner, min_size=1), max_leaves=6)
STYLES = [
    lambda tree: yaml.safe_dump(tree, allow_unicode=True),
    lambda tree: yaml.safe_dump(tree, default_flow_style=None, indent=4),
    lambda tree: json.dumps(tree, indent=2),
]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.dictionaries(NAMES, TREES), st.sampled_from(STYLES), st.data())
def test_an_edit_changes_its_own_option_and_no_other(tree, style, data):
    text = style(tree | {"kept": {"x": 0}, "z": 1})
    options = {key: value for _, key, value in parse_options(text)}
    key = data.draw(st.sampled_from(sorted(options.keys() - {"kept.x"})))
    new = data.draw(st.sampled_from(["new", "kept.new", "new.deep.er"]))
    others = {other: value for other, value in options.items() if other != key}
    for edit, expected in [
        (put(key, [7, 8]), others | {key: "[7, 8]"}),
        (put(new, "word"), options | {new: "word"}),
        (remove(key), others),
        (move(key, new), others | {new: options[key]}),
    ]:
        assert {key: value for _, key, value in parse_options(edited(text, edit))} == expected

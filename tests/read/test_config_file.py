import json

import pytest
import yaml

from losswatch.errors import UnreadableFileError
from losswatch.read.config_file import is_config_name, read_config
from losswatch.read.options import MAX_CONFIG_BYTES

CONFIGS = {
    "marian": "train-sets:\n  - träin.de\n  - train.en\nlearn-rate: 0.0003\nmini-batch: 64\n",
    "opennmt-py": "data:\n  corpus:\n    path_src: träin.de\ntrain_steps: 50000\nbatch_size: 64\n",
    "opennmt-tf": "data:\n  train_features_file: träin.de\ntrain:\n  max_step: 50000\n  batch_size: 64\n",
    "eole": "src_vocab: vocäb\ntraining:\n  train_steps: 50000\n  batch_size: 64\n",
}
SAVED = {
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "a byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "no last line break": lambda text: text.rstrip().encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "all indented": lambda text: "".join(f"  {line}\n" for line in text.splitlines()).encode(),
    "a Latin-1 comment": lambda text: text.encode() + "# größe".encode("latin-1"),
}


@pytest.mark.parametrize("toolkit", CONFIGS)
def test_the_toolkit_is_told_from_yaml_and_json(toolkit):
    name, options = read_config(CONFIGS[toolkit].encode())
    json_name, json_options = read_config(json.dumps(yaml.safe_load(CONFIGS[toolkit])).encode())
    assert name == json_name == toolkit
    assert [option[1:] for option in options] == [option[1:] for option in json_options]
    assert options[-1][::2] == (CONFIGS[toolkit].count("\n"), "64")


@pytest.mark.parametrize("toolkit", CONFIGS)
@pytest.mark.parametrize("way", SAVED)
def test_a_config_reads_alike_however_it_was_saved(toolkit, way):
    assert read_config(SAVED[way](CONFIGS[toolkit])) == read_config(CONFIGS[toolkit].encode())


@pytest.mark.parametrize(
    ("clean", "typed", "message"),
    [
        ("  batch_size", "\tbatch_size", "line 5 is indented with a tab"),
        ("  batch_size", "\u00a0\u00a0batch_size", "line 5 has a non-breaking space"),
        ("max_step: ", "max_step:\u00a0", "line 4 has a non-breaking space"),
        ("max_step: ", "max_step:", "line 4 has no space after the colon"),
        ("batch_size: ", "batch_size:", "line 5 has no space after the colon"),
        ("max_step: ", "max_step = ", "line 4 has no plain colon"),
        ("träin.de", "“train.de”", "line 2 has a typographic quote"),
        ("50000", "50,000", "line 4 sets train.max_step to 50,000"),
        ("50000", "50 000", "without separators"),
        ("64", "0,5", "point before any decimals"),
        ("data:", "```yaml\ndata:", "line 1 is a Markdown code fence"),
        ("50000", "[50000", "line 4 is not valid YAML"),
    ],
)
def test_a_slip_is_named_with_its_line(clean, typed, message):
    with pytest.raises(UnreadableFileError, match=message):
        read_config(CONFIGS["opennmt-tf"].replace(clean, typed).encode())


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"\x93NUMPY\x00\xff\x00",
        b"</s>: 0\n<unk>: 1\nthe: 2\n",
        b"models: [model.npz]\nmini-batch: 16\nlearn-rate: 0.1\n",
        b"model: run/model_step_100.pt\nsrc: test.de\nbatch_type: tokens\n",
        b"save_data: run\nsrc_vocab: vocab.de\n",
        b'{"learning_rate": 0.001, "warmup_steps": 500, "optim": "adamw_torch"}',
        b"services:\n\tweb: [broken",
        b'{"cut": ',
    ],
)
def test_other_files_are_no_configs(data):
    assert read_config(data) is None


def test_a_named_toolkit_settles_it():
    assert read_config(b"batch_size: 64", "opennmt-py") == ("opennmt-py", [(1, "batch_size", "64")])


def test_the_size_limit_counts_bytes():
    data = (CONFIGS["marian"] + "# " + "ü" * MAX_CONFIG_BYTES).encode()
    with pytest.raises(UnreadableFileError, match="larger than the limit"):
        read_config(data[: MAX_CONFIG_BYTES + 1])


def test_names_that_may_be_configs():
    configs = ["config.yml", "Train.YAML", "config.json", "model.npz.yml"]
    others = ["model.npz.progress.yml", "model.npz.decoder.yml", "vocab.yml", "tokenizer.json", "model.py"]
    assert list(filter(is_config_name, configs + others)) == configs


def test_every_planted_config_is_read_as_its_toolkits(shared):
    toolkits = {"marian": "marian", "onmtpy": "opennmt-py", "onmttf": "opennmt-tf", "eole": "eole"}
    paths = sorted((shared / "planted").glob("*/config.y*ml"))
    assert paths
    for path in paths:
        assert read_config(path.read_bytes())[0] == toolkits[path.parent.name.rstrip("-0123456789")]

"""The catalogues of options, the facts that are written beside them, and their generator."""

import subprocess
import sys

import pytest

from losswatch.checking.catalogue import FILE, Entry, catalogue, release_of
from losswatch.checking.config import Config, setting_keys, trainer
from losswatch.checking.generate import Source
from losswatch.checking.generate import catalogue as generated
from losswatch.checking.judge import problems_of
from losswatch.checking.keys import MAX_UNKNOWN_KEYS
from losswatch.read.option_values import option_value
from losswatch.toolkits import registry
from losswatch.toolkits.eole.catalogue import extract as eole
from losswatch.toolkits.marian.catalogue import extract as marian
from losswatch.toolkits.opennmt_py.catalogue import extract as opennmt_py
from losswatch.toolkits.opennmt_tf.catalogue import extract as opennmt_tf
from tests.ingested import write_files

TOOLKITS = registry.having(FILE)


@pytest.mark.parametrize("toolkit", TOOLKITS)
def test_what_is_written_by_hand_agrees_with_the_catalogue(toolkit):
    known, facts = catalogue(toolkit), trainer(toolkit)
    usual = [keys[0] for keys in setting_keys(toolkit).values()]
    named = {*usual, *facts.renamed.values(), *facts.successors, *facts.choices, *facts.positive} - facts.flags
    assert {key for key in named if not known.find(key) and key not in known.sections} == set()
    presets = registry.toolkits()[toolkit].data("defaults")
    defaults = {key: value for name in ("base", "model", "optimizer") for key, value in presets.get(name, {}).items()}
    generated_defaults = {key: known.entries[key].default for key in defaults if known.entries[key].default}
    written = {key: option_value(key, defaults[key]) for key in generated_defaults}
    assert written == {
        key: option_value(key, value) if value[0] != "[" else value for key, value in generated_defaults.items()
    }


@pytest.mark.parametrize("toolkit", TOOLKITS)
def test_every_current_option_is_known_and_its_default_is_valid(toolkit):
    entries = [entry for entry in catalogue(toolkit).entries.values() if not entry.until and not entry.fork]
    given = {entry.key.replace("*", "1"): entry.default or None for entry in entries if entry.key != "version"}
    found = problems_of(Config(toolkit, given))
    of_keys = [
        one for one in found if one.rule.endswith("_option") and one.rule not in ("missing_option", "inert_option")
    ]
    assert of_keys + [one for one in found if "no number" in one.summary or "has the value" in one.summary] == []


def test_only_so_many_unknown_keys_are_judged():
    found = problems_of(Config("marian", {f"key-{number}": "1" for number in range(5000)}))
    assert sum(problem.rule == "unknown_option" for problem in found) == MAX_UNKNOWN_KEYS


def test_a_catalogue_is_loaded_only_for_a_config_of_its_toolkit(tmp_path):
    (tmp_path / "config.yml").write_text("train-sets: [a, b]\n")
    script = """
from losswatch.checking.catalogue import catalogue
from losswatch.cli.main import main
try:
    main(["check", "config.yml"])
finally:
    print(catalogue.cache_info().currsize)
"""
    printed = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, text=True, capture_output=True).stdout
    assert printed.endswith("\n1\n")


@pytest.mark.parametrize(("version", "release"), [("v1.10", (1, 10, 0)), ("1.12.42+cu", (1, 12, 42)), ("new", ())])
def test_releases_compare_by_number(version, release):
    assert release_of(version) == release


def marian_parser(*lines):
    return {"src/common/config_parser.cpp": "\n".join(["void ConfigParser::addOptionsTraining(C& cli) {", *lines, "}"])}


def test_an_option_has_the_range_of_releases_that_define_it(tmp_path):
    kept, gone = 'cli.add<size_t>("--kept,-k", "Help, in full", 3);', 'cli.add<bool>("--gone", "Help");'
    new = 'cli.add<std::vector<float>>("--new", "Two " "lines", {0.5f, 1});'
    for version, lines in {"1.9.0": [kept, gone], "1.10.0": [kept, new, f"// {gone}"]}.items():
        write_files(tmp_path / version, marian_parser(*lines))
    entries = generated(marian.options, {name: Source(str(tmp_path / name)) for name in ("1.10.0", "1.9.0")}, {})
    assert [entry for entry in entries if entry.type != "any"] == [
        Entry("gone", "bool", "1.9.0", "1.10.0", "false"),
        Entry("kept", "int", "1.9.0", "", "3"),
        Entry("new", "float[]", "1.10.0", "", "[0.5, 1]"),
    ]


SOURCES = {
    opennmt_py: (
        {
            "onmt/opts.py": """
def train_opts(group):
    group.add("--unit", "-unit", default="a", choices=["a", "b"])
    group.add("-transforms", nargs="+")
""",
            "onmt/transforms/cut.py": """
@register(name="cut")
class Cut:
    def add_options(group):
        group.add("--limit", type=int, default=9)
        corpus.get("side")
""",
        },
        [
            Entry("unit", "str", default="a", choices="a b"),
            Entry("limit", "int", default="9", needs="cut"),
            Entry("data.*.side", "any"),
        ],
    ),
    opennmt_tf: (
        {
            "docs/configuration.md": "```yaml\ndata:\n  source_vocabulary: v\ntrain:\n  steps: 5\n```",
            "opennmt/runner.py": 'train_config.get("hidden")',
        },
        [Entry("train.steps", "float"), Entry("train.hidden", "any"), Entry("data.target_*_vocabulary", "any")],
    ),
    eole: (
        {
            "eole/config/run.py": """
class Corpus(Config):
    transforms: List[str] | None = None
class Deep(Config):
    architecture: Literal["deep"] = "deep"
class Base(Config):
    ranks: List[int] = Field(default=[0, 1], description="Help")
ModelConfig = Union[Deep]
class TrainConfig(Base):
    model: ModelConfig | None = None
    data: Dict[str, Corpus]
    transforms: List[str] = []
""",
            "eole/transforms/cut.py": """
class CutConfig(Config):
    limit: int | None = 9
@register(name="cut")
class Cut:
    config_model = CutConfig
""",
        },
        [
            Entry("ranks", "int[]", default="[0, 1]"),
            Entry("model.architecture", "str", choices="deep"),
            Entry("data.*.transforms", "str[]", choices="cut"),
            Entry("transforms_configs.cut.limit", "int", default="9", needs="cut"),
        ],
    ),
}


@pytest.mark.parametrize("extract", SOURCES, ids=lambda module: module.__name__.split(".")[2])
def test_options_are_read_from_the_source(extract, tmp_path):
    files, expected = SOURCES[extract]
    write_files(tmp_path, files)
    assert set(expected) <= set(extract.options(Source(str(tmp_path))))

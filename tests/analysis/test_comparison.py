"""Comparisons of runs, and `losswatch diff`."""

import shutil

import pytest
from pytest import approx

from losswatch.analysis import comparison
from losswatch.analysis.comparison import differing_parts
from losswatch.analysis.slowness import why_slower
from tests.analysis.given import Given

BOTH = ["training_loss", "validation_loss"]


def pair(first, second, **shared):
    given = Given()
    for name, own in [("a", first), ("b", second)]:
        given.run(name, own.get("settings"), own.get("attempt"), **shared)
        given.steps(name, 3, **{"loss_unit": "token", "tgt_tok_s": 9.0, **own.get("steps", {})})
    return given.connection


def setting(name, *values):
    return [{"settings": {name: value}} for value in values]


@pytest.mark.parametrize(
    ("runs", "about", "words"),
    [
        (setting("tgt_vocab_size", 32000, 8000), [*BOTH, "speed"], "32,000 in a; 8,000 in b"),
        (setting("label_smoothing", 0.1, 0.0), ["training_loss"], "0.1 in a; 0 in b"),
        (setting("valid_data", "x", "y"), ["validation_loss", "scores"], "x in a; y in b"),
        (setting("devices", 1, 4), ["speed"], "1 GPU in a; 4 GPUs in b"),
        ([{}, {"steps": {"loss_unit": "sentence"}}], ["training_loss"], "token in a; sentence in b"),
        ([{}, {"steps": {"tgt_tok_s": None, "src_tok_s": 9.0}}], ["speed"], "target in a; source in b"),
        ([{"attempt": {"version": v}} for v in ("1.7.6", "1.12.0")], ["training_loss"], "1.7 in a; 1.12 in b"),
        (
            [{"steps": {"tokens_per_update": tokens, "sentences_per_update": 10.0}} for tokens in (200.0, 300.0)],
            [*BOTH, "speed"],
            "20.0 in a; 30.0 in b",
        ),
    ],
)
def test_each_reason_is_stated_alone(runs, about, words):
    (caveat,) = comparison.caveats(pair(*runs), ["a", "b"])
    assert caveat.about == about
    assert words in caveat.text


def test_what_one_log_does_not_tell_is_no_difference():
    connection = pair({"settings": {"tgt_vocab_size": 8000, "width": 512, "seed": 1}}, {"settings": {"width": 1024}})
    assert comparison.caveats(connection, ["a", "b"]) == []
    assert comparison.differing_settings(connection, ["b", "a"]) == [
        ("width", "model", ["1024", "512"]),
        ("seed", None, [None, "1"]),
    ]
    assert comparison.differing_settings(connection, ["a", "a"]) == []


def test_an_attempt_that_never_trained_does_not_give_the_settings():
    given = Given().run("a", {"width": 512}).run("b", {"width": 512})
    given.add("attempts", "b", attempt=2).add("settings", "b", attempt=2, width=4096)
    assert comparison.differing_settings(given.connection, ["a", "b"]) == []


def test_results_at_equal_steps_and_tokens():
    given = Given().run("small").run("large").run("resumed")
    for name, tokens in [("small", 10.0), ("large", 40.0)]:
        given.steps(name, 10, tokens_per_update=tokens)
    given.steps("resumed", 5, start=500, tokens_per_update=10.0)
    given.scores("small", "bleu", {500: 10, 1000: 20}).scores("large", "bleu", {200: 14, 400: 22, 800: 30})
    given.scores("resumed", "bleu", {600: 1, 1000: 2})
    assert comparison.equal_results(given.connection, ["small", "large"]) == [
        ("step", 800, "validation bleu", [approx(16), 30]),
        ("tokens", 10_000, "validation bleu", [20, approx(16)]),
    ]
    assert [result.axis for result in comparison.equal_results(given.connection, ["small", "resumed"])] == ["step"]


def test_why_slower_gives_the_ratios_and_the_settings_to_blame():
    connection = pair(
        {"settings": {"devices": 4, "seed": 1}, "steps": {"tgt_tok_s": 4000.0, "tokens_per_update": 400.0}},
        {"settings": {"devices": 1, "seed": 2}, "steps": {"tgt_tok_s": 1000.0, "tokens_per_update": 200.0}},
    )
    runs, settings = comparison.overview(connection, ["a", "b"]), comparison.differing_settings(connection, ["a", "b"])
    assert why_slower(runs, settings, []) == [
        "b trains on 75% fewer target tokens a second.",
        "An update takes 2 times as long in b, and holds 0.5 times as many target tokens.",
        "Settings that bear on speed, a first: devices 4 against 1.",
    ]


def test_diff_as_rows(cli):
    rows = cli("diff", "marian-07", "marian-11", "--format", "json").json()
    values = {(row["section"], row["key"]): (row["first"], row["second"]) for row in rows}
    assert values["setting", "batch_unit"] == ("sentences", "tokens")
    assert values["option", "learn-rate"] == ("0.005", "0.007")
    assert values["speed", "tgt_vocab_size"] == (122, 122)
    assert values["speed", "tokens_per_sentence"] == approx((9, 9), abs=0.2)
    assert {"equal_step", "equal_tokens", "why_slower"} <= {row["section"] for row in rows}


def test_diff_tells_apart_logs_of_one_name(cli, tmp_path):
    for folder, example in [("x", "marian-11"), ("y", "marian-94")]:
        shutil.copytree(f"examples/{example}", tmp_path / folder / "run")
    rows = cli("diff", tmp_path / "x/run", tmp_path / "y/run", "-w", tmp_path / "none", "--format", "json").json()
    assert (rows[0]["first"], rows[0]["second"]) == (str(tmp_path / "x/run"), str(tmp_path / "y/run"))


def test_a_run_is_not_compared_with_itself(cli):
    status, _, err = cli("diff", "marian-07", "arian-07")
    assert status == 2
    assert "the same run" in err


def test_long_values_show_only_where_they_differ():
    folder = "/scratch/project_462000/translation/experiments"
    files = [f'["{folder}/{job}/data/clean/train.en.gz", "{folder}/{job}/data/clean/train.fi.gz"]' for job in (71, 72)]
    assert differing_parts([*files, None]) == ["…/71/data/clean/train.en.gz, …", "…/72/data/clean/train.en.gz, …", None]
    second_differs = [files[0], files[0].replace("train.fi", "train.sv")]
    assert differing_parts(second_differs) == [f"…/train.en.gz, …/train.{side}.gz" for side in ("fi", "sv")]
    for unchanged in (["a/b/c", "a/b/d"], [f"{folder}/{folder}/a/b/c", f"{folder}/{folder}/b/a/c"], [files[0], None]):
        assert differing_parts(unchanged) == unchanged


def test_toolkits_that_list_the_same_files_in_their_own_ways_get_no_warning(cli):
    assert "files differ" not in cli("diff", "marian-11", "onmtpy-43").out
    assert "training files differ" in cli("diff", "marian-03", "onmtpy-43").out


def test_a_host_that_is_known_to_be_slow_is_named_as_that():
    given = Given().run("a", attempt={"host": "old"}).run("b", attempt={"host": "new"})
    (caveat,) = comparison.caveats(given.add("findings", "a", kind="slow_host").connection, ["a", "b"])
    assert "(the slow host old in a; new in b)" in caveat.text

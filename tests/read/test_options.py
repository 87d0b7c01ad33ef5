import json
import struct

import pytest
import yaml
from hypothesis import example, given
from hypothesis import strategies as st

from losswatch.errors import UnreadableFileError
from losswatch.read.options import MAX_CONFIG_BYTES, MAX_DEPTH, MAX_KEY_LENGTH, option_value, parse_options


def values(text):
    return {key: value for _, key, value in parse_options(text)}


def stored(spelling, key="option"):
    return values(f"{key}: {spelling}")[key]


def test_nested_keys_are_dotted_and_know_their_line():
    assert parse_options("# note\ntrain:\n  batch_size: 64\n\n  files: [a, b]\nseed:\n") == [
        (3, "train.batch_size", "64"),
        (5, "train.files", '["a", "b"]'),
        (6, "seed", None),
    ]


@pytest.mark.parametrize(
    ("key", "spellings", "expected"),
    [
        ("sync-sgd", ["true", "True", "TRUE", "yes", "on", '"true"'], "true"),
        ("sync-sgd", ["false", "False", "no", "Off"], "false"),
        ("log", ["", "~", "null", "None", '""', "[]", "{}"], None),
        ("learn-rate", ["0.0003", "3e-4", "3.0E-04", ".0003", "'0.00030'", "0.000300000014"], "0.0003"),
        ("train_steps", ["100000", "100_000", "1e5", "100000.0", "+100000"], "100000"),
        ("valid-freq", ["5000", "5000u", "5k", "5Ku"], "5000"),
        ("disp-freq", ["1Mt", "1000000t", "1000kt"], "1000000t"),
        ("lr-warmup", ["0", "0u", "0t"], "0"),
        ("accum_count", ["4", "[4]", '["4"]', "\n  - 4"], "4"),
        ("devices", ["[0, 1]", "['0','1']", "\n- 0\n- 1"], "[0, 1]"),
        ("version", ["1.10"], "1.10"),
        ("src_lang", ["no"], "no"),
        ("model", ["5k"], "5k"),
        ("model", ["007"], "007"),
    ],
)
def test_spellings_of_a_value(key, spellings, expected):
    assert {stored(spelling, key) for spelling in spellings} == {expected}


@given(st.integers(1, 999_999), st.integers(-12, 3))
def test_a_number_is_stored_alike_in_every_notation(digits, exponent):
    number = float(f"{digits}e{exponent}")
    spellings = [f"{digits}e{exponent}", repr(number), f"{number:.8E}", f"'{number!r}'", f"[{number!r}]"]
    (value,) = {stored(spelling) for spelling in spellings}
    assert float(value) == number


@given(st.integers(1, 999_999), st.integers(-14, -6))
def test_a_number_survives_marians_single_precision(digits, exponent):
    number = float(f"{digits}e{exponent}")
    (single,) = struct.unpack("f", struct.pack("f", number))
    assert stored(f"{single:.9g}") == stored(number)


@given(st.lists(st.integers(-(10**18), 10**18), min_size=2, max_size=2, unique=True))
def test_different_whole_numbers_stay_different(pair):
    assert stored(pair[0]) != stored(pair[1])


SCALARS = (
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False, width=16) | st.text()
)
NAMES = st.text("abcxyz_-", min_size=1, max_size=6)
CONFIGS = st.dictionaries(
    NAMES, st.recursive(SCALARS, lambda inner: st.lists(inner) | st.dictionaries(NAMES, inner), max_leaves=4)
)


@given(CONFIGS)
@example({"path": "\\\U0001f600"})
def test_json_and_every_yaml_style_read_alike(config):
    expected = values(yaml.safe_dump(config))
    assert values(yaml.safe_dump(config, default_flow_style=True)) == expected
    assert values(yaml.safe_dump(config, default_style='"', indent=4)) == expected
    assert values(json.dumps(config)) == expected
    assert values(json.dumps(config, indent="\t", separators=(",", ":"))) == expected


@given(SCALARS | st.lists(SCALARS))
def test_a_python_value_is_stored_as_its_yaml_is(value):
    assert option_value("option", value) == values(yaml.safe_dump({"option": value}))["option"]


@given(st.text("ab1:-[]{},&*!|>'\"#<? \n\t\\\0é", max_size=40))
def test_any_text_is_read_or_refused(text):
    try:
        options = parse_options(text)
    except UnreadableFileError as error:
        assert "line " in str(error)
    else:
        assert all(line >= 1 for line, _, _ in options)


def test_the_last_of_a_repeated_key_counts():
    assert parse_options("seed: 1\nseed: 2") == [(2, "seed", "2")]


def test_aliases_and_merges_are_written_out():
    text = "base: &base {size: 1, unit: tokens}\ntrain:\n  size: 2\n  <<: *base\neval: *base"
    assert values(text) == {
        f"{section}.{name}": value
        for section, size in (("base", "1"), ("train", "2"), ("eval", "1"))
        for name, value in (("size", size), ("unit", "tokens"))
    }


def test_a_python_tag_runs_nothing(tmp_path):
    folder = tmp_path / "made"
    assert stored(f"!!python/object/apply:os.mkdir ['{folder}']") == str(folder)
    assert not folder.exists()


def doubling_aliases(levels):
    return "k0: &k0 [x]\n" + "".join(f"k{n}: &k{n} [*k{n - 1}, *k{n - 1}]\n" for n in range(1, levels))


def nesting_aliases(levels):
    return "k0: &k0 [x]\n" + "".join(f"k{n}: &k{n} [*k{n - 1}]\n" for n in range(1, levels))


REFUSED = {
    "size": ("a: " + "x" * MAX_CONFIG_BYTES, "larger than the limit"),
    "nesting": ("a: " + "[" * 100_000, "nest(ed deeper|ing depth)"),
    "nesting by aliases": (nesting_aliases(MAX_DEPTH + 1), "nested deeper"),
    "values by aliases": (doubling_aliases(40), "aliases written out"),
    "text by aliases": ("a: &a " + "x" * 100_000 + "\nb: [" + "*a, " * 50 + "]", "aliases written out"),
    "a long key": (f"{'k' * MAX_KEY_LENGTH}:\n  k: 1", "key longer"),
    "an alias inside its anchor": ("a: &a [*a]", "before its anchor"),
    "a template": ("a: {{ size }}", "unfilled"),
    "a list": ("- a\n- b", "key: value"),
    "a merged scalar": ("a:\n  <<: 1", "not a mapping"),
    "a bad indent": ("a: 1\nb:\n    c: 1\n  d: 2", "line 4"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_refusals_name_their_cause(name):
    text, cause = REFUSED[name]
    with pytest.raises(UnreadableFileError, match=cause):
        parse_options(text)


def test_nesting_within_the_limit_is_read():
    depth = MAX_DEPTH - 1
    assert values("{a: " * depth + "1" + "}" * depth) == {".".join("a" * depth): "1"}

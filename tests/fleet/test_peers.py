import pytest

from losswatch.config import load_config
from losswatch.errors import UsageError
from losswatch.warehouse.connect import define_macros, literal, new_connection
from tests.commands import call


def distinct(team, folder, column):
    return {value for (value,) in team.under(folder, column, "runs")}


def test_a_task_is_the_runs_on_one_validation_set(team):
    assert distinct(team, "grid", "task") == {"bleu on grid/dev.src"}
    assert len(distinct(team, "cluster", "task")) == 24


def test_a_relative_path_is_another_file_in_another_language_pair(team):
    assert distinct(team, "en-de", "task") == {"bleu on data/dev.src (en-de)"}
    assert distinct(team, "en-fi", "task") == {"bleu on data/dev.src (en-fi)"}


def test_a_recipe_ignores_data_and_seed(team):
    assert len(distinct(team, "cluster", "recipe")) == 1
    assert len(distinct(team, "grid", "recipe")) == 4


def test_labels_come_from_paths_and_can_name_the_task(team):
    assert team.under("grid/lr3-256-seed2", "label, value", "labels") == [("rate", "3"), ("width", "256")]
    assert distinct(team, "named", "task") == {"bleu on news"}


@pytest.mark.parametrize(
    ("pattern", "path", "labels"),
    [
        ("exp/{pair}/{corpus}", "/exp/x/y/exp/en-de/big/logs/train.log", {"pair": "en-de", "corpus": "big"}),
        ("exp/{pair}/", "/myexp/en-de/train.log", {"pair": ""}),
        ("/runs/**/seed{seed}.log", "/runs/a/b/seed12.log", {"seed": "12"}),
        ("/runs/{user}", "/home/runs/ana/train.log", {"user": ""}),
        ("c++ (é) [1]/{name}/*.log", "/x/c++ (é) [1]/it's/train.log", {"name": "it's"}),
    ],
)
def test_a_path_pattern(tmp_path, pattern, path, labels):
    (tmp_path / "c.yaml").write_text(f'labels: "{pattern}"')
    select = f"select regexp_extract({literal(path)}, {{}}, 1)".format
    found = load_config(tmp_path / "c.yaml").labels
    assert {one.label: new_connection().execute(select(literal(one.regex))).fetchone()[0] for one in found} == labels


@pytest.mark.parametrize("pattern", ['"exp/*"', '"exp/{a b}"', '"{a}/{a}"', '"{a}/{b"'])
def test_a_wrong_pattern_is_named(tmp_path, pattern):
    (tmp_path / "c.yaml").write_text(f"labels:\n  - {pattern}")
    with pytest.raises(UsageError, match=r"c.yaml:2: labels\[0\]"):
        load_config(tmp_path / "c.yaml")


def test_language_pairs_and_plain_paths():
    connection = new_connection()
    define_macros(connection)
    paths = "['/x/en_de/a', 'model_en2cs/a', 'wmt-enfr.log', 'data/fine/beta', 'FI-to-SV', 'dev.zh_hant-en']"
    pairs = connection.execute(f"select list_transform({paths}, lambda path: language_pair(path))").fetchone()[0]
    assert pairs == ["en-de", "en-cs", "en-fr", None, "fi-sv", "zh-en"]
    assert connection.execute("select plain_path('/a/b/c/../.././d//e')").fetchone() == ("/a/d/e",)


def test_a_score_stands_beside_the_settings_that_reached_it(team):
    assert team.under("edited", "task, best_value, learning_rate", "scored_settings") == [
        ("bleu on edited/dev.src", 21, 0.001)
    ]
    rows = call("sql", "scores_by_setting", "-p", "run=edited", "-w", team.warehouse.location, "--format", "json")
    assert [(row["value"], row["best_score"]) for row in rows.json()] == [("0.001", 21)]


def test_the_leaderboard_shows_what_differs(team):
    rows = call("leaderboard", "-w", team.warehouse.location, "--run", "grid/lr1", "--format", "json").json()
    assert [row["rank"] for row in rows] == [1, 1, 3, 3, 5, 5, 7, 7]
    assert (rows[0]["settings"], rows[0]["labels"]) == ("learning_rate=0.0003 width=256", "rate=3 width=256")


def test_the_leaderboard_tells_of_other_options_and_of_useless_runs(team):
    rows = call("leaderboard", "-w", team.warehouse.location, "--format", "json").json()
    hidden = {row["settings"] for row in rows if "hidden" in row["task"]}
    assert hidden == {"width=1024 other_options=#1", "width=512 other_options=#2"}
    assert [(row["name"], row["caveat"]) for row in rows if row["caveat"]] == [("poor", "of no use")]


def test_a_setting_is_credited_only_where_it_alone_differs(team):
    select = (
        "select task, setting, verdict, best_value, gain, runs from setting_effects where task not like '%unstable%'"
    )
    effects = {(task.split()[-1], setting): rest for task, setting, *rest in team.rows(select)}
    assert effects.pop(("grid/dev.src", "learning_rate")) == ["mattered", "0.0003", 2, 8]
    assert effects.pop(("grid/dev.src", "width"))[0] == "unclear"
    confounded = [("tangled/dev.src", "width"), ("tangled/dev.src", "dropout"), ("hidden/dev.src", "width")]
    assert effects == {key: ["confounded", None, None, 0] for key in confounded}


def test_only_a_run_that_had_its_chance_is_below_its_peers(team):
    select = "select name, severity, before, after from findings join runs using (run_id) where kind = 'below_peers'"
    assert team.rows(select) == [("poor", "critical", 37, 12)]


def test_a_run_slower_than_its_recipe(team):
    select = "select name, before, after from findings join runs using (run_id) where kind = 'slow_run'"
    assert team.rows(select) == [("crawl", 6000, 2400)]

"""Whole trees with known truth, and the growth of the link stage's work with their size."""

import pytest

from losswatch.pipeline.stages import LINK
from tests.linking.habits import HABITS
from tests.linking.scale import link_copies, linked, small_index
from tests.linking.trees import measure


def test_every_layout_is_linked_rightly_night_by_night(tmp_path):
    runs, archive, faults = measure(tmp_path, runs=100, seed=1, nights=3)
    assert not faults
    assert archive.rows("select count(*), count(parent_run_id) > 3, max(attempts) > 9 from runs") == [
        (runs, True, True)
    ]


def test_no_habit_of_a_team_makes_a_wrong_merge_and_few_make_a_split(tmp_path):
    """This seed draws no appended fine-tune that dies before it names its model, which would pass for a resume."""
    _, _, faults = measure(tmp_path, runs=90, seed=1, nights=1, layouts=HABITS)
    kinds = {(kind, layout.split("-")[0]) for kind, _, layout in faults}
    assert kinds <= {("wrong split", "pod_logs"), ("wrong split", "folders_by_host")}


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    return small_index(tmp_path_factory.mktemp("small"))


def test_a_model_that_may_be_skipped_declares_its_own_columns(index):
    declared = {name: columns for name, file in LINK.models.items() if (columns := file.directive("columns"))}
    assert declared
    with linked(index, 1, "spread") as models:
        models.build(*(source for name in declared for source in LINK.models[name].inputs))
        for name, columns in declared.items():
            described = models.connection.execute(f"describe {LINK.models[name].text}").fetchall()
            assert ", ".join(f"{column} {kind.lower()}" for column, kind, *_ in described) == columns


@pytest.mark.parametrize("shape", ["one_folder", "one_of_each"])
def test_the_pairs_grow_only_as_the_logs_do(index, shape):
    rows = {name: rows for name, (rows, _) in link_copies(index, 60, shape).items()}
    assert rows["located_launches"] > 5000
    assert 0 < rows["part_pairs"] + rows["process_pairs"] < 8 * rows["located_launches"]

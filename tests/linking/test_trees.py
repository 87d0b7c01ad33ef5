"""Whole trees with known truth, and the growth of the link stage's work with their size."""

import pytest

from tests.linking.scale import link_copies, small_index
from tests.linking.trees import measure


def test_every_layout_is_linked_rightly_night_by_night(tmp_path):
    runs, archive, faults = measure(tmp_path, runs=100, seed=1, nights=3)
    assert not faults
    assert archive.rows("select count(*), count(parent_run_id) > 3, max(attempts) > 9 from runs") == [
        (runs, True, True)
    ]


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    return small_index(tmp_path_factory.mktemp("small"))


@pytest.mark.parametrize("shape", ["one_folder", "one_of_each"])
def test_the_pairs_grow_only_as_the_logs_do(index, shape):
    rows = {name: rows for name, (rows, _) in link_copies(index, 60, shape).items()}
    assert rows["located_launches"] > 5000
    assert 0 < rows["part_pairs"] + rows["process_pairs"] < 8 * rows["located_launches"]

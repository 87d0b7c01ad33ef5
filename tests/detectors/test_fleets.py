"""What one run can show by itself, on a real team's 30 production runs against model-labelled notes."""

import csv
from datetime import UTC, datetime, timedelta

import pytest

from losswatch.config import Config
from losswatch.pipeline.job import ingest
from losswatch.warehouse.connect import connect
from losswatch.warehouse.store import Warehouse
from tests.detectors.given import rows


@pytest.fixture(scope="module")
def connection(shared, tmp_path_factory):
    warehouse = Warehouse(str(tmp_path_factory.mktemp("warehouse")))
    later = datetime.now(UTC) + timedelta(days=7)
    return connect(ingest(warehouse, [str(shared / "fleets" / "hplt")], Config(), now=later).snapshot)


@pytest.fixture(scope="module")
def labelled(shared):
    with (shared / "fleets" / "hplt.tsv").open() as file:
        labels = list(csv.DictReader(file, delimiter="\t"))
    return lambda column, value: {label["run"] for label in labels if label[column] == value}


def runs_with(connection, condition):
    found = rows(connection, f"select name from findings join runs using (run_id) where {condition}")
    return {row["name"] for row in found}


def test_the_swinging_runs_are_warned_of_and_no_steady_one(connection, labelled):
    warned = runs_with(connection, "kind = 'periodic_loss' and severity = 'warning' and likely_cause = 'epoch'")
    assert warned == labelled("swings", "yes")


def test_only_the_useless_models_are_critical_and_have_no_checkpoint_to_use(connection, labelled):
    useless = labelled("fails_on_validation", "yes")
    assert runs_with(connection, "severity = 'critical'") == useless
    assert not useless & runs_with(connection, "kind = 'below_peers'")
    assert not useless & runs_with(connection, "advice like '%Use the checkpoint%'")


def test_job_numbers_and_handled_overfitting_raise_no_warning(connection):
    assert not runs_with(connection, "severity = 'warning' and kind in ('loss_shift', 'overfitting', 'stopped_early')")
    assert rows(connection, "from changes where key = 'train-sets'") == []

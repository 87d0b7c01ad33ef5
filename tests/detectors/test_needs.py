"""The `needs:` and `columns:` lines of the detect stage, which must save work and change nothing."""

import re

import pytest

from losswatch.pipeline.session import Statement
from losswatch.pipeline.stages import DETECT
from losswatch.sqlfiles import shipped
from losswatch.warehouse.schema import tables
from tests.detectors.test_cases import case_models

DETECTORS = shipped("detect/detectors")
MODELS = {name: file for name, file in DETECT.models.items() if file.directive("needs")}


@pytest.fixture(scope="module")
def models():
    models = case_models()
    models.build(*(name for file in (*MODELS.values(), *DETECTORS.values()) for name in file.inputs), *MODELS)
    return models


def probes(file):
    return Statement("", needs=file.directive("needs")).probes


def test_only_a_run_that_has_what_is_needed_gets_rows(models):
    """Otherwise a run would have other findings when it is ingested alone."""
    for file in (*MODELS.values(), *DETECTORS.values()):
        if probes(file) and not re.search(r"\bitem\b", file.directive("key")):
            needed = " union ".join(f"(select run_id from {probe.location})" for probe in probes(file))
            others = f"select run_id from (\n{file.text}\n) except ({needed})"
            assert models.connection.execute(models.inlined(others)).fetchall() == [], file.location


def test_an_empty_model_has_the_columns_that_others_read(models):
    def types(select):
        described = models.connection.execute(models.inlined(f"describe {select}")).fetchall()
        # An enum stands for text, and a struct may have only the fields that are read.
        return {name: re.sub(r"^ENUM.*", "VARCHAR", re.sub("^STRUCT.*", "", kind)) for name, kind, *_ in described}

    for name, file in MODELS.items():
        models.connection.execute(f"create or replace table empty ({file.directive('columns')})")
        select = f"(\n{file.text}\n)"
        real = types(tables()[name].typed(select) if name in tables() else select)
        assert types("empty").items() <= real.items(), name
        if types("empty").keys() != real.keys():
            for reader in (*DETECT.models.values(), *DETECTORS.values()):
                if name in reader.inputs and name not in emptied_by(reader):
                    assert types(f"with {name} as (from empty) from (\n{reader.text}\n)"), reader.location


def emptied_by(file):
    """The models that must each have rows for this file to be planned."""
    chains = [
        {probe.name, *emptied_by(MODELS[probe.name])} if probe.name in MODELS else set() for probe in probes(file)
    ]
    return set.intersection(*chains) if chains else set()

"""The stages' declarations, against what DuckDB's parser finds in their SQL. To redraw their graph, run this module."""

import re

import duckdb
import pytest

from losswatch.errors import UsageError
from losswatch.pipeline import checks
from losswatch.pipeline.own_detectors import parsed, tables_in
from losswatch.pipeline.stage import Stage
from losswatch.pipeline.stages import CHECK, DETECT, FLEET, FORGET, INDEX, RAW, STAGES
from losswatch.sqlfiles import read_folder, shipped
from losswatch.warehouse.connect import new_connection
from tests import ROOT

PAGE = ROOT / "docs" / "architecture.md"
# The inputs that are another stage's outputs under a new name.
RENAMED = {
    "launches": ["new_launches"],
    "modelled_runs": ["model.runs"],
    "run_findings": ["detect.findings"],
    "all_findings": ["detect.findings", "fleet.findings"],
}


def selected_from(connection, file):
    nodes = parsed(connection, file.text)
    own = {entry["key"].lower() for node in nodes if "cte_map" in node for entry in node["cte_map"]["map"]}
    return tables_in(nodes) - own


def files_of(stage):
    own = stage.needed(name for folder in stage.folders for name in shipped(folder))
    detectors = {DETECT: [*shipped("detect/detectors").values(), *checks.rules().values()]}.get(stage, [])
    if stage is FLEET:
        detectors = list(shipped("fleet/detectors").values())
    return [*own, *detectors, *stage.needed(name for file in detectors for name in file.inputs)]


@pytest.mark.parametrize("stage", [*STAGES, FORGET, CHECK], ids=lambda stage: stage.name)
def test_a_stage_selects_only_from_its_models_and_inputs(stage):
    known, connection = {*stage.models, *stage.inputs}, duckdb.connect()
    files = stage.needed(stage.outputs) if stage is CHECK else files_of(stage)
    for file in files:
        names = selected_from(connection, file)
        assert names <= known, file.location
        assert names == set(file.inputs) & known, f"{file.location}: put each table right after `from` or `join`"
    assert set(stage.outputs) <= stage.models.keys()


def test_a_stage_sees_nothing_of_another_and_takes_only_its_inputs():
    with new_connection() as database, INDEX.open(database) as first, INDEX.open(database) as second:
        first.give(new_sources="select 1 as source")
        assert first.connection.execute("from new_sources").fetchall() == [(1,)]
        with pytest.raises(duckdb.CatalogException):
            second.connection.execute("from new_sources")
        with pytest.raises(ValueError, match="no input sections"):
            second.give(sections="select 1")


def test_a_name_that_is_used_twice_is_an_error(tmp_path):
    for folder in ("a", "b"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "twin.sql").write_text("select 1")
    with pytest.raises(UsageError, match=r"a/twin\.sql and \S+b/twin\.sql have the same name"):
        read_folder(tmp_path)
    with pytest.raises(ValueError, match="has the name of an input"):
        Stage("index", INDEX.folders, INDEX.outputs, ()).needed(["sections"])


def graph():
    def names(tables):
        return ", ".join(f"`{name}`" for name in tables)

    makers, arrows = dict.fromkeys(RAW, "read"), {}
    for stage in STAGES:
        for name in stage.inputs:
            arrows |= {
                f"    {makers[made]} --> {stage.name}": 0 for made in RENAMED.get(name, [name]) if made in makers
            }
        makers |= dict.fromkeys(stage.outputs, stage.name) | {
            f"{stage.name}.{name}": stage.name for name in stage.outputs
        }
    rows = [
        f"| {stage.name} | {names(sorted({f'sql/{folder.split(chr(47))[0]}/' for folder in stage.folders}))} "
        f"| {names(stage.inputs)} | {names(stage.outputs)} |"
        for stage in STAGES
    ]
    return (
        "\n".join(
            [
                "```mermaid",
                "flowchart LR",
                *arrows,
                "```",
                "",
                "| Stage | SQL | Inputs | Outputs |",
                "|---|---|---|---|",
                *rows,
            ]
        )
        + "\n"
    )


def page():
    return re.sub(r"(?s)```mermaid\n.*?```\n\n(\|[^\n]*\n)+", lambda _: graph(), PAGE.read_text())


def test_the_graph_in_the_docs_is_current():
    assert PAGE.read_text() == page(), "Run: python -m tests.pipeline.test_stages"


if __name__ == "__main__":
    PAGE.write_text(page())

"""Which stages run again after an edit."""

import ast
from dataclasses import replace

import pytest

from losswatch.config import Config
from losswatch.pipeline.detect import Rules
from losswatch.pipeline.fingerprints import python_code, stage_fingerprints
from losswatch.pipeline.stages import DETECT, INDEX, MODEL
from losswatch.sqlfiles import SqlFile
from tests import ROOT
from tests.ingested import Ingested
from tests.synthetic import Jump, Restart, Spec, generate


def test_a_threshold_redoes_only_detection(tmp_path):
    shifted = Spec(lines=60, restarts=(Restart(3000, batch=0.25),), jump=Jump(3000))
    archive = Ingested(tmp_path, {"train.log": generate(shifted).text})
    before, tables = set(archive.result.snapshot.manifest.parts), archive.tables()
    assert "loss_shift" in archive.column("select kind from findings")
    result = archive.night(config=Config(thresholds=Config().thresholds | {"loss_shift.min_size": 5.0}))
    assert "loss_shift" not in archive.column("select kind from findings")
    written = {part.table for part in set(result.snapshot.manifest.parts) - before}
    assert not written & {"steps", "attempts", "config", "model_runs", "index_launches", "files", "raw_progress"}
    archive.night()
    assert archive.tables() == tables


@pytest.mark.parametrize(
    ("stage", "model", "redone"),
    [
        (INDEX, "sections", {"index", "link", "model", "detect"}),
        (MODEL, "steps", {"model", "detect"}),
        (DETECT, "changes", {"detect"}),
    ],
)
def test_an_edit_redoes_its_stage_and_later_ones_and_a_comment_none(monkeypatch, stage, model, redone):
    before, file = stage_fingerprints(Rules(), {}), stage.models[model]

    def changed_by(text):
        monkeypatch.setitem(stage.models, model, replace(file, text=text))
        return {name for name, fingerprint in stage_fingerprints(Rules(), {}).items() if fingerprint != before[name]}

    assert changed_by("-- It's new.\n" + file.text.replace("\n", "  -- A remark.\n\n")) == set()
    assert changed_by(file.text + " limit 5") == redone


def test_a_comment_mark_in_a_string_is_code():
    assert SqlFile("a", "select '-- a  b'", "").code != SqlFile("a", "select '-- a b'", "").code
    assert python_code('"""Doc."""\n\nA = "#1"  # Why.\n') == python_code('# It\'s so.\nA = "#1"\n') == 'A = "#1"'


def test_leaving_out_prose_keeps_all_of_the_code():
    def statements(text):
        leaves = (node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Assign | ast.Return | ast.Call))
        return [ast.get_source_segment(text, node) for node in leaves if node.lineno == node.end_lineno]

    for module in (ROOT / "jobs/losswatch/toolkits").rglob("*.py"):
        code = python_code(text := module.read_text())
        assert [statement for statement in statements(text) if statement not in code] == []

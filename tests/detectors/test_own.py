"""Thresholds, kinds turned off, and the user's own detectors."""

from dataclasses import replace

import pytest

from losswatch.config import load_config
from losswatch.errors import UsageError
from tests import ROOT
from tests.detectors.given import CONFIG, detect, tables_of
from tests.ingested import Ingested
from tests.synthetic import Spec, generate

SPIKE = {"steps": {"loss": "healthy * if(step = 12000, 1.6, 1)"}}
SMALL_UPDATES = """
-- Updates of under 6,000 tokens.
select run_id, min(step) as step, 'Updates are small.' as summary, 'Raise <batch_words>, not <unk>.' as advice
from steps
where tokens_per_update < getvariable('small_updates.tokens')
group by run_id;  -- a closing remark
"""


def kinds(**changed):
    return [finding["kind"] for finding in detect(tables_of({"run": SPIKE}), replace(CONFIG, **changed))]


def with_detector(folder, text, name="small_updates"):
    (folder / f"{name}.sql").write_text(text)
    config = replace(CONFIG, detectors=(folder,), thresholds=CONFIG.thresholds | {"small_updates.tokens": 6000})
    return detect(tables_of({"run": {}}), config)


def test_a_threshold_or_the_disable_list_silences_a_kind():
    assert kinds() == ["loss_spike"]
    assert kinds(thresholds=CONFIG.thresholds | {"loss_spike.min_size": 1.0}) == []
    assert kinds(disable=(*CONFIG.disable, "loss_spike")) == []


def test_a_detector_selects_only_the_columns_that_it_cares_about(tmp_path):
    (finding,) = with_detector(tmp_path, SMALL_UPDATES)
    expected = {"kind": "small_updates", "severity": "warning", "attempt": 1, "steps": [100], "line": 1}
    assert finding.items() >= expected.items()
    assert finding["advice"] == "Raise mini-batch-words, not <unk>."


def test_a_detector_may_read_shared_models_and_replace_a_shipped_one(tmp_path):
    findings = with_detector(tmp_path, "select run_id, 'Twice' as summary from curve_blocks where block < 2", "plateau")
    assert [finding["kind"] for finding in findings] == ["plateau", "plateau"]
    assert len({finding["finding_id"] for finding in findings}) == 2


def test_a_copy_of_every_shipped_detector_finds_what_the_original_does():
    branch = {"parent_run_id": "healthy", "branch_step": 10_000, "first_step": 10_100}
    branch |= {"attempts": [{"resumed_from": 10_000}], "steps": {"loss": "1.5 * healthy * (1 + 0.01 * noise)"}}
    runs = {"branch": branch, "healthy": {}, "killed": {"status": "killed"}, "spike": SPIKE}
    copied = detect(tables_of(runs), replace(CONFIG, detectors=(ROOT / "sql/detect/detectors",)))
    assert copied == detect(tables_of(runs))
    assert [finding["kind"] for finding in copied] == ["loss_shift", "crash", "loss_spike"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "one select statement"),
        ("delete from steps", "one select statement"),
        ("select 1; select 2", "one select statement"),
        ("selec run_id from runs", "syntax error"),
        ("select run_id, 'a' as summary from stpes", "stpes does not exist"),
        ("select run_id, 'a' as summry from runs", "summry"),
        ("select run_id, 'a' as summary, 'x' as kind from runs", "the file's name is the kind"),
        ("select run_id, 'a' as summary, 'soon' as step from runs", "soon"),
        ("select run_id from runs", "no summary"),
        ("select * exclude (run_id) from (select run_id, 'a' as summary from runs)", "no run_id"),
        ("select run_id, summary from findings", "Select from `run_findings`"),
        ("select run_id, 'a' as summary, 'high' as severity from runs", "not high"),
        ("select run_id, 'a' as summary, 'left' as direction from runs", "not left"),
    ],
)
def test_a_mistake_names_the_file_and_the_cause(tmp_path, text, cause):
    with pytest.raises(UsageError, match=f"small_updates.sql: .*{cause}"):
        with_detector(tmp_path, text)


def test_a_mistake_commits_nothing(tmp_path):
    archive = Ingested(tmp_path)
    (tmp_path / "own").mkdir()
    (tmp_path / "own" / "broken.sql").write_text("select nothing from runs")
    (tmp_path / "losswatch.yaml").write_text("detectors: [own]")
    with pytest.raises(UsageError, match=r"broken\.sql"):
        archive.night({"train.log": generate(Spec(lines=20)).text}, config=load_config(tmp_path / "losswatch.yaml"))
    assert archive.warehouse.snapshot().version == 0

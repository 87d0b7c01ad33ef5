"""The given/expect cases in cases/, one file per kind. given.py describes `given`.

`expect` lists the findings of the file's kind, each by some of its columns; `says` is a part of its summary or advice.
No other kind may warn, unless `also` names it: one event is one finding.
"""

from functools import cache
from pathlib import Path

import pytest
import yaml

from losswatch.sqlfiles import shipped
from losswatch.warehouse.schema import tables
from tests.detectors.given import detect, detected_models, empty_tables, rows, tables_of

CASES = {
    f"{file.stem}: {name}": case
    for file in sorted(Path(__file__).with_name("cases").glob("*.yaml"))
    for name, case in yaml.safe_load(file.read_text()).items()
}


@cache
def case_models():
    return detected_models(tables_of({name: case["given"] for name, case in CASES.items()}))


@pytest.fixture(scope="module")
def detected():
    return case_models().connection


@pytest.fixture(scope="module")
def findings(detected):
    return rows(detected, "select *, concat(summary, ' ', advice) as says from findings order by step, severity")


@pytest.mark.parametrize("name", CASES)
def test_case(name, detected, findings):
    kind, case = name.partition(":")[0], CASES[name]
    own = [finding for finding in findings if finding["run_id"] == name]
    if kind == "changes":
        changes = rows(detected, "from changes where what is distinct from 'restart' order by step, key")
        found = [change for change in changes if change["run_id"] == name]
    else:
        found = [finding for finding in own if finding["kind"] == kind]
        others = {finding["kind"] for finding in own if finding["severity"] != "info"} - {kind}
        assert others == set(case.get("also", []))
    assert len(found) == len(case["expect"]), found
    for row, expected in zip(found, case["expect"], strict=True):
        assert expected.get("says", "") in row.get("says", "")
        columns = {column: value for column, value in expected.items() if column != "says"}
        assert {column: row[column] for column in columns} == columns


def test_every_finding_has_an_id_a_place_and_plain_words(findings):
    assert len({finding["finding_id"] for finding in findings}) == len(findings)
    for finding in findings:
        assert finding["path"] and finding["line"] and finding["summary"], finding
        assert not set("<{") & set(finding["says"]), finding


@pytest.mark.parametrize("kind", sorted(shipped("detect/detectors").keys() - {"config"}))
def test_every_kind_has_a_case_that_fires_and_one_that_does_not(kind):
    assert {bool(case["expect"]) for name, case in CASES.items() if name.startswith(f"{kind}:")} == {True, False}


def test_empty_input_gives_empty_tables_of_the_declared_types():
    connection = empty_tables()
    assert detect(connection) == []
    for name in ("changes", "findings"):
        described = [(column, type_.lower()) for column, type_, *_ in connection.execute(f"describe {name}").fetchall()]
        # The first, run_id, may be an enum until it is written.
        assert described[1:] == [(column.name, column.type) for column in tables()[name].columns[1:]]
        assert rows(connection, f"from {name}") == []


def test_a_validation_log_alone_does_not_break_off():
    connection = tables_of({"run": {"status": "unknown"}})
    connection.execute("delete from steps")
    assert detect(connection) == []


def test_a_shift_lists_the_first_of_its_batch_changes(detected):
    view = shipped("views")["loss_shifts_at_batch_changes"].text
    found = {row["run_id"]: row["batch_change"] for row in rows(detected, view)}
    assert found["loss_shift: a smaller batch_size that makes a larger update"] == [
        "train.batch_size 3072 -> 111",
        "tokens_per_update 3000 -> 9000",
    ]


def test_a_batch_that_swings_with_the_loss_is_listed_with_the_batch_changes(detected):
    view = shipped("views")["loss_shifts_at_batch_changes"].text
    found = {row["run_id"]: row["batch_change"] for row in rows(detected, view)}
    ((key, in_troughs, _, at_crests),) = [change.split() for change in found["periodic_loss: the batch swings along"]]
    assert key == "tokens_per_update"
    assert (int(in_troughs), int(at_crests)) == pytest.approx((5500, 4500), rel=0.02)


def test_no_finding_of_a_useless_model_recommends_a_checkpoint(findings):
    useless = {finding["run_id"] for finding in findings if finding["kind"] == "useless_model"}
    others = [finding for finding in findings if finding["run_id"] in useless and finding["kind"] != "useless_model"]
    assert others
    assert [finding for finding in others if "checkpoint" in finding["says"] or "resume" in finding["says"]] == []

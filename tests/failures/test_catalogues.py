"""The catalogues of known errors are sound, and every phrase leads to its own entry."""

import re
from importlib.resources import files

import pytest
import yaml

from losswatch.sqlfiles import shipped
from losswatch.toolkits import registry
from losswatch.toolkits.known_errors import MOST_NAMES
from tests.detectors.given import detect, empty_tables

SHARED = yaml.safe_load((files("losswatch.toolkits") / "errors.yaml").read_text("utf-8"))
CATALOGUES = {None: SHARED} | {name: toolkit.data("errors") for name, toolkit in registry.toolkits().items()}
ENTRIES = [(toolkit, cause, entry) for toolkit, own in CATALOGUES.items() for cause, entry in own.items()]
SETTINGS = {setting for one in registry.toolkits().values() for setting in one.data("options").get("settings", ())}


def inherited(toolkit, cause):
    layers = [None, toolkit and registry.toolkits()[toolkit].family.name, toolkit]
    return {field: value for layer in layers for field, value in CATALOGUES[layer].get(cause, {}).items()}


@pytest.mark.parametrize("toolkit", CATALOGUES)
def test_every_entry_is_whole(toolkit):
    for cause, own in CATALOGUES[toolkit].items():
        entry = inherited(toolkit, cause)
        assert entry.keys() <= {"kind", "says", "blames", "cause", "remedy"}, cause
        assert entry.get("kind", "error") in {"error", "symptom", "memory", "disk", "file", "gpu", "machine"}, cause
        assert "says" in entry or any(cause in file.text for file in shipped("detect/judgements").values()), cause
        assert set(re.findall(r"<(\w+)>", entry["remedy"])) <= SETTINGS, cause
        wanted = set(re.findall(r"\{\w+\}", entry.get("cause", "")))
        for phrase in own.get("says", ()):
            names = re.findall(r"\{\w+\}", phrase)
            assert wanted <= set(names), cause
            assert len(names) <= MOST_NAMES, cause


def test_no_phrase_is_hidden_by_an_earlier_one():
    cases = [
        (f"{toolkit} {phrase}", toolkit, cause, re.sub(r"\{\w*\}", "7", phrase.removeprefix("^")))
        for toolkit, cause, entry in ENTRIES
        for phrase in entry.get("says", ())
    ]
    connection = empty_tables()
    connection.execute("create table cases (run_id text, toolkit text, cause text, end_text text)")
    connection.execute(
        "insert into cases select unnest(?), unnest(?), unnest(?), unnest(?)", [*map(list, zip(*cases, strict=True))]
    )
    connection.execute("""
        insert into runs by name select run_id, coalesce(toolkit, 'other') as toolkit, 1 as attempts from cases;
        insert into attempts by name select run_id, 1 as attempt, 'error' as ended_by, end_text from cases
    """)
    found = {finding["run_id"]: finding["likely_cause"] for finding in detect(connection)}
    assert {run: found[run] for run, _, cause, _ in cases if found[run] != cause} == {}

from datetime import datetime

import pytest

from losswatch.dashboards.findings import load_findings
from losswatch.dashboards.views import findings as view
from tests.synthetic import Jump, Restart, Spec, generate, write_log


def listed(page):
    return [link.partition("finding=")[2] for link in page.links if "finding=" in link]


def test_opens_on_what_needs_attention_worst_first(site):
    page = site.open("findings")
    severities = dict(site.rows("select finding_id, severity from findings where severity != 'info'"))
    assert sorted(listed(page)) == sorted(severities)
    assert [severities[key] for key in listed(page)] == sorted(severities.values())
    for (summary,) in site.rows("select summary from findings where severity != 'info'"):
        assert summary in page.text
    assert page.app.get("image")
    assert "Last ingested" in page.text
    assert "1 file could not be read" in page.text


@pytest.mark.parametrize(
    ("parameters", "condition"),
    [
        ({"severity": "critical"}, "severity = 'critical'"),
        ({"kind": "loss_shift"}, "kind = 'loss_shift' and severity != 'info'"),
        ({"toolkit": "opennmt-tf"}, "toolkit = 'opennmt-tf' and severity != 'info'"),
        ({"folder": "IT'S :red[$run]"}, "name like '%odd%' and severity != 'info'"),
        ({"time": "Found in the last day"}, "severity != 'info'"),
        ({"time": "Logged in the last year", "toolkit": "marian"}, "false"),
    ],
)
def test_filters_come_from_the_url(site, parameters, condition):
    wanted = site.rows(f"select finding_id from findings join runs using (run_id) where {condition}")
    assert bool(wanted) == (condition != "false")
    assert set(listed(site.open("findings", **parameters))) == {key for (key,) in wanted}


def test_pages_hold_every_finding_once(site, monkeypatch):
    whole = listed(site.open("findings"))
    monkeypatch.setattr(view, "_PER_PAGE", 2)
    assert listed(site.open("findings", page="2")) == whole[2:4] != []
    assert listed(site.open("findings", page="99"))[-1] == whole[-1]


def test_a_new_filter_goes_back_to_the_first_page(site):
    page = site.open("findings", page="2", toolkit="marian")
    page.app.text_input(key="url-folder").set_value("calm")
    assert sorted(page.run().app.query_params) == ["folder", "toolkit"]


def test_no_part_of_a_link_is_dropped_in_silence(site):
    page = site.open("findings", kind="plateau", state="Closed", incident="gone")
    assert listed(page) == []
    for said in ("kind “plateau”, of which there is none", "state “Closed”", "incident in that link"):
        assert said in page.text
    assert "page “two”" in site.open("findings", page="two").text


def test_an_acknowledgement_outlives_an_ingest_and_can_be_withdrawn(empty_site):
    site = empty_site
    write_log(site.logs / "first" / "train.log", Spec(restarts=(Restart(10_000),), jump=Jump(10_000)))
    site.ingest()
    page, key = site.open("findings"), site.shift("first")["finding"]
    page.app.button(key=f"note:finding:{key}").click()
    page.run().app.text_input(key="note-text").set_value("<b>known</b>")
    assert key not in listed(page.click("Save"))

    write_log(site.logs / "second" / "train.log", Spec(seed=1, restarts=(Restart(10_000),), jump=Jump(10_000)))
    site.ingest()
    assert site.shift("second")["finding"] in listed(page.run())
    assert key not in listed(page)
    page = site.open("findings", state="Acknowledged")
    assert listed(page) == [key]
    assert "Note: <b>known</b>" in page.text

    assert listed(page.click("Reopen")) == []
    shifts = load_findings(site.data(), kinds=["loss_shift"], acknowledged=False)
    assert [(finding["name"], finding["new"]) for finding in shifts] == [("second", True), ("first", False)]


def test_a_failed_night_shows_on_the_first_page_and_in_full_under_ingestion(own_site):
    night = {"started_at": datetime(2024, 5, 1, 2), "status": "failed", "problems": ["The disk is full."]}
    own_site.warehouse.append("nights", [night])
    for first in ("overview", "findings"):
        assert "job failed (2024-05-01 02:00 UTC). See whyThe disk is full." in own_site.open(first).text
    page = own_site.open("ingestion")
    assert "The disk is full." in page.text
    assert list(page.table["Status"]) == ["failed"]


def test_a_file_read_in_part_and_a_folder_that_has_emptied_get_a_banner(empty_site):
    (empty_site.logs / "train.log").write_bytes(generate(Spec()).text.replace("Up. 5000 ", "\0" * 4096, 1).encode())
    empty_site.ingest()
    night = {"started_at": datetime(2024, 5, 1), "status": "partial", "problems": ["logs: it is empty now."]}
    empty_site.warehouse.append("nights", [night])
    text = empty_site.open("overview").text
    assert "1 file could be read only in part. The last look at the logs partly failed" in text
    assert "logs: it is empty now." in text

from tests.dashboards.conftest import Site
from tests.ingested import write_files
from tests.linking.test_evidence import job, opennmt


def test_the_run_page_shows_the_parent_and_opens_by_a_former_id(tmp_path):
    site, tuned = Site(tmp_path), opennmt("ck/ft")
    first = {"base.log": job(opennmt(planned=1000), 0, 0, 1000), "ft.log": job(tuned, 2, 1000, 1500, loads="ck/model")}
    write_files(site.logs, first | {"other/ft.log": job(tuned, 5, 1500, 3000).replace("ck/ft", "/data/ck/ft")})
    site.ingest()
    before = {run_id for (run_id,) in site.rows("select run_id from runs")}
    (site.logs / "other/ft.log").rename(site.logs / "ft2.log")
    write_files(site.logs, {"ft.log": first["ft.log"].replace("ck/ft", "/data/ck/ft")})
    site.ingest()
    ((run_id, (former,)),) = site.rows("select run_id, former_ids from runs where former_ids != []")
    assert {run_id, former} < before
    page = site.open("run", run=former)
    assert page.app.selectbox[0].value == run_id
    assert f"run?run={site.run_id('base')}" in page.links
    assert "Branches: ft at step 1,000." in site.open("run", run=site.run_id("base")).text
    assert "Branched from base at step 1,000." in page.text

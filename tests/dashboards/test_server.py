import http.client
import os
import socket
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.commands import call
from tests.dashboards.served import served
from tests.synthetic import Spec, write_log

# Makes the server note, and refuse, every connection and name look-up that it attempts.
_WATCH_NETWORK = """
import sys
def watch(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"):
        with open("contacts", "a") as file:
            print(event, arguments, file=file)
        raise OSError("no network in this test")
sys.addaudithook(watch)
"""
_UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "A" * 22 + "==",
}


def status(url, path="/", **headers):
    connection = http.client.HTTPConnection(urlsplit(url).netloc)
    connection.request("GET", path, headers=headers)
    try:
        return connection.getresponse().status
    finally:
        connection.close()


@pytest.fixture(scope="module")
def server(site, tmp_path_factory):
    """`losswatch dashboard PATH...` in an empty folder, which must contact nobody and leave nothing behind."""
    folder, more_logs = tmp_path_factory.mktemp("server"), tmp_path_factory.mktemp("more")
    arguments = [site.logs, more_logs, "--refresh", 1, "--allow-host", "Dash.example"]
    with served(*arguments, setup=_WATCH_NETWORK, cwd=folder, env=os.environ | {"TMPDIR": str(folder)}) as (url, _):
        yield url, more_logs
    assert {path.name: path.is_file() and path.read_text() for path in folder.iterdir()} == {}


def test_listens_on_loopback_and_answers_only_to_its_own_names(server):
    url, _ = server
    assert urlsplit(url).hostname == "127.0.0.1"
    for host, allowed in {
        "localhost:9000": True,
        "[::1]": True,
        "dash.example": True,
        "other.example": False,
        "localhost.other.example": False,
        "[": False,
    }.items():
        assert status(url, Host=host) == (200 if allowed else 403)
        assert status(url, "/_stcore/stream", Host=host, **_UPGRADE) == (101 if allowed else 403)


def test_another_sites_page_cannot_connect(server):
    url, _ = server
    for origin, answer in {
        url.rstrip("/"): 101,
        "https://dash.example": 101,
        "http://other.example": 403,
        "http://127.0.0.1:1": 403,
        "null": 403,
    }.items():
        assert status(url, "/_stcore/stream", Origin=origin, **_UPGRADE) == answer


def test_from_a_finding_to_its_log_lines(site, server, tab):
    url, more_logs = server
    expect.set_options(timeout=60_000)
    requested, errors = [], []
    tab.on("request", lambda request: requested.append(request.url))
    tab.on("websocket", lambda socket: requested.append(socket.url))
    tab.on("pageerror", lambda error: errors.append(error))
    tab.goto(f"{url}findings")
    expect(tab.get_by_text(site.odd_name, exact=True).first).to_be_visible()

    tab.get_by_label("Folder or run").fill("onmttf")
    tab.keyboard.press("Enter")
    expect(tab.get_by_text(site.odd_name, exact=True)).to_have_count(0)
    tab.get_by_role("link", name="Show evidence").first.click()
    shift = site.shift("onmttf-25")
    expect(tab).to_have_url(f"{url}run?run={shift['run']}&finding={shift['finding']}")
    ((line,),) = site.rows("select line from findings where finding_id = ?", shift["finding"])
    text = (site.logs / "onmttf-25" / "train.log").read_text().splitlines()[line - 1]
    expect(tab.locator(".log .marked")).to_have_text(f"{line}{text}")

    chart = tab.locator(".stVegaLiteChart canvas").nth(1)
    chart.drag_to(chart, source_position={"x": 300, "y": 80}, target_position={"x": 500, "y": 80}, steps=5)
    expect(tab.get_by_role("button", name="Finding", exact=True)).to_be_visible()
    assert "zoom=" in tab.url
    tab.reload()
    expect(tab.get_by_role("button", name="Finding", exact=True)).to_be_visible()

    tab.get_by_role("link", name="Findings", exact=True).click()
    expect(tab.get_by_text("5 runs")).to_be_visible()
    write_log(more_logs / "late.log", Spec(seed=9, ending="out_of_memory"))
    expect(tab.get_by_text("6 runs")).to_be_visible()

    assert {urlsplit(each).netloc for each in requested if not each.startswith(("data:", "blob:"))} == {
        urlsplit(url).netloc
    }
    assert not [each for each in requested if each.endswith(("/i.png", "/j.png"))]
    assert not errors


def test_a_port_in_use_is_a_message():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, said = call("dashboard", "--port", taken.getsockname()[1])
    assert status == 2 and "Address already in use. Try another --port" in said


def test_a_path_that_does_not_exist_is_a_message(tmp_path):
    status, _, said = call("dashboard", tmp_path / "typo", "--port", 0)
    assert status == 2 and "typo" in said

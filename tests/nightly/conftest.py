import pytest

from tests.nightly.servers import webhook


@pytest.fixture
def hook(monkeypatch):
    """A webhook whose URL is in $HOOK."""
    with webhook() as server:
        monkeypatch.setenv("HOOK", server.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server

import pytest

from tests.nightly.servers import webhook


@pytest.fixture
def hook(monkeypatch):
    """A webhook whose URL is in $HOOK."""
    with webhook() as server:
        monkeypatch.setenv("HOOK", server.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server


@pytest.fixture
def quick_java(java, monkeypatch):
    """Short-lived JVMs start sooner without the optimising compiler."""
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
    monkeypatch.setenv("SPARK_LOCAL_IP", "127.0.0.1")

import gc
import os
import signal
import sys

import pytest
from hypothesis import HealthCheck, settings

from losswatch.pipeline import database
from tests import SHARED

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")

pytest_plugins = ["tests.browser", "tests.s3", "tests.spark"]


@pytest.fixture(scope="session", autouse=True)
def no_settings_of_the_user():
    with pytest.MonkeyPatch.context() as environment:
        environment.delenv("LOSSWATCH_WAREHOUSE", raising=False)
        environment.delenv("LOSSWATCH_CONFIG", raising=False)
        yield


@pytest.fixture(scope="session", autouse=True)
def interruptible_children():
    """A shell starts a background job with SIGINT ignored, which the commands under test would inherit."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def shared():
    """The folder of public logs and planted runs beside the checkout."""
    if not (SHARED / "planted").is_dir():
        pytest.skip("../shared is absent")
    return SHARED


@pytest.fixture(scope="session", autouse=True)
def one_thread_beside_other_workers():
    """Parallel workers fill the cores already, and DuckDB's threads would cost a fifth more. Commands keep theirs."""
    with pytest.MonkeyPatch.context() as patch:
        if "PYTEST_XDIST_WORKER" in os.environ:
            patch.setattr(database, "_MOST_THREADS", 1)
        yield


def pytest_collection_finish():
    """What has been imported by now is never garbage, and each full collection would go through all of it."""
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol():
    """Streamlit leaves its script as `__main__`, which multiprocessing would run in every later test's children."""
    main = sys.modules["__main__"]
    try:
        return (yield)
    finally:
        sys.modules["__main__"] = main

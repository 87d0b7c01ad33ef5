from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")

pytest_plugins = ["tests.s3", "tests.spark"]

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def shared():
    """The folder of public logs and planted runs beside the checkout."""
    folder = ROOT.parent / "shared"
    if not (folder / "planted").is_dir():
        pytest.skip("../shared is absent")
    return folder

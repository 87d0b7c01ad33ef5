import pytest

from losswatch.warehouse import sweep
from losswatch.warehouse.store import Warehouse


@pytest.fixture
def folder(tmp_path):
    return Warehouse(str(tmp_path / "warehouse"))


@pytest.fixture
def bucket(s3_bucket):
    return Warehouse(f"s3://{s3_bucket}/team/warehouse")


@pytest.fixture(params=["folder", "bucket"])
def warehouse(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def no_grace(monkeypatch):
    """As if every replaced file had been replaced over an hour ago."""
    monkeypatch.setattr(sweep, "GRACE_SECONDS", -1)

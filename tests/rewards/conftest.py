import pytest

from aegis import Judge
from tests.small_dataset import serving, write_dataset


@pytest.fixture(scope="session")
def dataset(tmp_path_factory):
    return write_dataset(tmp_path_factory.mktemp("rewards"))


@pytest.fixture
def judge(dataset, lean, monkeypatch):
    """It borrows the session's warm worker."""
    with Judge(dataset) as judge, monkeypatch.context() as patch:
        patch.setattr(judge, "lean", lean)
        yield judge


@pytest.fixture(scope="session")
def url(dataset):
    with serving(dataset, "--max-pending", 4, "--cpu-seconds", 1) as url:
        yield url

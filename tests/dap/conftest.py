import pytest

from tests.dap.client import Client


@pytest.fixture
def dap(tmp_path):
    client = Client(tmp_path)
    yield client
    client.close()

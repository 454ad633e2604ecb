import pytest

from tests.servers import Server
from tests.ui.client import Client


@pytest.fixture(scope="session")
def api_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("store"), ROC_MAX_UPLOAD_MB="8") as running:
        yield running


@pytest.fixture
def client(api_server):
    return Client(api_server.url)

import logging
import os
import secrets

import boto3
import pytest
from moto.server import ThreadedMotoServer

from roc_core.store.records import configured_store
from tests.servers import free_port

KEYS = {
    "AWS_ACCESS_KEY_ID": "test",
    "AWS_SECRET_ACCESS_KEY": "test",
    "AWS_REGION": "us-east-1",
    "AWS_EC2_METADATA_DISABLED": "true",
}


@pytest.fixture(scope="session")
def endpoint():
    """moto, unless TEST_S3_PORT names a real server on loopback that takes the keys above."""
    if port := os.environ.get("TEST_S3_PORT"):
        yield f"http://127.0.0.1:{int(port)}"
        return
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server = ThreadedMotoServer("127.0.0.1", port := free_port(), verbose=False)
    server.start()
    yield f"http://127.0.0.1:{port}"
    server.stop()


@pytest.fixture
def bucket(endpoint, monkeypatch):
    name = f"roc-{secrets.token_hex(6)}"
    for setting, value in (KEYS | {"ROC_S3_ENDPOINT": endpoint, "ROC_STORE": f"s3://{name}/roc"}).items():
        monkeypatch.setenv(setting, value)
    boto3.client(
        "s3", "us-east-1", endpoint_url=endpoint, aws_access_key_id="test", aws_secret_access_key="test"
    ).create_bucket(Bucket=name)
    return f"s3://{name}/roc"


@pytest.fixture(params=["folder", "bucket"])
def store(request, monkeypatch):
    if request.param == "bucket":
        request.getfixturevalue("bucket")
    monkeypatch.setenv("ROC_MAX_STORE_MB", "1")
    return configured_store()

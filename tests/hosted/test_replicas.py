"""Two servers on one bucket of a real S3 server."""

import os

import boto3
import requests

from tests.servers import TITANIC, Server
from tests.store.test_replicas import test_two_servers_share_one_bucket  # noqa: F401
from tests.ui.client import Client, at_cutoff

PASSWORD = "correct horse"


def objects(bucket):
    client = boto3.client("s3", os.environ["AWS_REGION"], endpoint_url=os.environ["ROC_S3_ENDPOINT"])
    return [one["Key"] for one in client.list_objects_v2(Bucket=bucket.split("/")[2]).get("Contents", [])]


def test_one_password_holds_on_both(bucket):
    with Server(bucket, ROC_PASSWORD=PASSWORD) as one, Server(bucket, ROC_PASSWORD=PASSWORD) as other:
        cookies = requests.Session()
        here, there = Client(one.url, cookies), Client(other.url, cookies)
        assert [client.post("upload", b"y,s\n0,1\n1,2\n").status_code for client in (here, there)] == [403, 403]
        assert here.post("unlock", PASSWORD).ok

        # Large enough to be stored in several parts.
        header, _, rows = TITANIC.read_bytes().partition(b"\n")
        upload = there.upload(header + b"\n" + rows * 400)
        view = here.view(("data", upload), ("score", ["Fare"]), ("independent", True))["view"]
        link = "link:" + here.share(("cutoff", "26"), view=view)["key"]
        stranger = Client(other.url)
        answer = stranger.view(("data", link))
        assert at_cutoff(answer, "tp", "fp") == ["72,000", "58,400"]
        assert stranger.share(view=answer["view"])["locked"]

        assert here.post("delete", upload).ok
        assert there.post("delete", link).ok
        assert [name for name in objects(bucket) if name.endswith(".data")] == []

        guesses = [Client(server.url).post("unlock", "wrong").status_code for server in [one, other] * 6]
        assert guesses == [403] * 10 + [429] * 2
        assert there.upload(TITANIC.read_bytes())

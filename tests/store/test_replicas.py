from itertools import cycle

import requests

from tests.servers import TITANIC, Server
from tests.ui.client import Client, at_cutoff


def test_two_servers_share_one_bucket(bucket):
    with Server(bucket) as one, Server(bucket) as other:
        cookies = requests.Session()
        maker = cycle([Client(one.url, cookies), Client(other.url, cookies)])
        visitor = cycle([Client(other.url), Client(one.url)])
        upload = next(maker).upload(TITANIC.read_bytes())
        view = next(maker).view(("data", upload), ("score", ["Fare"]))["view"]
        assert at_cutoff(next(maker).view(("cutoff", "26"), view=view), "tp") == ["180"]
        link = "link:" + next(maker).share(("cutoff", "26"), view=view)["key"]
        assert next(maker).post("delete", upload).ok
        for _ in range(2):
            assert at_cutoff(next(visitor).view(("data", link)), "tp", "fp") == ["180", "146"]
            assert "not here" in next(maker).view(view=view)["problem"]
        assert next(maker).post("delete", link).ok
        for _ in range(2):
            assert "deleted" in next(visitor).view(("data", link))["problem"]

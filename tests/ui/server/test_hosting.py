import logging
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import numpy as np
import pytest
import requests

from roc_core.common.concurrency import heavy_turn
from roc_core.problem import Problem
from roc_core.ui.answers import channels
from roc_core.ui.app import create_app
from roc_core.ui.server import transfers
from tests.servers import TITANIC, Server, wait_until
from tests.ui.client import Client, at_cutoff

SMALL = "outcome,score\n0,1\n0,3\n1,2\n1,4\n"


def stored(server, pattern="*.*"):
    return sorted(server.store.rglob(pattern))


def begin_upload(server):
    connection = socket.create_connection(("127.0.0.1", server.port))
    head = "POST /upload HTTP/1.1\r\nHost: x\r\nX-Requested-With: roc-explorer\r\nContent-Length: 5000000\r\n\r\n"
    connection.sendall(head.encode() + b"0,1\n1,2\n" * 200_000)
    return connection


def test_headers_and_the_cookie(api_server):
    response = requests.get(api_server.url, headers={"X-Forwarded-Proto": "https"})
    policy = dict(part.strip().split(" ", 1) for part in response.headers["Content-Security-Policy"].split(";"))
    assert (policy["default-src"], policy["frame-ancestors"]) == ("'self'", "'none'")
    assert "unsafe" not in policy["script-src"]
    assert (response.headers["Referrer-Policy"], response.headers["Cache-Control"]) == ("no-referrer", "no-store")
    assert "noindex" in response.headers["X-Robots-Tag"]
    assert {"HttpOnly", "SameSite=Lax", "Secure"} <= set(response.headers["Set-Cookie"].split("; "))


@pytest.mark.parametrize("route", ["upload", "fetch", "share", "delete", "_dash-update-component"])
def test_cross_site_requests_are_refused(client, route):
    assert client.post(route, SMALL, **{"Sec-Fetch-Site": "cross-site"}).status_code == 403
    assert client.post(route, SMALL, **{"X-Requested-With": None}).status_code == 403


def test_a_stranger_with_the_key_gets_nothing_on_any_route(client, api_server):
    upload = client.upload(SMALL)
    view = client.view(("data", upload))["view"]
    stranger = Client(api_server.url)
    for channel in channels():
        answer = stranger.ask(channel, view=view)
        assert ("use Share" in answer["problem"], "props" in answer) == (True, False)
    assert "use Share" in stranger.share(view=view)["problem"]
    assert not stranger.post("delete", upload).ok
    assert "use Share" in stranger.session.post(api_server.url + "export/table.csv", json={"view": view}).text
    assert client.view(view=view)["drawn"]


@pytest.mark.parametrize(
    "view",
    [
        {"data": "upload:../../links/x"},
        {"data": "link:../uploads"},
        {"data": "example:../titanic"},
        {"data": "file:app.py"},
        {"data": 7},
        *(
            {"data": "example:titanic", "spec": {"outcome": "Survived", "score": ["Fare"]} | wrong}
            for wrong in [
                {"score": ["Fare"] * 9},
                {"score": "Fare"},
                {"where": [["Sex", "male"]] * 999},
                {"axis": "sideways"},
                {"outcome": "x" * 20_000},
                {"unknown": 1},
                {"reading": {"header_row": -1}},
            ]
        ),
    ],
)
def test_a_view_from_the_browser_is_checked(client, view):
    answer = client.view(view=view)
    assert (bool(answer["problem"]), bool(answer.get("drawn"))) == (True, False)


def test_oversized_cut_off_and_unreadable_uploads_leave_nothing(tmp_path):
    with Server(tmp_path, ROC_MAX_UPLOAD_MB="6") as server:
        client = Client(server.url)
        assert "limit of 6 MB" in client.post("room?bytes=7000000").json()["problem"]
        assert "web page" in client.post("upload", "<html>").json()["problem"]
        with begin_upload(server):
            wait_until(lambda: stored(server, "*.partial"))
        wait_until(lambda: not stored(server))


def test_transfers_are_bounded_and_others_are_still_served(tmp_path):
    with Server(tmp_path) as server, ExitStack() as connections:
        for _ in range(6):
            connections.enter_context(begin_upload(server))
        wait_until(lambda: len(stored(server, "*.partial")) == 6)
        assert "Try again" in Client(server.url).post("room").json()["problem"]
        assert Client(server.url).view()["drawn"]


def test_the_queue_for_heavy_work_is_bounded():
    def work():
        with suppress(Problem), heavy_turn():
            return "done"
        return refused.release()

    refused = threading.Semaphore(0)
    with ThreadPoolExecutor(10) as pool:
        with heavy_turn():
            tries = [pool.submit(work) for _ in range(10)]
            assert refused.acquire(timeout=10) and refused.acquire(timeout=10)
        assert [done.result() for done in tries].count("done") == 8


def test_a_worker_killed_during_an_upload_and_during_a_share(tmp_path):
    scores = np.random.default_rng(0).random(400_000).tolist()
    with Server(tmp_path) as server, ThreadPoolExecutor(1) as pool:
        client = Client(server.url)
        client.session.headers["Connection"] = "close"
        upload = client.upload("outcome,score\n" + "".join(f"{i % 2},{s}\n" for i, s in enumerate(scores)))
        expected = at_cutoff(client.view(("data", upload)), "tp", "fp")
        acknowledged = []

        def share_until_cut_off():
            with suppress(requests.ConnectionError):
                for _ in range(50):
                    acknowledged.append(client.share(("data", upload))["key"])

        with begin_upload(server):
            wait_until(lambda: stored(server, "uploads/*/*.partial"))
            sharing = pool.submit(share_until_cut_off)
            wait_until(lambda: len(acknowledged) >= 2)
            server.kill_workers()
            sharing.result()
        assert len(acknowledged) < 50
        assert len(stored(server, "uploads/*/*.json")) == 1
        listed = [
            row[0]["link"] for row in client.ask("share", edits=[("data", upload)])["props"]["share-list"]["rows"]
        ]
        assert set(acknowledged) <= set(listed)
        for data in (upload, *(f"link:{key}" for key in listed)):
            assert at_cutoff(client.view(("data", data)), "tp", "fp") == expected


def test_a_full_store_keeps_what_it_acknowledged(monkeypatch, tmp_path):
    monkeypatch.setenv("ROC_STORE", str(tmp_path))
    monkeypatch.setenv("ROC_MAX_STORE_MB", "0.2")
    monkeypatch.setenv("ROC_MAX_BROWSER_MB", "1")
    http = create_app().server.test_client()
    http.environ_base["HTTP_X_REQUESTED_WITH"] = "roc-explorer"
    link = http.post("/share", json={}).json["key"]
    replies = [http.post("/upload", data=TITANIC.read_bytes()).json for _ in range(4)]
    assert ["data" in reply for reply in replies] == [True, True, True, False]
    assert "store is full" in replies[3]["problem"]
    for data in (f"link:{link}", *(reply["data"] for reply in replies[:3])):
        assert http.post("/answer/view", json={"edits": [("data", data)]}).json["drawn"]


def test_logs_hold_no_data_or_keys(monkeypatch, caplog):
    def fail(url, **_):
        raise RuntimeError(url)

    monkeypatch.setattr(transfers, "fetch", fail)
    with caplog.at_level(logging.DEBUG):
        http = create_app().server.test_client()
        response = http.post("/fetch?secret", data="secret", headers={"X-Requested-With": "roc-explorer"})
    assert (response.status_code, "RuntimeError" in caplog.text) == (500, True)
    assert "secret" not in caplog.text + response.text


def test_a_visit_outside_the_prefix_keeps_the_cookie(monkeypatch):
    monkeypatch.setenv("ROC_PATH_PREFIX", "/roc/")
    server = create_app().server
    browser = server.test_client()
    browser.get("/roc/")
    cookie = browser.get_cookie("roc_owner", path="/roc/").value
    for path in ("/roc", "/roc?a=1", "/", "/favicon.ico", "/manual/hosting.md", "/roc/", "/roc/_dash-layout"):
        assert browser.get(path).status_code == 200
        assert browser.get_cookie("roc_owner", path="/roc/").value == cookie
    # Behind a proxy that takes the prefix off, the page's first request brings the cookie.
    assert "Path=/roc/" in server.test_client().get("/_dash-layout").headers["Set-Cookie"]

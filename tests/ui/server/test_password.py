"""Who may store things, and how much."""

import socket
import unicodedata

import pytest

from roc_core import settings
from roc_core.analysis.spec import Spec
from roc_core.problem import Problem
from roc_core.store.guesses import MOST_WRONG
from roc_core.ui.app import create_app
from roc_core.ui.server.private import PrivateServer
from tests.servers import TITANIC, Server
from tests.ui.client import Client

PASSWORD = "Sésame, 開け 🔑"
SMALL = "outcome,score\n0,1\n0,3\n1,2\n1,4\n"


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("ROC_PASSWORD", PASSWORD)
    return create_app().server


def browser_at(server):
    browser = server.test_client()
    browser.environ_base["HTTP_X_REQUESTED_WITH"] = "roc-explorer"
    return browser


def unlocked_at(server):
    browser = browser_at(server)
    assert browser.post("/unlock", data=PASSWORD).status_code == 200
    return browser


def test_storing_needs_the_password_and_the_rest_does_not(server):
    maker, stranger = unlocked_at(server), browser_at(server)
    upload, key = maker.post("/upload", data=SMALL).json["data"], maker.post("/share", json={}).json["key"]
    for route in ("room", "upload", "fetch", "counts", "share"):
        refusal = stranger.post(f"/{route}", json={})
        assert (refusal.status_code, refusal.json["locked"]) == (403, True)
    for path in ("/", f"/s/{key}", "/manual/hosting.md", "/plan", "/healthz"):
        assert stranger.get(path).status_code == 200
    for data in (f"link:{key}", "example:titanic"):
        request = {"edits": [["data", data]]}
        assert stranger.post("/answer/view", json=request).json["drawn"]
        with stranger.post("/export/table.csv", json=request) as export:
            assert export.status_code == 200
    maker.delete_cookie("roc_unlock")
    for data in (upload, f"link:{key}"):
        assert maker.post("/delete", data=data).status_code == 200


def test_only_the_password_unlocks_however_its_accents_are_spelled(server):
    browser = browser_at(server)
    for wrong in ("", PASSWORD[:-1], f"{PASSWORD} ", PASSWORD.lower(), b"\xff\x00"):
        refusal = browser.post("/unlock", data=wrong)
        assert (refusal.status_code, refusal.json) == (403, {"problem": "That is not the password. Try again."})
    assert browser.post("/unlock", data=PASSWORD, headers={"Sec-Fetch-Site": "cross-site"}).status_code == 403
    assert browser.post("/room").status_code == 403
    reply = browser.post("/unlock", data=unicodedata.normalize("NFD", PASSWORD), headers={"X-Forwarded-Proto": "https"})
    assert {"HttpOnly", "SameSite=Lax", "Secure"} <= set(reply.headers["Set-Cookie"].split("; "))
    assert browser.post("/room").status_code == 200


def test_guessing_from_new_browsers_is_slowed_and_spares_the_unlocked(server):
    unlocked = unlocked_at(server)
    statuses = [browser_at(server).post("/unlock", data="guess").status_code for _ in range(MOST_WRONG + 2)]
    assert statuses == [403] * MOST_WRONG + [429] * 2
    refusal = browser_at(server).post("/unlock", data=PASSWORD)
    assert f"Wait {refusal.headers['Retry-After']} seconds" in refusal.json["problem"]
    assert "data" in unlocked.post("/upload", data=SMALL).json


def test_an_unlock_outlives_a_restart_but_not_the_password(server, monkeypatch):
    token = unlocked_at(server).get_cookie("roc_unlock").value
    for password, status in ((PASSWORD, 200), ("another", 403)):
        monkeypatch.setenv("ROC_PASSWORD", password)
        browser = browser_at(create_app().server)
        browser.set_cookie("roc_unlock", token)
        assert browser.post("/room").status_code == status


def test_under_a_prefix_an_upload_is_refused_before_its_body_is_sent(tmp_path):
    with Server(tmp_path, ROC_PASSWORD=PASSWORD, ROC_PATH_PREFIX="/roc/") as server:
        with socket.create_connection(("127.0.0.1", server.port), 30) as connection:
            head = "POST /roc/upload HTTP/1.1\r\nHost: x\r\nX-Requested-With: roc-explorer\r\nContent-Length: 5000000"
            connection.sendall(f"{head}\r\n\r\n".encode())
            assert connection.recv(12) == b"HTTP/1.1 403"
        client = Client(f"{server.url}roc/")
        assert "Path=/roc/" in client.post("unlock", PASSWORD.encode()).headers["Set-Cookie"]
        assert client.upload(SMALL)


def test_a_private_server_has_no_password_and_no_limit_for_a_browser(monkeypatch):
    monkeypatch.setenv("ROC_PASSWORD", PASSWORD)
    monkeypatch.setenv("ROC_MAX_BROWSER_MB", "0.001")
    private = PrivateServer("data", lambda _: pytest.fail("It is not opened."), Spec())
    try:
        assert Client(private.url).upload(TITANIC.read_bytes())
    finally:
        private.close()


def test_a_password_that_cannot_be_typed_is_said_at_the_start(monkeypatch):
    monkeypatch.setenv("ROC_PASSWORD", "open\n")
    with pytest.raises(Problem, match="line break"):
        settings.check()


def test_with_no_password_one_browser_leaves_room_for_others(monkeypatch):
    monkeypatch.setenv("ROC_MAX_STORE_MB", "2")
    server = create_app().server
    greedy, other = browser_at(server), browser_at(server)
    assert "data" in greedy.post("/upload", data=SMALL + "0,1\n" * 150_000).json
    assert "the 1 MB that one browser may keep" in greedy.post("/room?bytes=600000").json["problem"]
    assert other.post("/room?bytes=600000").status_code == 200
    assert "password-dialog" not in other.get("/_dash-layout").text

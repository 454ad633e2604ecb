"""Clients that stall or leave hold nobody else up, and leave nothing behind."""

import json
import select
import socket
import threading
from contextlib import ExitStack, suppress

import numpy as np
import pytest
import requests

from roc_core.common.concurrency import heavy_turn
from roc_core.tables import table
from roc_core.ui.app import create_app
from tests.servers import Server, serving_files, wait_until
from tests.ui.client import Client

SMALL = b"outcome,score\n0,1\n0,3\n1,2\n1,4\n"


def large(rows):
    scores = np.random.default_rng(0).random(rows).tolist()
    return "outcome,score\n" + "".join(f"{row % 2},{score}\n" for row, score in enumerate(scores))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("store"), ROC_FETCH_PRIVATE="1") as running:
        yield running


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("store"), ROC_CLIENT_TIMEOUT="1") as running:
        yield running


def sending(server, content):
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.settimeout(10)
    connection.connect(("127.0.0.1", server.port))
    connection.sendall(content)
    return connection


def post(route, body, length=None, cookie=""):
    return (
        f"POST /{route} HTTP/1.1\r\nHost: localhost\r\nX-Requested-With: roc-explorer\r\nCookie: roc_owner={cookie}\r\n"
        f"Content-Type: application/json\r\nContent-Length: {length or len(body)}\r\n\r\n"
    ).encode() + body


def export_of_large(server, rows, ending):
    client = Client(server.url)
    view = client.view(("data", client.upload(large(rows))))["view"]
    body = json.dumps({"view": view}).encode()
    return post(f"export/table.{ending}", body, cookie=client.session.cookies["roc_owner"])


def has_room(server):
    return Client(server.url).post("room").ok


@pytest.mark.parametrize(
    "half",
    [b"", b"GET / HTTP/1.1\r\nHo", post("_dash-update-component", b"{", 100), post("upload", b"0,1", 5_000_000)],
    ids=["nothing", "head", "body", "upload"],
)
def test_half_sent_requests_hold_nobody_up(server, half):
    with ExitStack() as connections:
        for _ in range(70):
            connections.enter_context(sending(server, half))
        assert requests.get(server.url + "healthz", timeout=4).text == "OK"
    wait_until(lambda: has_room(server), 10)


def test_closing_on_silent_clients_holds_nobody_up(server):
    with ExitStack() as connections:
        for _ in range(10):
            assert connections.enter_context(sending(server, b"GET /healthz HTTP/1.0\r\n\r\n")).recv(4) == b"HTTP"
        assert requests.get(server.url + "healthz", timeout=1.5).text == "OK"


def test_silent_uploads_lose_their_places(impatient):
    with ExitStack() as connections:
        silent = [connections.enter_context(sending(impatient, post("upload", SMALL, 5000))) for _ in range(6)]
        assert [connection.recv(1) for connection in silent] == [b""] * 6
        assert not list(impatient.store.rglob("*.partial"))
        assert Client(impatient.url).upload(SMALL)


@pytest.mark.parametrize(("step", "reply"), [(1, b""), (2000, b"HTTP/1.1 200")])
def test_a_trickle_is_dropped_and_a_slow_upload_is_not(impatient, step, reply):
    body = SMALL + b"0,1\n" * 7000
    with sending(impatient, post("upload", b"", len(body))) as connection, suppress(ConnectionError):
        for start in range(0, 15 * step, step):
            connection.sendall(body[start : start + step])
            select.select([connection], [], [], 0.1)
        assert connection.recv(12) == reply


def test_exports_that_are_not_read_hold_places_only_for_a_time(impatient):
    def export():
        return requests.post(impatient.url + "export/summary.csv", json={})

    asking = export_of_large(impatient, 40_000, "csv")
    with ExitStack() as connections:
        unread = [connections.enter_context(sending(impatient, asking)) for _ in range(4)]
        assert [connection.recv(12) for connection in unread] == [b"HTTP/1.1 200"] * 4
        wait_until(lambda: export().ok, 10)


def test_abandoned_exports_free_their_places(server):
    asking = export_of_large(server, 200_000, "xlsx")
    with ExitStack() as connections:
        unread = [connections.enter_context(sending(server, asking)) for _ in range(4)]
        assert [connection.recv(12) for connection in unread] == [b"HTTP/1.1 200"] * 4
        assert not requests.post(server.url + "export/summary.csv", json={}).ok
    wait_until(lambda: requests.post(server.url + "export/summary.csv", json={}).ok, 5)


def test_a_cancelled_fetch_stops_and_is_not_stored(server):
    finish = threading.Event()

    def held_back(handler):
        finish.wait(20)
        handler.reply(200, SMALL)

    before = set(server.store.rglob("*.data"))
    with serving_files({"/t.csv": held_back}) as (address, asked):
        with ExitStack() as connections:
            for _ in range(6):
                connections.enter_context(sending(server, post("fetch", f"{address}/t.csv".encode())))
            wait_until(lambda: len(asked) == 6)
            assert not has_room(server)
        try:
            wait_until(lambda: has_room(server), 5)
        finally:
            finish.set()
        assert Client(server.url).post("fetch", f"{address}/t.csv").ok
    assert len(set(server.store.rglob("*.data")) - before) == 1


def test_an_upload_cancelled_while_it_is_read_is_not_kept(server):
    before = set(server.store.rglob("*.data"))
    with sending(server, post("upload", json.dumps([{"outcome": 1, "score": 0.5}] * 200_000).encode())):
        wait_until(lambda: set(server.store.rglob("*.data")) - before)
    wait_until(lambda: set(server.store.rglob("*.data")) == before, 5)


def test_a_streamed_export_stays_within_the_limits(monkeypatch):
    monkeypatch.setattr(table, "HEAVY_BYTES", 0)
    monkeypatch.setattr("roc_core.report.cutoff_table.BATCH", 10)
    http = create_app().server.test_client()
    streams = [http.post("/export/table.csv", json={}) for _ in range(4)]
    assert "as many files" in http.post("/export/table.csv", json={}).text
    reading = threading.Thread(target=streams[0].get_data)
    with heavy_turn():
        reading.start()
        reading.join(0.5)
        assert reading.is_alive()
    reading.join()
    for stream in streams:
        stream.close()
    assert http.post("/export/table.csv", json={}).data == streams[0].data

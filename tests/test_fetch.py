import gzip
import socket
import time

import pytest
import requests_hardened.ip_filter_adapter as adapter

from roc_core import fetch as fetching
from roc_core.fetch import fetch
from roc_core.problem import Problem
from tests.servers import serving_files

TABLE = b"y,s\n0,1\n1,2\n"


def test_a_file_comes_with_its_name_through_redirects_and_compression():
    routes = {
        "/my%20table.csv": lambda h: h.reply(302, b"", Location="/packed"),
        "/packed": lambda h: h.reply(200, gzip.compress(TABLE), Content_Encoding="gzip"),
    }
    with serving_files(routes) as (address, _):
        file, name = fetch(f"{address}/my%20table.csv", allow_private=True)
    assert (file.read_at(100, 0), name) == (TABLE, "my table.csv")


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_loopback_is_refused_before_any_request(host):
    with serving_files({"/t": TABLE}) as (address, asked), pytest.raises(Problem, match="private or local"):
        fetch(address.replace("127.0.0.1", host) + "/t", allow_private=False)
    assert asked == []


def test_a_redirect_to_loopback_is_refused(monkeypatch):
    check = adapter.filter_host
    monkeypatch.setattr(adapter, "filter_host", lambda h, *a, **k: "127.0.0.1" if h == "a.test" else check(h, *a, **k))
    routes = {"/secret": TABLE, "/start": lambda h: h.reply(302, b"", Location=f"{address}/secret")}
    with serving_files(routes) as (address, asked), pytest.raises(Problem, match="private or local"):
        fetch(address.replace("127.0.0.1", "a.test") + "/start", allow_private=False)
    assert asked == ["/start"]


@pytest.mark.parametrize("ip", ["10.0.0.1", "172.16.0.1", "192.168.0.1", "169.254.1.1", "100.64.0.1", "fd00::1", "::1"])
def test_private_ranges_are_refused_with_no_socket(monkeypatch, ip):
    family = socket.AF_INET6 if ":" in ip else socket.AF_INET
    opened = []
    monkeypatch.setattr(socket, "getaddrinfo", lambda *a, **k: [(family, socket.SOCK_STREAM, 6, "", (ip, 80))])
    monkeypatch.setattr(socket, "socket", lambda *a, **k: opened.append(a))
    with pytest.raises(Problem, match="private or local"):
        fetch("http://a.test/t.csv", allow_private=False)
    assert opened == []


@pytest.mark.parametrize("url", ["", "t.csv", "file:///t.csv", "ftp://a.test/t.csv"])
def test_only_web_addresses_are_fetched(url):
    with pytest.raises(Problem, match="https://"):
        fetch(url, allow_private=True)


def drip(handler):
    handler.wfile.write(b"HTTP/1.1 200 OK\r\nSlow: ")
    for _ in range(30):
        handler.wfile.write(b"x")
        time.sleep(0.1)


@pytest.mark.parametrize(
    ("route", "said"),
    [
        (None, "status 404"),
        (lambda h: h.reply(200, b"", Content_Length=5 << 20), "limit of 1 MB"),
        (lambda h: h.reply(200, b"0" * (3 << 20), Content_Length=None), "limit of 1 MB"),
        (lambda h: h.reply(200, gzip.compress(b"0" * (30 << 20)), Content_Encoding="gzip"), "limit of 1 MB"),
        (lambda h: h.reply(200, TABLE, Content_Length=1000), "broke off"),
        (lambda h: h.reply(302, b"", Location="/t"), "too many times"),
        (drip, "too long"),
    ],
)
def test_failures_name_the_cause(monkeypatch, route, said):
    monkeypatch.setenv("ROC_MAX_UPLOAD_MB", "1")
    monkeypatch.setattr(fetching, "DEADLINE_SECONDS", 1 if route is drip else 30)
    with serving_files({"/t": route}) as (address, _), pytest.raises(Problem, match=said):
        fetch(f"{address}/t", allow_private=True)


SHEETS = "https://docs.google.com/spreadsheets"


@pytest.mark.parametrize(
    ("page", "download"),
    [
        ("https://github.com/o/r/blob/main/a/t.csv?plain=1#L2", "https://raw.githubusercontent.com/o/r/main/a/t.csv"),
        (f"{SHEETS}/d/1a-B/edit?usp=sharing#gid=7", f"{SHEETS}/d/1a-B/export?format=csv&gid=7"),
        (f"{SHEETS}/u/0/d/1a-B", f"{SHEETS}/d/1a-B/export?format=csv"),
        (f"{SHEETS}/d/e/2PA/pubhtml", f"{SHEETS}/d/e/2PA/pub?output=csv"),
        (f"{SHEETS}/d/1a-B/export?format=xlsx", f"{SHEETS}/d/1a-B/export?format=xlsx"),
        ("https://a.test/github.com/o/r/blob/t.csv", "https://a.test/github.com/o/r/blob/t.csv"),
    ],
)
def test_pages_become_download_addresses(page, download):
    assert fetching.download_address(page) == download

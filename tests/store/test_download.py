import gzip
import socket
import ssl
import time
import zlib
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest
import requests_hardened.ip_filter_adapter as adapter
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from roc_core.problem import Problem
from roc_core.store import download as fetching
from roc_core.store.download import fetch
from tests.servers import free_port, serving_files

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


ROWS = b"y,s\n" + b"".join(b"%d,%d\n" % (row % 2, row**3) for row in range(60))
PACKED = gzip.compress(ROWS)


@pytest.mark.parametrize(
    ("body", "encoding", "said"),
    [
        (PACKED[:-50], "gzip", "broke off"),
        (PACKED[:-4], "gzip", "broke off"),
        (PACKED + PACKED[:-50], "x-gzip", "broke off"),
        (PACKED + PACKED[:-8] + bytes(8), "gzip", "damaged"),
        (zlib.compress(ROWS)[:-50], "deflate", "packed as deflate"),
    ],
    ids=["rows", "checksum", "second part", "damaged second part", "deflate"],
)
def test_a_packed_reply_that_is_not_whole_is_refused(body, encoding, said):
    routes = {"/t": lambda h: h.reply(200, body, Content_Encoding=encoding, Content_Length=None)}
    with serving_files(routes) as (address, _), pytest.raises(Problem, match=said):
        fetch(f"{address}/t", allow_private=True)


def test_a_reply_packed_in_two_parts_is_read_whole():
    with serving_files({"/t": lambda h: h.reply(200, PACKED * 2, Content_Encoding="gzip")}) as (address, _):
        assert fetch(f"{address}/t", allow_private=True)[0].read_at(9999, 0) == ROWS * 2


@pytest.fixture
def certificate(tmp_path):
    """A file with a certificate for localhost and its key, and a server's context that uses it."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name, day = x509.Name.from_rfc4514_string("CN=localhost"), timedelta(1)
    unsigned = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    unsigned = unsigned.add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), critical=False)
    path = tmp_path / "localhost.pem"
    secret = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    path.write_bytes(unsigned.sign(key, hashes.SHA256()).public_bytes(Encoding.PEM) + secret)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path)
    return path, context


def test_the_command_uses_the_proxy_and_the_certificates(command, monkeypatch, certificate):
    path, context = certificate

    def tunnel(handler):
        handler.reply(200, b"", Content_Length=None)
        with suppress(ssl.SSLError), context.wrap_socket(handler.connection.dup(), server_side=True) as site:
            site.recv(9999)
            site.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%s" % (len(TABLE), TABLE))

    site = f"localhost:{free_port()}"
    with serving_files({site: tunnel}) as (proxy, asked):
        monkeypatch.setenv("https_proxy", proxy)
        monkeypatch.setenv("no_proxy", "other.test")
        assert "could not be verified" in command.refusal(f"https://{site}/t.csv")
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", f"{path}.missing")
        assert "does not exist" in command.refusal(f"https://{site}/t.csv")
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(path))
        assert "1.000" in command.text(f"https://{site}/t.csv")
    assert asked == [site, site]


def test_no_password_is_lent_and_no_proxy_holds_after_a_redirect(monkeypatch, tmp_path):
    def echo_passwords(handler):
        handler.reply(200, f"{handler.headers['Authorization']} {handler.headers['Proxy-Authorization']}".encode())

    (tmp_path / "netrc").write_text("default login me password secret")
    start = f"http://localhost:{free_port()}/start"
    with (
        serving_files({"/t": echo_passwords}) as (address, _),
        serving_files({start: lambda h: h.reply(302, b"", Location=f"{address}/t")}) as (proxy, asked),
    ):
        monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
        monkeypatch.setenv("http_proxy", proxy.replace("//", "//me:secret@"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        assert fetch(start, allow_private=True)[0].read_at(99, 0) == b"None None"
    assert asked == [start]


def test_the_guard_uses_no_proxy(monkeypatch):
    monkeypatch.setattr(adapter, "filter_host", lambda *a, **k: "127.0.0.1")
    with serving_files({"/t": TABLE}) as (address, _), serving_files({}) as (proxy, asked):
        monkeypatch.setenv("http_proxy", proxy)
        monkeypatch.setenv("no_proxy", "other.test")
        assert fetch(f"{address}/t", allow_private=False)[0].read_at(99, 0) == TABLE
    assert asked == []


SHEETS = "https://docs.google.com/spreadsheets"


@pytest.mark.parametrize(
    ("page", "download"),
    [
        ("https://github.com/o/r/blob/main/a/t.csv?plain=1#L2", "https://github.com/o/r/raw/main/a/t.csv"),
        (f"{SHEETS}/d/1a-B/edit?usp=sharing#gid=7", f"{SHEETS}/d/1a-B/export?format=csv&gid=7"),
        (f"{SHEETS}/u/0/d/1a-B", f"{SHEETS}/d/1a-B/export?format=csv"),
        (f"{SHEETS}/d/e/2PA/pubhtml", f"{SHEETS}/d/e/2PA/pub?output=csv"),
        (f"{SHEETS}/d/1a-B/export?format=xlsx", f"{SHEETS}/d/1a-B/export?format=xlsx"),
        ("https://a.test/github.com/o/r/blob/t.csv", "https://a.test/github.com/o/r/blob/t.csv"),
    ],
)
def test_pages_become_download_addresses(page, download):
    assert fetching.download_address(page) == download

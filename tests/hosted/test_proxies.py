import shutil
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import urlsplit

import pytest
import requests

from tests.browser.test_export import download
from tests.browser.test_sharing import make_link
from tests.hosted.proxies import Caddy, Nginx
from tests.servers import TITANIC, Server, free_port, serving_files
from tests.ui.client import Client

MEGABYTE = b"x" * 2**20


@pytest.mark.parametrize(("kind", "prefix"), [(Caddy, ""), (Caddy, "team/roc/"), (Nginx, "roc/")])
def test_a_link_through_a_proxy(kind, prefix, visit, tmp_path):
    server = Server(tmp_path / "store", ROC_PATH_PREFIX=f"/{prefix}", ROC_PASSWORD="correct horse")
    proxy = kind(tmp_path, server.port)
    with server, proxy.running():
        maker = visit(proxy.url + prefix)
        maker["upload"].set_input_files(shutil.copy(TITANIC, tmp_path / "passengers.csv"))
        maker.type("password", "correct horse")
        maker.reads("dataset", "passengers.csv")
        maker.type("cutoff", "26")
        link = make_link(maker)
        assert link.startswith(f"{proxy.url}{prefix}s/")
        cookies = maker.page.context.cookies()
        assert {one["name"] for one in cookies} == {"roc_owner", "roc_unlock"}
        assert {(one["secure"], one["httpOnly"], one["path"]) for one in cookies} == {(True, True, f"/{prefix}")}

        visitor = visit(link)
        visitor.sees(tp="180", fp="146")
        visitor["export"].click()
        assert len(download(visitor, "table-csv").path().read_text().splitlines()) == 250
        assert Client(proxy.url + prefix, proxy.session()).post("upload", "y,s").json()["locked"]
        assert proxy.session().get(link).headers["Strict-Transport-Security"] == "max-age=31536000"
    assert link.rpartition("/")[2] not in proxy.logs()


@pytest.mark.parametrize("kind", [Caddy, Nginx])
def test_a_failed_request_leaves_no_key_in_the_logs(kind, tmp_path):
    def hang_up(handler):
        handler.close_connection = True

    with serving_files({"/roc/s/the-key": hang_up}) as (url, asked):
        proxy = kind(tmp_path, urlsplit(url).port)
        with proxy.running():
            assert proxy.session().get(proxy.url + "roc/s/the-key").status_code == 502
    assert "/roc/s/the-key" in asked
    assert "the-key" not in proxy.logs()


class Gigabyte:
    """A body of known length, as a browser sends. It goes on only once the server has its beginning."""

    def __init__(self):
        self.has_begun = threading.Event()

    def __len__(self):
        return 1024 * len(MEGABYTE)

    def __iter__(self):
        yield MEGABYTE
        assert self.has_begun.wait(30), "The proxy holds the upload back."
        yield from [MEGABYTE] * 1023


@pytest.mark.parametrize("kind", [Caddy, Nginx])
def test_the_largest_upload_streams_through(kind, tmp_path):
    body = Gigabyte()

    class Counter(BaseHTTPRequestHandler):
        def do_POST(self):
            received = 0
            while received < len(body) and (block := self.rfile.read1(len(MEGABYTE))):
                received += len(block)
                body.has_begun.set()
            self.send_response(200)
            self.send_header("Received", str(received))
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Counter) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        proxy = kind(tmp_path, server.server_port)
        with proxy.running():
            response = proxy.session().post(proxy.url + "roc/upload", data=body, timeout=120)
    assert (response.status_code, response.headers["Received"]) == (200, str(2**30))


def test_caddy_redirects_to_https_and_keeps_its_certificate(tmp_path):
    proxy = Caddy(tmp_path, free_port())
    with proxy.running():
        certificate = proxy.certificate()
        plain = requests.get(f"http://127.0.0.1:{proxy.http_port}/s/key", allow_redirects=False, timeout=30)
        assert (plain.status_code, plain.headers["Location"]) == (308, "https://127.0.0.1/s/key")
    with proxy.running():
        assert proxy.certificate() == certificate

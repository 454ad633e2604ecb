"""Starting the server, on each platform and address."""

import os
import signal
import socket
import subprocess
import sys

import pytest
import requests

from roc_core.cli.main import main
from roc_core.problem import Problem
from tests.servers import ROOT, TITANIC, Server, answers, free_port, serving_files, wait_until

SERVE = "from roc_core.cli.main import main; main(['serve'])"
WRONG_TYPES = """
import mimetypes
for ending in ('.js', '.css', '.svg', '.csv'):
    mimetypes.add_type('text/plain', ending)
"""
AS_ON_WINDOWS = """
import types
from roc_core.ui.server import serving
serving.sys = types.SimpleNamespace(platform='win32')
"""


def test_types_do_not_come_from_the_system(tmp_path):
    expected = {
        "assets/view.js": "text/javascript",
        "_dash-component-suites/plotly/package_data/plotly.min.js": "text/javascript",
        "assets/style.css": "text/css",
        "assets/icon.svg": "image/svg+xml",
    }
    with Server(tmp_path, command=[sys.executable, "-c", WRONG_TYPES + SERVE]) as server:
        sent = {path: requests.head(server.url + path).headers["Content-Type"].split(";")[0] for path in expected}
        assert sent == expected
        assert requests.post(server.url + "export/table.csv", json={}).headers["Content-Type"] == "text/csv"


def test_waitress_keeps_the_scheme_and_sees_a_client_leave(tmp_path):
    pytest.importorskip("waitress")

    def endless(handler):
        handler.reply(200, b"", Content_Length=None)
        handler.rfile.read()

    command = [sys.executable, "-c", AS_ON_WINDOWS + SERVE]
    with Server(tmp_path, command=command, ROC_FETCH_PRIVATE="1") as server:
        response = requests.get(server.url, headers={"X-Forwarded-Proto": "https"})
        assert (response.headers["Server"], "Secure" in response.headers["Set-Cookie"]) == ("waitress", True)
        ours = {"X-Requested-With": "roc-explorer"}
        with serving_files({"/t": endless}) as (address, asked):
            for _ in range(6):
                with pytest.raises(requests.Timeout):
                    requests.post(server.url + "fetch", f"{address}/t", headers=ours, timeout=(5, 0.2))
            wait_until(lambda: requests.post(server.url + "room", headers=ours).ok, 5)
            assert asked


@pytest.mark.parametrize(("host", "in_url"), [("::1", "[::1]"), ("127.0.0.2", "127.0.0.2")])
def test_a_file_on_loopback_is_served_under_its_own_name_only(tmp_path, host, in_url):
    try:
        socket.create_server((host, 0), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError:
        pytest.skip(f"This machine cannot listen on {host}.")
    with Server(tmp_path, TITANIC, "--host", host, host=in_url) as server:
        names = [f"{in_url}:{server.port}", in_url, "localhost", "other.test", "localhost.other.test"]
        statuses = [requests.get(server.url, headers={"Host": name}).status_code for name in names]
        assert statuses == [200, 200, 200, 400, 400]


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_store_that_cannot_be_opened_is_said_at_the_start(monkeypatch, capsys):
    def missing():
        raise Problem("The bucket does not exist.")

    monkeypatch.setattr("roc_core.store.records.configured_store", missing)
    monkeypatch.setattr("gunicorn.app.base.BaseApplication.run", lambda _: pytest.fail("Workers were started."))
    assert main(["serve", "--port", str(free_port())]) == 2
    assert capsys.readouterr() == ("", "The bucket does not exist.\n")


def test_plain_gunicorn_says_a_wrong_setting_at_the_start():
    environment = os.environ | {"ROC_MAX_BROWSER_MB": "plenty", "PORT": str(free_port())}
    command = [sys.executable, "-m", "gunicorn", "--log-level", "warning", "app:server"]
    ended = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True, timeout=60, check=False)
    assert (ended.returncode, ended.stderr) == (1, 'ROC_MAX_BROWSER_MB is "plenty". Set it to a number above zero.\n')


def test_a_silent_connection_does_not_hold_up_ctrl_c(tmp_path, capfd):
    with Server(tmp_path) as server, socket.create_connection(("127.0.0.1", server.port)):
        assert answers(server.url + "healthz")  # The silent one has been accepted by now.
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(20) == 0
    assert "SIGKILL" not in capfd.readouterr().err

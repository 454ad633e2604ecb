"""The product's server, and a file server to fetch from, both on loopback."""

import os
import signal
import socket
import subprocess
import sys
import threading
import time
import urllib.request
from contextlib import ExitStack, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

ROOT = Path(__file__).parents[1]
TITANIC = ROOT / "roc_core/examples/titanic.csv"
BREAST_CANCER = ROOT / "roc_core/examples/breast_cancer.csv"


def free_ports(count):
    """All different, since each is held until the last is found."""
    with ExitStack() as held:
        return [held.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


def free_port():
    return free_ports(1)[0]


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return found


def answers(url):
    try:
        with urllib.request.urlopen(url, timeout=30) as response:
            return response.read()
    except OSError:
        return None


def _listens(address):
    try:
        socket.create_connection(address).close()
    except OSError:
        return False
    return True


def _kill(pids):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)


class Server:
    def __init__(self, store, *arguments, command=None, folder=ROOT, host="127.0.0.1", **environment):
        self.port = free_port()
        self.address = (host.strip("[]"), self.port)
        self.url = f"http://{host}:{self.port}/"
        self.command = [*(command or [sys.executable, "-m", "roc_core", "serve"]), *map(str, arguments)]
        self.environment = os.environ | {"ROC_STORE": str(store), "PORT": str(self.port), **environment}
        self.folder, self.store = folder, store

    def __enter__(self):
        self.process = subprocess.Popen(self.command, cwd=self.folder, env=self.environment, stdout=subprocess.DEVNULL)
        wait_until(lambda: self.process.poll() is not None or answers(self.url + "healthz"))
        assert self.process.poll() is None
        return self

    def __exit__(self, *_):
        """Ctrl+C would take half a second, or three if a browser has opened a connection ahead of need."""
        workers = self.workers()
        self.process.kill()
        self.process.wait()
        _kill(workers)
        wait_until(lambda: not _listens(self.address))

    def interrupt(self):
        """As Ctrl+C does. Gives the exit status."""
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(20)

    def workers(self):
        listing = subprocess.run(["ps", "-A", "-o", "pid=,ppid="], capture_output=True, text=True, check=True).stdout
        return [int(pid) for pid, parent in map(str.split, listing.splitlines()) if int(parent) == self.process.pid]

    def kill_workers(self):
        _kill(self.workers())


@contextmanager
def serving_files(routes):
    """Each route is bytes, or a function that writes the response. Yields the address and the paths asked for."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            route = routes.get(self.path)
            try:
                if callable(route):
                    route(self)
                else:
                    self.reply(200 if route is not None else 404, route or b"")
            except ConnectionError:
                pass

        def do_CONNECT(self):
            self.do_GET()

        def reply(self, status, body, **headers):
            self.send_response(status)
            for name, value in ({"Content_Length": len(body)} | headers).items():
                if value is not None:
                    self.send_header(name.replace("_", "-"), str(value))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()

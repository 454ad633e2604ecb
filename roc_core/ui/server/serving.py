"""A production server for the page: gunicorn, or waitress on Windows."""

import ipaddress
import math
import multiprocessing
import os
import re
import socket
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from roc_core import settings
from roc_core.common.cancellation import Cancelled, cancelled_when
from roc_core.problem import Problem

GUNICORN: dict[str, Any] = {
    "worker_class": "roc_core.ui.server.worker.Worker",
    "threads": 128,  # In a crowd, most only wait for their turn to resample.
    "keepalive": 30,
    "graceful_timeout": 3,
    "control_socket_disable": True,
    "sendfile": False,  # It would get round the worker's time limit.
    # A worker cannot start without its heartbeat file. In memory, that can be made even if the disk is full.
    "worker_tmp_dir": "/dev/shm" if os.access("/dev/shm", os.W_OK) else None,
}


def serve(host: str, port: int, workers: int, file: Path | None) -> None:
    if workers < 1 or not 0 < port < 65536:
        raise Problem("Give at least one worker, and a port from 1 to 65535.")
    check_setup()
    if file:
        file.open("rb").close()
    host = host.strip("[]")
    try:
        with socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET) as trial:
            is_local = _is_loopback(trial.getsockname()[0])
    except OSError as error:
        raise Problem(f"Cannot listen on {host}, port {port}: {error.strerror}. Choose another with --port.") from None

    def load() -> WSGIApplication:
        from roc_core.ui.app import create_app

        server: WSGIApplication = create_app(file).server
        if file and is_local:
            refuse_other_hosts(server, host)
        return server

    address = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
    print(f"ROC Explorer is at http://{address}{settings.path_prefix()} (Ctrl+C stops it)", flush=True)
    if sys.platform == "win32":
        _run_waitress(load(), address)
    else:
        _run_gunicorn(load, address, workers)


def check_setup() -> None:
    """A wrong setting or a missing store is then said once, plainly, rather than by each worker."""
    settings.check()
    if sys.platform == "win32":
        _open_store()
        return
    # The S3 client starts threads, which forked workers would lack. So it is never made in their parent.
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as apart:
        apart.submit(_open_store).result()


def _open_store() -> None:
    from roc_core.store.records import configured_store

    configured_store()


def _is_loopback(address: str) -> bool:
    try:
        return ipaddress.ip_address(address).is_loopback
    except ValueError:
        return False


def refuse_other_hosts(server: Any, host: str) -> None:
    """The file needs no cookie, so a page on another site must not reach it by pointing its own name here.

    Flask's TRUSTED_HOSTS cannot hold an IPv6 address.
    """
    from flask import abort, request

    def check_host() -> None:
        name = re.sub(r":\d+$", "", request.host).strip("[]").lower()
        if name not in ("localhost", host.lower()) and not _is_loopback(name):
            abort(400, "This server answers only at its own address.")

    server.before_request(check_host)


def _run_gunicorn(load: Callable[[], WSGIApplication], address: str, workers: int) -> None:
    from gunicorn.app.base import BaseApplication

    class Server(BaseApplication):  # type: ignore[misc]
        def load_config(self) -> None:
            for name, value in (GUNICORN | {"bind": address, "workers": workers, "loglevel": "warning"}).items():
                self.cfg.set(name, value)

        def load(self) -> WSGIApplication:
            return load()

    Server().run()


def _run_waitress(app: WSGIApplication, address: str) -> None:
    import waitress

    def cancellable(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        try:
            with cancelled_when(environ["waitress.client_disconnected"]):
                return app(environ, start_response)
        except Cancelled:
            start_response("499 Client Closed Request", [])
            return []

    waitress.serve(
        cancellable,
        listen=address,
        threads=GUNICORN["threads"],
        max_request_body_size=settings.most_file_bytes() + 1,
        connection_limit=500,  # Windows can watch 512 sockets.
        channel_timeout=math.ceil(settings.client_timeout()),
        channel_request_lookahead=1,  # Without it, waitress does not see a client leave.
        clear_untrusted_proxy_headers=False,  # X-Forwarded-Proto marks the cookie Secure.
    )

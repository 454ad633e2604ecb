"""A production server for the page: gunicorn, or waitress on Windows."""

import socket
import sys
from pathlib import Path
from typing import Any

from roc_core import settings
from roc_core.problem import Problem

# gunicorn's default worker is killed during a slow upload; a threaded one is not.
GUNICORN: dict[str, Any] = {
    "worker_class": "gthread",
    "threads": 32,
    "keepalive": 30,
    "graceful_timeout": 3,
    "control_socket_disable": True,
}
LOOPBACK = ("127.0.0.1", "localhost", "::1")


def serve(host: str, port: int, workers: int, file: Path | None) -> None:
    if workers < 1 or not 0 < port < 65536:
        raise Problem("Give at least one worker, and a port from 1 to 65535.")
    settings.check()  # A wrong setting is then said once, plainly, rather than by each worker.
    if file:
        file.open("rb").close()
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        raise Problem(f"Cannot listen on {host}, port {port}: {error.strerror}. Choose another with --port.") from None

    def load() -> Any:
        from roc_core.ui.app import create_app

        server = create_app(file).server
        if file and host in LOOPBACK:
            # The file needs no cookie, so a page on another site must not reach it by pointing its own name here.
            server.config["TRUSTED_HOSTS"] = ["localhost", "127.0.0.1", "[::1]"]
        return server

    address = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
    print(f"ROC Explorer is at http://{address}{settings.path_prefix()} (Ctrl+C stops it)", flush=True)
    if sys.platform == "win32":
        import waitress

        waitress.serve(
            load(),
            listen=address,
            threads=GUNICORN["threads"],
            max_request_body_size=settings.most_file_bytes() + 1,
        )
        return

    from gunicorn.app.base import BaseApplication

    class Server(BaseApplication):  # type: ignore[misc]
        def load_config(self) -> None:
            for name, value in (GUNICORN | {"bind": address, "workers": workers, "loglevel": "warning"}).items():
                self.cfg.set(name, value)

        def load(self) -> Any:
            return load()

    Server().run()

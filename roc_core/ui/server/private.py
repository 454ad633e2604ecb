"""A server for one person's data, inside their own Python process.

A secret in the path is the key. A cookie would not do: a notebook's frame may not get one, and browsers send
it to every port of this computer.
"""

import atexit
import os
import re
import secrets
import tempfile
import threading
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import pyarrow as pa
from werkzeug.exceptions import NotFound
from werkzeug.serving import ThreadedWSGIServer, WSGIRequestHandler

from roc_core import settings
from roc_core.analysis.spec import Spec
from roc_core.store.folder import Folder
from roc_core.store.records import RecordStore
from roc_core.tables.reading import Reading
from roc_core.tables.table import Table
from roc_core.ui import origins
from roc_core.ui.app import assemble
from roc_core.ui.datasets import Dataset, Datasets
from roc_core.ui.server.guard import WSGI
from roc_core.ui.server.serving import refuse_other_hosts

HOST = "127.0.0.1"
OWNER = "0" * 32  # Whoever has the secret.
SOCKET_LISTS = (Path("/proc/net/tcp"), Path("/proc/net/tcp6"))
# Links to the manual do not carry the secret. It and its styles are public.
PUBLIC = re.compile(r"manual/[\w-]+\.md|manual/pictures/[\w-]+\.png|assets/[\w/-]+\.(css|svg)")


class PrivateServer:
    """It starts at once. Uploads and links go to a temporary store of its own, never to the shared one."""

    def __init__(self, name: str, read: Callable[[Reading], Table], spec: Spec) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="roc-explorer-", ignore_cleanup_errors=True)
        self._origin = origins.Given()
        store = RecordStore(Folder(f"{self._folder.name}/store"), settings.most_store_bytes())
        store.on_delete = origins.release_deleted
        # `read` holds the data itself, so there is no file to open.
        given = Dataset("given:data", name, self._origin, lambda: pa.BufferReader(b""), spec, read=lambda _, r: read(r))
        prefix = f"/{secrets.token_urlsafe(24)}/"
        flask = assemble(prefix, lambda: Datasets(store, OWNER, given=given), is_private=True).server
        refuse_other_hosts(flask, HOST)
        self._server = _OwnUserServer(HOST, 0, _only_under(prefix, flask), _QuietHandler)
        self.url = f"http://{HOST}:{self._server.port}{prefix}"
        self._thread = threading.Thread(target=self._server.serve_forever, args=[0.1], daemon=True)
        self._thread.start()
        atexit.register(self.close)

    @property
    def is_serving(self) -> bool:
        return self._thread.is_alive()

    def opening_page(self) -> Path:
        """A private file that leads to the address, since other users can read a browser's command line."""
        page = Path(self._folder.name, "open.html")
        page.write_text(f'<!DOCTYPE html><meta http-equiv="refresh" content="0;url={self.url}">', "utf-8")
        return page

    def wait(self) -> None:
        while self.is_serving:
            self._thread.join(0.5)  # On Windows, Ctrl+C does not interrupt a wait that has no limit.

    def close(self) -> None:
        atexit.unregister(self.close)
        self._server.shutdown()
        self._thread.join()
        self._origin.is_open = False
        self._folder.cleanup()
        origins.release_outdated()


def _only_under(prefix: str, app: WSGI) -> WSGI:
    manual_root = settings.path_prefix()

    def guarded(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        path = environ["PATH_INFO"]
        if secrets.compare_digest(path[: len(prefix)].encode(), prefix.encode()):
            return app(environ, start_response)
        if environ["REQUEST_METHOD"] == "GET" and PUBLIC.fullmatch(public := path.removeprefix(manual_root)):
            return app(environ | {"PATH_INFO": f"/{public}"}, start_response)
        return NotFound()(environ, start_response)

    return guarded


class _OwnUserServer(ThreadedWSGIServer):
    def verify_request(self, request: Any, client_address: Any) -> bool:
        """A saved notebook holds the address, and others may be able to read it. Root forwards ports, as in WSL."""
        return all(user in (0, os.geteuid()) for user in _users_connecting(client_address[1], self.port))


def _users_connecting(from_port: int, to_port: int) -> list[int]:
    """Only Linux tells whose a connection is."""
    rows = (line.split() for path in SOCKET_LISTS if path.exists() for line in path.read_text().splitlines()[1:])
    return [int(r[7]) for r in rows if r[1].endswith(f":{from_port:04X}") and r[2].endswith(f":{to_port:04X}")]


class _QuietHandler(WSGIRequestHandler):
    def log(self, type: str, message: str, *args: Any) -> None:
        """Each line would hold the secret, and land in the notebook."""

"""gunicorn's threaded worker, made safe from clients that stall or leave.

The stock worker waits for a client without limit, on one of its few threads. Here each connection can have a thread,
and gunicorn's `threads` bounds only those that are working rather than waiting for their client.
"""

import socket
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any

from gunicorn.util import close_graceful
from gunicorn.workers import gthread

from roc_core import settings
from roc_core.common.cancellation import Cancelled, cancelled_when

LEAST_BYTES_A_SECOND = 4000

# A browser opens connections before it needs them. A thread that waited gunicorn's 5 s for one would hold up Ctrl+C.
gthread.DEFAULT_WORKER_DATA_TIMEOUT = 0.2


class ClientSocket(socket.socket):
    """Waiting uses up an allowance of time, and bytes earn it back. So a trickle ends as silence does."""

    _place: threading.Semaphore | None = None
    _allowance = 0.0

    def renew_allowance(self) -> None:
        self._allowance = settings.client_timeout()

    @contextmanager
    def working(self, place: threading.Semaphore) -> Iterator[None]:
        """Holds the place, except while waiting for the client."""
        with place:
            self._place = place
            try:
                yield
            finally:
                self._place = None

    def recv(self, size: int, flags: int = 0, /) -> bytes:
        with self._waiting():
            received = super().recv(size, flags)
        self._earn(len(received))
        return received

    def sendall(self, content: Any, flags: int = 0, /) -> None:
        rest = memoryview(content)
        while rest:
            with self._waiting():
                sent = self.send(rest, flags)
            self._earn(sent)
            rest = rest[sent:]

    def _earn(self, size: int) -> None:
        self._allowance = min(self._allowance + size / LEAST_BYTES_A_SECOND, settings.client_timeout())

    @contextmanager
    def _waiting(self) -> Iterator[None]:
        if self._allowance <= 0:
            raise Cancelled
        self.settimeout(self._allowance)
        if self._place:
            self._place.release()
        start = time.monotonic()
        try:
            yield
        except (TimeoutError, ConnectionError):
            raise Cancelled from None
        finally:
            self._allowance -= time.monotonic() - start
            if self._place:
                self._place.acquire()
            self.settimeout(None)


class Worker(gthread.ThreadWorker):  # type: ignore[misc]
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._places = threading.Semaphore(self.cfg.threads)

    def get_thread_pool(self) -> ThreadPoolExecutor:
        return ThreadPoolExecutor(self.cfg.worker_connections)  # Threads start only when they are needed.

    def handle(self, connection: Any) -> object:
        """One request. The result is false if the connection is to be closed."""
        if not connection.initialized:
            connection.sock = ClientSocket(fileno=connection.sock.detach())
        if isinstance(connection.sock, ClientSocket):
            connection.sock.renew_allowance()
        keep: object = False
        with suppress(Cancelled), cancelled_when(lambda: _has_left(connection.sock)):
            keep = super().handle(connection)
        if not keep and connection.sock.fileno() >= 0:
            connection.sock = socket.socket(fileno=connection.sock.detach())
            _linger(connection.sock)
        return keep

    def handle_request(self, request: Any, connection: Any) -> object:
        # If gunicorn itself is given a certificate, it puts a socket of its own in place of ours.
        is_ours = isinstance(connection.sock, ClientSocket)
        with connection.sock.working(self._places) if is_ours else self._places:
            return super().handle_request(request, connection)


def _has_left(client: socket.socket) -> bool:
    try:
        return not socket.socket.recv(client, 1, socket.MSG_PEEK | socket.MSG_DONTWAIT)
    except BlockingIOError:
        return False
    except OSError:
        return True


def _linger(client: socket.socket) -> None:
    """Wait here for the client to close. gunicorn would wait in its main loop, two seconds for each silent one."""
    with suppress(OSError):
        close_graceful(client.dup())
        client.shutdown(socket.SHUT_RD)

"""Bounds on heavy work, so that one visitor can take neither all the memory nor all the threads."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from roc_core.problem import Problem


class Places:
    """Room for so many at once. The next is refused, since waiting would hold one more thread."""

    def __init__(self, count: int, refusal: str) -> None:
        self._free, self._refusal = threading.Semaphore(count), refusal

    @contextmanager
    def taken(self) -> Iterator[None]:
        if not self._free.acquire(blocking=False):
            raise Problem(self._refusal, "busy")
        try:
            yield
        finally:
            self._free.release()


_heavy = threading.RLock()
_queue = Places(8, "The server is busy with other large tables. Try again in a moment.")


@contextmanager
def heavy_turn(is_heavy: bool = True) -> Iterator[None]:
    """One heavy piece of work at a time in each process. Light work does not wait."""
    if not is_heavy:
        yield
        return
    if not _heavy.acquire(blocking=False):
        with _queue.taken():
            _heavy.acquire()
    try:
        yield
    finally:
        _heavy.release()

"""Bounds on heavy work, so that one visitor can take neither all the memory nor all the threads."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from roc_core.common.cancellation import POLL_SECONDS, check_cancelled
from roc_core.common.progress import step
from roc_core.problem import Problem

MOST_WAITING = 8


class Slots:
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


_queue: list[int] = []  # Threads, in order of arrival. The first has the turn.
_queue_moved = threading.Condition()


@contextmanager
def heavy_turn(is_heavy: bool = True, *, is_begun: bool = False) -> Iterator[None]:
    """One heavy piece of work at a time in each process. Light work does not wait, and work begun is not refused."""
    thread = threading.get_ident()
    if not is_heavy or thread in _queue:
        check_cancelled()
        yield
        return
    with _queue_moved:
        if len(_queue) > MOST_WAITING and not is_begun:
            raise Problem("The server is busy with other large tables. Try again in a moment.", "busy")
        _queue.append(thread)
    try:
        _wait_for_turn(thread)
        yield
    finally:
        with _queue_moved:
            _queue.remove(thread)
            _queue_moved.notify_all()


def has_heavy_turn() -> bool:
    return threading.get_ident() in _queue


def give_way() -> None:
    """Between the steps of long work: stop if it is cancelled, and let those who wait go first. Hold no lock here."""
    thread = threading.get_ident()
    if thread not in _queue:
        check_cancelled()
        return
    with _queue_moved:
        _queue.append(_queue.pop(0))
        _queue_moved.notify_all()
    _wait_for_turn(thread)


def _wait_for_turn(thread: int) -> None:
    has_turn = False
    with step("Waiting for other work on a large table"):
        while not has_turn:
            with _queue_moved:
                has_turn = _queue_moved.wait_for(lambda: _queue[0] == thread, POLL_SECONDS)
            check_cancelled()

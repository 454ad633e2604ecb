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


class Turns:
    """One thread at a time, in order of arrival. The wait can be cancelled, and shows as the step `waiting`."""

    def __init__(self, waiting: str) -> None:
        self._waiting = waiting
        self._threads: list[int] = []  # The first has the turn.
        self._moved = threading.Condition()

    def has_joined(self) -> bool:
        return threading.get_ident() in self._threads

    @contextmanager
    def taken(self, refusal: str | None = None) -> Iterator[None]:
        """With a `refusal`, a full queue is not joined."""
        thread = threading.get_ident()
        with self._moved:
            if refusal and len(self._threads) > MOST_WAITING:
                raise Problem(refusal, "busy")
            self._threads.append(thread)
        try:
            self._wait(thread)
            yield
        finally:
            with self._moved:
                self._threads.remove(thread)
                self._moved.notify_all()

    def give_way(self) -> None:
        with self._moved:
            self._threads.append(self._threads.pop(0))
            self._moved.notify_all()
        self._wait(threading.get_ident())

    def _wait(self, thread: int) -> None:
        has_turn = False
        with step(self._waiting):
            while not has_turn:
                with self._moved:
                    has_turn = self._moved.wait_for(lambda: self._threads[0] == thread, POLL_SECONDS)
                check_cancelled()


_HEAVY = Turns("Waiting for other work on a large table")
# One resampling fills the cores. Several at once end no sooner, and hold up every visitor's curve.
RESAMPLING = Turns("Waiting for other resampling")


@contextmanager
def heavy_turn(is_heavy: bool = True, *, is_begun: bool = False) -> Iterator[None]:
    """One heavy piece of work at a time in each process. Light work does not wait, and work begun is not refused."""
    if not is_heavy or has_heavy_turn():
        check_cancelled()
        yield
        return
    with _HEAVY.taken(None if is_begun else "The server is busy with other large tables. Try again in a moment."):
        yield


def has_heavy_turn() -> bool:
    return _HEAVY.has_joined()


def give_way() -> None:
    """Between the steps of long work: stop if it is cancelled, and let those who wait go first. Hold no lock here."""
    if has_heavy_turn():
        _HEAVY.give_way()
    else:
        check_cancelled()

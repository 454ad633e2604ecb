"""Stopping work that nobody waits for any more."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Value = TypeVar("Value")

POLL_SECONDS = 0.1

_is_cancelled: ContextVar[Callable[[], bool]] = ContextVar("is_cancelled", default=lambda: False)


class Cancelled(BaseException):
    """Not an `Exception`, so that no handler takes it for a fault in the data and caches that verdict."""


@contextmanager
def cancelled_when(condition: Callable[[], bool]) -> Iterator[None]:
    token = _is_cancelled.set(condition)
    try:
        yield
    finally:
        _is_cancelled.reset(token)


def check_cancelled() -> None:
    """Long work calls this between its steps. Outside a server it does nothing."""
    if _is_cancelled.get()():
        raise Cancelled


def wait_for(future: Future[Value], seconds: float) -> Value:
    """As `future.result(seconds)`, but the wait can be cancelled."""
    deadline = time.monotonic() + seconds
    while not wait([future], POLL_SECONDS).done:
        check_cancelled()
        if time.monotonic() > deadline:
            raise TimeoutError
    return future.result()

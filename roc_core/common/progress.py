"""Long work says what it is doing, so that a server can tell whoever waits for it."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from roc_core.common.cancellation import check_cancelled

Item = TypeVar("Item")

_steps: ContextVar[list[str] | None] = ContextVar("steps", default=None)


@contextmanager
def reported_to(steps: list[str]) -> Iterator[None]:
    """Within this, `steps` lists what is under way, the innermost last. Another thread may read it."""
    token = _steps.set(steps)
    try:
        yield
    finally:
        _steps.reset(token)


@contextmanager
def step(text: str) -> Iterator[None]:
    """Outside a server it does nothing."""
    steps = _steps.get()
    if steps is None:
        steps = []
    steps.append(text)
    try:
        yield
    finally:
        steps.remove(text)


def in_steps(text: str, items: Collection[Item]) -> Iterator[Item]:
    """Each item is a step, such as "Reading columns: 2 of 6", before which the work can be cancelled."""
    for number, item in enumerate(items, 1):
        check_cancelled()
        with step(f"{text}: {number:,} of {len(items):,}"):
            yield item

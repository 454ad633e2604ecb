"""A cache bounded in bytes. It only saves time: whatever it holds can be rebuilt from the store."""

import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from cachetools import TTLCache

from roc_core import settings
from roc_core.common.concurrency import heavy_turn

Value = TypeVar("Value")

LEAST_BYTES = 1 << 16  # Covers what `nbytes` misses.
KEPT_SECONDS = 3600

_guard = threading.Lock()
_building: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()
_ABSENT = object()


@cache
def _kept() -> TTLCache[Hashable, Any]:
    return TTLCache(
        settings.cache_bytes(),
        KEPT_SECONDS,
        getsizeof=lambda value: LEAST_BYTES + getattr(value, "nbytes", 0),
    )


def get(key: Hashable, default: Any = None) -> Any:
    with _guard:
        return _kept().get(key, default)


def put(key: Hashable, value: Value) -> Value:
    with _guard, suppress(ValueError):  # Larger than the whole cache.
        _kept()[key] = value
    return value


def get_or_compute(key: Hashable, build: Callable[[], Value], *, heavy: bool = False) -> Value:
    """Build a value once, however many threads ask. Heavy builds take turns."""
    value: Value = get(key, _ABSENT)
    if value is _ABSENT:
        with heavy_turn() if heavy else _turn(key):
            if (value := get(key, _ABSENT)) is _ABSENT:
                value = put(key, build())
    return value


def held_keys() -> list[Hashable]:
    with _guard:
        return list(_kept())


def forget(part: Hashable) -> None:
    """Drop each value whose key is this, or is a tuple that holds it at any depth."""
    with _guard:
        for key in [key for key in _kept() if _holds(key, part)]:
            _kept().pop(key, None)


def drop_expired() -> None:
    with _guard:
        _kept().expire()


def _holds(key: Hashable, part: Hashable) -> bool:
    return key == part or (isinstance(key, tuple) and any(_holds(item, part) for item in key))


@contextmanager
def _turn(key: Hashable) -> Iterator[None]:
    with _guard:
        lock = _building.setdefault(key, threading.RLock())
    with lock:
        yield

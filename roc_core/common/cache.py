"""A cache bounded in bytes. It only saves time: whatever it holds can be rebuilt from the store."""

import sys
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import is_dataclass
from functools import cache, wraps
from typing import Any, Protocol, TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

from cachetools import TTLCache

from roc_core import settings
from roc_core.common.concurrency import has_heavy_turn, heavy_turn


class Source(Protocol):
    """What cached values come from. Its `cache_key` names its content, so values outlive the object itself."""

    @property
    def cache_key(self) -> Hashable: ...

    @property
    def heavy(self) -> bool: ...


Value = TypeVar("Value")
Origin = TypeVar("Origin", bound=Source)
Arguments = TypeVarTuple("Arguments")
Key = tuple[Hashable, Hashable]  # A source's key, and the value's key within it.

ITSELF = "itself"  # Within a source, the key of the source itself.
LEAST_BYTES = 1 << 13  # Covers the key, and what `_bytes_of` misses.
SMALL_BYTES = 1 << 20
KEPT_SECONDS = 3600

_guard = threading.Lock()
_building: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()
_held: ContextVar[dict[Key, Any] | None] = ContextVar("held", default=None)
_ABSENT = object()


def cached(function: Callable[[Origin, *Arguments], Value]) -> Callable[[Origin, *Arguments], Value]:
    """Cache by the function's arguments: a source, then hashable values."""

    @wraps(function)
    def call(source: Origin, *arguments: *Arguments) -> Value:
        return get_or_compute((source.cache_key, (function, arguments)), lambda: function(source, *arguments))

    return call


def cached_heavy(function: Callable[[Origin, *Arguments], Value]) -> Callable[[Origin, *Arguments], Value]:
    """As `cached`, for work on every row. On a large source it takes its turn."""

    @wraps(function)
    def call(source: Origin, *arguments: *Arguments) -> Value:
        key = source.cache_key, (function, arguments)
        return get_or_compute(key, lambda: function(source, *arguments), heavy=source.heavy)

    return call


def get_or_compute(key: Key, compute: Callable[[], Value], *, heavy: bool = False) -> Value:
    """Compute a value once, however many threads ask."""
    value: Value = get(key, _ABSENT)
    if value is _ABSENT:
        # The thread with the heavy turn takes no other lock, since that lock's holder may be waiting for the turn.
        with heavy_turn() if heavy or has_heavy_turn() else _lock_on(key):
            if (value := get(key, _ABSENT)) is _ABSENT:
                value = put(key, compute())
    return value


def get(key: Key, default: Any = None) -> Any:
    with _guard:
        small, large = _tiers()
        return small.get(key, large.get(key, (_held.get() or {}).get(key, default)))


def put(key: Key, value: Value) -> Value:
    if (held := _held.get()) is not None:
        held[key] = value
    with _guard, suppress(ValueError):  # Larger than the whole cache.
        small, large = _tiers()
        large.get((key[0], ITSELF))  # Opening a source again is slow, so it goes after what was made from it.
        (small if _size(value) <= SMALL_BYTES else large)[key] = value
    return value


@contextmanager
def holding() -> Iterator[None]:
    """Within this, nothing is computed twice, even if the work outgrows the cache."""
    token = _held.set({})
    try:
        yield
    finally:
        _held.reset(token)


def source_keys() -> set[Hashable]:
    with _guard:
        return {source for tier in _tiers() for source, _ in tier}


def forget(source_key: Hashable) -> None:
    """Drop all that came from a source."""
    with _guard:
        for tier in _tiers():
            for key in [key for key in tier if key[0] == source_key]:
                tier.pop(key, None)


def drop_expired() -> None:
    with _guard:
        for tier in _tiers():
            tier.expire()


@cache
def _tiers() -> tuple[TTLCache[Key, Any], TTLCache[Key, Any]]:
    """Small values have room of their own, so that a few long columns cannot push out what was learnt from them."""
    room = settings.cache_bytes()
    return TTLCache(room // 8, KEPT_SECONDS, getsizeof=_size), TTLCache(room - room // 8, KEPT_SECONDS, getsizeof=_size)


def _size(value: object) -> int:
    return LEAST_BYTES + _bytes_of(value)


def _bytes_of(value: object) -> int:
    """Its own `nbytes`, or else those of its parts."""
    if (own := getattr(value, "nbytes", None)) is not None:
        return int(own)
    parts = vars(value) if is_dataclass(value) else value
    if isinstance(parts, dict):
        parts = list(parts.values())
    return sys.getsizeof(value) + (sum(map(_bytes_of, parts)) if isinstance(parts, list | tuple) else 0)


@contextmanager
def _lock_on(key: Key) -> Iterator[None]:
    with _guard:
        lock = _building.setdefault(key, threading.RLock())
    with lock:
        yield

"""Spread NumPy and Arrow work, which releases the interpreter lock, over the cores."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Value = TypeVar("Value")

THREADS = min(os.cpu_count() or 1, 4)
WORTH_A_THREAD = 100_000


def each(work: Callable[[Item], Value], items: Iterable[Item], *, size: int) -> list[Value]:
    """`work` applied to each item, in order. `size` is the number of array elements at stake."""
    items = list(items)
    if size < WORTH_A_THREAD or len(items) < 2:
        return [work(item) for item in items]
    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(work, items))


def both(first: Callable[[], Item], second: Callable[[], Value], *, size: int) -> tuple[Item, Value]:
    if size < WORTH_A_THREAD:
        return first(), second()
    with ThreadPoolExecutor(1) as pool:
        other = pool.submit(second)
        return first(), other.result()

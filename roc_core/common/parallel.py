"""Spread NumPy and Arrow work, which releases the interpreter lock, over the cores."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

from roc_core.common.cancellation import check_cancelled

Item = TypeVar("Item")
Value = TypeVar("Value")

THREADS = min(os.cpu_count() or 1, 4)
WORTH_A_THREAD = 100_000
SLICE = 1 << 16  # Temporaries of this length stay in the processor's cache.


def parallel_map(work: Callable[[Item], Value], items: Iterable[Item], *, size: int) -> list[Value]:
    """`work` applied to each item, in order. `size` is the number of array elements at stake."""
    items = list(items)
    if size < WORTH_A_THREAD or len(items) < 2:
        return [work(item) for item in items]
    context = copy_context()  # It tells the pool's threads whether the work is cancelled.

    def unless_cancelled(item: Item) -> Value:
        check_cancelled()
        return work(item)

    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(lambda item: context.copy().run(unless_cancelled, item), items))


def run_both(first: Callable[[], Item], second: Callable[[], Value], *, size: int) -> tuple[Item, Value]:
    if size < WORTH_A_THREAD:
        return first(), second()
    check_cancelled()
    with ThreadPoolExecutor(1) as pool:
        other = pool.submit(copy_context().run, second)
        return first(), other.result()


def slices(length: int, overlap: int = 0) -> Iterator[slice]:
    return (slice(start, start + SLICE + overlap) for start in range(0, length, SLICE))


def in_slices(work: Callable[[slice], Value], length: int, overlap: int = 0) -> list[Value]:
    """`work` applied to each of the `slices`, in order, with half of them on another core."""
    parts = list(slices(length, overlap))
    half = len(parts) // 2
    first, second = run_both(lambda: list(map(work, parts[:half])), lambda: list(map(work, parts[half:])), size=length)
    return first + second


def keep_blas_to_one_thread() -> None:
    """For our own processes, before NumPy loads. Its threads would spin against ours, and against other workers'."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

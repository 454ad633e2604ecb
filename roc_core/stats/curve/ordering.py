"""Rows in order of their keys, for what needs each row and not only the counts."""

from collections.abc import Callable

import numpy as np

from roc_core.common.arrays import Array
from roc_core.common.parallel import WORTH_A_THREAD, in_slices, run_both

ByKey = Callable[[slice], tuple[Array, Array]]  # For some keys, a value for the positives and one for the negatives.


def sort_on_two_cores(values: Array) -> None:
    some = np.sort(values[:: max(1, len(values) // 100)])
    # Where a value fills a sixth of the rows, partitioning is slow and a plain sort is quick.
    if len(values) < WORTH_A_THREAD or (some[16:] == some[:-16]).any():
        values.sort()
        return
    half = len(values) // 2
    values.partition(half)
    run_both(values[:half].sort, values[half:].sort, size=len(values))


def runs(ordered: Array) -> tuple[Array, Array]:
    """The distinct values of a sorted array, less NaN, and how many items lie before each and before the end."""
    ordered = ordered[: np.searchsorted(ordered, np.inf, "right")]
    is_edge = np.ones(len(ordered) + 1, bool)
    np.not_equal(ordered[1:], ordered[:-1], out=is_edge[1:-1])
    if is_edge.all():
        return ordered, np.arange(len(is_edge))
    edges = np.flatnonzero(is_edge)
    return ordered[edges[:-1]], edges


def sorted_runs(keys: Array) -> tuple[Array, Array, Array]:
    """The distinct keys, the order of the rows, and where each key's rows start in it."""
    order = _rough_order(keys)
    ordered = keys.take(order)
    if not (ordered[1:] >= ordered[:-1]).all():  # A stable sort is quick on what is nearly in order.
        mended = np.argsort(ordered, kind="stable")
        moved = np.flatnonzero(mended != np.arange(len(keys), dtype=np.min_scalar_type(len(keys))))
        order[moved], ordered[moved] = order[mended[moved]], ordered[mended[moved]]
        del mended
    distinct, edges = runs(ordered)
    return distinct, order, edges


def _rough_order(keys: Array) -> Array:
    """Each key's last bits give way to its position, so that sorting values, which is fast, also sorts positions."""
    bits, last = np.asarray(keys, float).view(np.int64), (1 << len(keys).bit_length()) - 1
    order = np.arange(len(keys))

    def put_keys_in_front(part: slice) -> None:
        own = bits[part] >> 63
        own &= np.iinfo(np.int64).max  # As integers, negative floats run backwards unless these bits are flipped.
        own ^= bits[part]
        own &= ~last
        order[part] |= own

    in_slices(put_keys_in_front, len(keys))
    sort_on_two_cores(order)
    order &= last
    return order


def by_row(of_keys: ByKey, is_positive: Array, edges: Array, order: Array | None = None) -> Array:
    """For each row, the value that its class has at its key. With `order`, the rows go back to where they were."""
    values = np.empty(len(is_positive), of_keys(slice(0, 1))[0].dtype)

    def fill(keys: slice) -> None:
        own = edges[keys.start : keys.stop + 1]
        rows, sides = slice(own[0], own[-1]), of_keys(keys)
        if own[-1] - own[0] > len(sides[0]):
            sides = sides[0].repeat(np.diff(own)), sides[1].repeat(np.diff(own))
        values[rows if order is None else order[rows]] = np.where(is_positive[rows], *sides)

    in_slices(fill, len(edges) - 1)
    return values

"""From rows to cumulative counts. This is where the time goes on large data."""

import numpy as np

from roc_core.common.arrays import Array
from roc_core.common.parallel import WORTH_A_THREAD, run_both
from roc_core.stats.curve.packing import key_edges, packed, unpacked

# With this many rows to a key, searching for each key's positives is quicker than adding up the rows.
MANY_TIES = 50

Counted = tuple[Array, Array, Array]  # Distinct keys, tp and fp.


def count_rows(is_positive: Array, scores: Array, sign: float) -> Counted:
    if found := len(scores) and (_already_sorted(is_positive, scores, sign) or _by_packing(is_positive, scores, sign)):
        return found
    keys, tp, fp, *_ = count_in_order(is_positive, np.multiply(sign, scores, dtype=float), None)
    return keys, tp, fp


def _already_sorted(is_positive: Array, scores: Array, sign: float) -> Counted | None:
    for step in (1, -1):
        in_order = np.less_equal if step * sign > 0 else np.greater_equal
        if all(in_order(part[:-1], part[1:]).all() for part in (scores[:100], scores)):
            break
    else:
        return None
    (keys, edges), tp = run_both(
        lambda: _runs(np.multiply(sign, scores[::step], dtype=float)),
        lambda: cumulative(is_positive[::step]),
        size=len(scores),
    )
    tp = tp if len(edges) == len(tp) else tp[edges]
    return keys, tp, np.subtract(edges, tp, out=edges)


def _by_packing(is_positive: Array, scores: Array, sign: float) -> Counted | None:
    if (found := packed(is_positive, scores, sign)) is None:
        return None
    codes, scale = found
    _sort_on_two_cores(codes)
    is_edge = key_edges(codes)
    edges = None if is_edge.all() else np.flatnonzero(is_edge)

    def keys() -> Array:
        return unpacked(codes if edges is None else codes.take(edges[:-1]), scale)

    def totals() -> tuple[Array, Array]:
        if edges is not None and MANY_TIES * len(edges) < len(codes):
            tp = cumulative(edges[1:] - np.searchsorted(codes, codes[edges[:-1]] | 1))
            return tp, edges - tp
        tp = np.zeros(len(is_edge), np.int64)
        np.bitwise_and(codes, 1, out=tp[1:])
        np.cumsum(tp, out=tp)
        if edges is not None:
            tp = tp.take(edges)
            return tp, edges - tp
        everybody = np.arange(len(tp))
        return tp, np.subtract(everybody, tp, out=everybody)

    distinct, (tp, fp) = run_both(keys, totals, size=len(codes))
    return distinct, tp, fp


def _sort_on_two_cores(values: Array) -> None:
    if len(values) < WORTH_A_THREAD:
        values.sort()
        return
    half = len(values) // 2
    values.partition(half)
    run_both(values[:half].sort, values[half:].sort, size=len(values))


def _runs(ordered: Array) -> tuple[Array, Array]:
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
    distinct, edges = _runs(ordered)
    return distinct, order, edges


def _rough_order(keys: Array) -> Array:
    """Each key's last bits give way to its position, so that sorting values, which is fast, also sorts positions."""
    bits, last = np.asarray(keys, float).view(np.int64), (1 << len(keys).bit_length()) - 1
    order = bits >> 63
    order &= np.iinfo(np.int64).max  # As integers, negative floats run backwards unless these bits are flipped.
    order ^= bits
    order &= ~last
    order |= np.arange(len(keys))
    _sort_on_two_cores(order)
    order &= last
    return np.asarray(order)


def count_in_order(is_positive: Array, keys: Array, weights: Array | None) -> tuple[Array, ...]:
    """Distinct keys, tp and fp; then the order of the rows, and where each key's rows start in it."""
    distinct, order, edges = sorted_runs(keys)
    if weights is None:
        tp = cumulative(is_positive[order])[edges]
        return distinct, tp, edges - tp, order, edges
    return distinct, *class_totals(is_positive[order], weights[order], edges), order, edges


def class_totals(is_positive: Array, weights: Array, edges: Array) -> tuple[Array, Array]:
    """Each class's running weight at these rows. They are summed apart, so that neither rounds the other."""

    def running(side: Array) -> Array:
        totals = np.zeros(len(weights) + 1, float if weights.dtype.kind == "f" else np.int64)
        np.multiply(weights, side, out=totals[1:])
        np.cumsum(totals, out=totals)
        return totals if len(edges) == len(totals) else totals[edges]

    return run_both(lambda: running(is_positive), lambda: running(~is_positive), size=len(weights))


def cumulative(counts: Array) -> Array:
    """Running totals along the last axis, starting from zero."""
    totals = np.zeros((*counts.shape[:-1], counts.shape[-1] + 1), float if counts.dtype.kind == "f" else np.int64)
    totals[..., 1:] = counts
    return np.cumsum(totals, axis=-1, out=totals)

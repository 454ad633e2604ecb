"""From rows to cumulative counts. This is where the time goes on large data."""

import numpy as np

from roc_core.common.arrays import Array
from roc_core.common.parallel import run_both


def count_rows(is_positive: Array, scores: Array, sign: float) -> tuple[Array, Array, Array]:
    """Distinct keys, tp and fp."""
    if (found := _already_sorted(is_positive, scores, sign) or _sorted_twice(is_positive, scores, sign)) is None:
        keys, tp, fp, *_ = count_in_order(is_positive, sign * scores, None)
        return keys, tp, fp
    (keys, edges), tp = found
    tp = tp[: len(edges)] if edges[-1] == len(keys) else tp[edges]
    return keys, tp, np.subtract(edges, tp, out=edges)


Sorted = tuple[tuple[Array, Array], Array]  # The runs of keys, and the running count of positive rows.


def _already_sorted(is_positive: Array, scores: Array, sign: float) -> Sorted | None:
    for step in (1, -1):
        in_order = np.less_equal if step * sign > 0 else np.greater_equal
        if all(in_order(part[:-1], part[1:]).all() for part in (scores[:100], scores)):
            break
    else:
        return None
    return run_both(lambda: _runs(sign * scores[::step]), lambda: cumulative(is_positive[::step]), size=len(scores))


def _sorted_twice(is_positive: Array, scores: Array, sign: float) -> Sorted | None:
    """NumPy sorts values three times as fast as indices. So one thread sorts the keys, while another sorts
    a copy whose last bit has been replaced by the class, and reads the classes off in order.

    That fails, and gives None, if a key is infinite or two keys differ only in that bit.
    """

    signed = np.subtract if sign < 0 else np.add  # From zero, which leaves no -0.0.

    def runs() -> tuple[Array, Array] | None:
        keys = signed(0.0, scores)
        keys.sort()
        distinct, edges = _runs(keys)
        bits = distinct.view(np.int64)
        parts = (bits[start : start + (1 << 16) + 1] for start in range(0, len(bits), 1 << 16))
        if (
            np.isinf(distinct[:1]).any()
            or np.isinf(distinct[-1:]).any()
            or any((p[1:] ^ p[:-1] == 1).any() for p in parts)
        ):
            return None
        return distinct, edges

    def positives() -> Array:
        totals = np.zeros(len(scores) + 1, np.int64)
        bits = totals[1:]
        signed(0.0, scores, out=bits.view(float))
        bits &= -2
        bits |= is_positive
        bits.view(float).sort()
        bits &= 1
        return np.cumsum(totals, out=totals)

    found, tp = run_both(runs, positives, size=len(scores))
    return found and (found, tp)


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
    order.sort()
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

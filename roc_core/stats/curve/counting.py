"""From rows to cumulative counts. This is where the time goes on large data."""

import numpy as np

from roc_core.common.arrays import Array
from roc_core.common.parallel import run_both
from roc_core.stats.curve.ordering import runs, sort_on_two_cores, sorted_runs
from roc_core.stats.curve.packing import key_edges, packed, unpacked

# With this many rows to a key, searching for each key's positives is quicker than adding up the rows.
MANY_TIES = 50

Counted = tuple[Array, Array, Array]  # Distinct keys, tp and fp.


def count_rows(is_positive: Array, scores: Array, sign: float, weights: Array | None) -> Counted:
    """The scores are floats of either width. The quick ways need no order of the rows, so they take no weights."""
    is_plain = weights is None and len(scores) > 0
    if is_plain and (found := _already_sorted(is_positive, scores, sign) or _by_packing(is_positive, scores, sign)):
        return found
    keys, order, edges = sorted_runs(np.multiply(sign, scores, dtype=float))
    return keys, *class_totals(is_positive[order], None if weights is None else weights[order], edges)


def _step_that_sorts(scores: Array, sign: float) -> int | None:
    """1 if the rows are in order of their keys, and -1 if in reverse. The first few rule out most data cheaply."""
    for step in (1, -1):
        in_order = np.less_equal if step * sign > 0 else np.greater_equal
        if all(in_order(part[:-1], part[1:]).all() for part in (scores[:100], scores)):
            return step
    return None


def _already_sorted(is_positive: Array, scores: Array, sign: float) -> Counted | None:
    if (step := _step_that_sorts(scores, sign)) is None:
        return None
    found, tp = run_both(
        lambda: runs(np.multiply(sign, scores[::step], dtype=float)),
        lambda: cumulative(is_positive[::step]),
        size=len(scores),
    )
    keys, edges = found
    tp = tp if len(edges) == len(tp) else tp[edges]
    return keys, tp, np.subtract(edges, tp, out=edges)


def _by_packing(is_positive: Array, scores: Array, sign: float) -> Counted | None:
    if (found := packed(is_positive, scores, sign)) is None:
        return None
    codes, scale = found
    sort_on_two_cores(codes)
    is_edge = key_edges(codes)
    edges = None if is_edge.all() else np.flatnonzero(is_edge)

    def keys() -> Array:
        return unpacked(codes if edges is None else codes.take(edges[:-1]), scale)

    def totals() -> tuple[Array, Array]:
        if edges is not None and MANY_TIES * len(edges) < len(codes):
            # A key's negatives come first, and its positives start at its odd code.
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

    distinct, running = run_both(keys, totals, size=len(codes))
    return distinct, *running


def class_totals(is_positive: Array, weights: Array | None, edges: Array) -> tuple[Array, Array]:
    """Each class's running weight at these edges of ordered rows."""
    if weights is None:
        tp = cumulative(is_positive)
        tp = tp if len(edges) == len(tp) else tp[edges]
        return tp, edges - tp

    # They are summed apart, so that neither rounds the other.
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

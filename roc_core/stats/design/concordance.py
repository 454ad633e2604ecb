"""Harrell's C: of the pairs in which one subject is known to have had the event first, the share in the right order."""

import numpy as np

from roc_core.common.arrays import Array
from roc_core.common.cancellation import check_cancelled
from roc_core.common.parallel import run_both
from roc_core.stats.curve.auc import effective_trials, wilson_interval
from roc_core.stats.curve.counting import cumulative
from roc_core.stats.curve.ordering import sorted_runs
from roc_core.stats.design.design import Design
from roc_core.stats.inference.intervals import Estimate, z_of

CHUNK = 1 << 15  # Queries at a time, so that temporaries stay in the processor's cache.


def harrell_c(keys: Array, design: Design, confidence_level: float) -> Estimate:
    """`keys` are signed as in `Counts`. A competing event counts as censoring, which comes after events at a tie."""
    assert design.follow_up is not None
    is_event = design.follow_up.is_event
    # Doubling the times' ranks leaves room to put each time's censored after its events.
    ranks, times = _dense_ranks(keys), 2 * _dense_ranks(design.follow_up.times) + ~is_event
    order = sorted_runs(times)[1]
    design = Design(is_event, None, design.weights, design.clusters)[order].observed()[1]
    ranks, times, is_event = ranks[order], times[order], design.is_positive
    weights, events = design.weights, np.flatnonzero(is_event)
    del order

    def as_first() -> tuple[Array, Array]:
        later = (len(times) - np.searchsorted(times, times[events], "right")).astype(np.int32)
        top = ranks.max(initial=0)
        return _weight_below(top - ranks[::-1], None if weights is None else weights[::-1], later, top - ranks[events])

    def as_second() -> tuple[Array, Array]:
        earlier = np.searchsorted(times[events], times).astype(np.int32)
        return _weight_below(ranks[events], None if weights is None else weights[events], earlier, ranks)

    (won, pairs), (lost_to, faced) = run_both(as_first, as_second, size=len(keys))
    of_events = np.ones(len(events)) if weights is None else weights[events]
    if not (total := of_events @ pairs):
        return Estimate(np.nan, np.nan, np.nan)
    c = float(np.clip(of_events @ won / total, 0, 1))
    influence = lost_to - c * faced
    influence[events] += won - c * pairs
    totals = design.totals(influence / total)
    trials = effective_trials(c, totals @ totals, design.effective_size(is_event))
    return wilson_interval(c, trials, z_of(confidence_level))


def _dense_ranks(values: Array) -> Array:
    distinct, order, edges = sorted_runs(values)
    ranks = np.empty(len(values), np.int32)
    ranks[order] = np.arange(len(distinct), dtype=np.int32).repeat(np.diff(edges))
    return ranks


def _weight_below(values: Array, weights: Array | None, lengths: Array, limits: Array) -> tuple[Array, Array]:
    """For each length and limit: the weight of the first values that are below it, ties counting half; and of all.

    A wavelet matrix answers every query at once, one bit at a time, so the time is n log n.
    """
    starts, ends, below = np.zeros_like(lengths), lengths.copy(), np.zeros(len(lengths))
    everything = lengths if weights is None else cumulative(weights)[lengths]
    zeros = np.zeros(len(values) + 1, np.int32)
    for bit in reversed(range(int(max(values.max(initial=0), limits.max(initial=0))).bit_length())):
        check_cancelled()
        is_zero = values & (1 << bit) == 0
        np.cumsum(is_zero, dtype=np.int32, out=zeros[1:])
        weight = None if weights is None else cumulative(weights * is_zero)
        for first in range(0, len(limits), CHUNK):
            own = slice(first, first + CHUNK)
            start, end, is_above = starts[own], ends[own], (limits[own] >> bit) & 1
            at_start, at_end = zeros.take(start), zeros.take(end)
            below[own] += is_above * (at_end - at_start if weight is None else weight.take(end) - weight.take(start))
            # A query follows the values that share its bit: the zeros come first, and then the ones.
            starts[own] = at_start + is_above * (zeros[-1] + start - 2 * at_start)
            ends[own] = at_end + is_above * (zeros[-1] + end - 2 * at_end)
        values, weights = _zeros_first(values, is_zero), None if weights is None else _zeros_first(weights, is_zero)
    tied = ends - starts if weights is None else np.diff(cumulative(weights)[np.array([starts, ends])], axis=0)[0]
    return below + tied / 2, everything


def _zeros_first(values: Array, is_zero: Array) -> Array:
    return np.concatenate([values.compress(is_zero), values.compress(~is_zero)])

"""Harrell's C: of the pairs in which one subject is known to have had the event first, the share in the right order."""

import numpy as np

from roc_core.common.arrays import Array
from roc_core.common.cancellation import check_cancelled
from roc_core.common.parallel import run_both
from roc_core.stats.curve.auc import effective_trials, wilson_interval
from roc_core.stats.curve.counting import cumulative, sorted_runs
from roc_core.stats.design.design import Design
from roc_core.stats.inference.intervals import Estimate, z_of


def harrell_c(keys: Array, design: Design, confidence_level: float) -> Estimate:
    """`keys` are signed as in `Counts`. A competing event counts as censoring, which comes after events at a tie."""
    assert design.follow_up is not None
    is_event = design.follow_up.is_event
    ranks, times = _dense_ranks(keys), 2 * _dense_ranks(design.follow_up.times) + ~is_event
    order = np.argsort(times)
    design = Design(is_event, None, design.weights, design.clusters)[order].observed()[1]
    ranks, times, is_event = ranks[order], times[order], design.is_positive
    weights, events = np.ones(len(keys)) if design.weights is None else design.weights, np.flatnonzero(is_event)

    def as_first() -> tuple[Array, Array]:
        later = len(times) - np.searchsorted(times, times[events], "right")
        top = ranks.max(initial=0)
        return _weight_below(top - ranks[::-1], weights[::-1], later, top - ranks[events])

    def as_second() -> tuple[Array, Array]:
        return _weight_below(ranks[events], weights[events], np.searchsorted(times[events], times), ranks)

    (won, pairs), (lost_to, faced) = run_both(as_first, as_second, size=len(keys))
    if not (total := weights[events] @ pairs):
        return Estimate(np.nan, np.nan, np.nan)
    c = float(np.clip(weights[events] @ won / total, 0, 1))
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


def _weight_below(values: Array, weights: Array, lengths: Array, limits: Array) -> tuple[Array, Array]:
    """For each length and limit: the weight of the first values that are below it, ties counting half; and of all.

    A wavelet matrix answers every query at once, one bit at a time, so the time is n log n.
    """
    start, end, below = np.zeros_like(lengths), lengths, np.zeros(len(lengths))
    everything = cumulative(weights)[lengths]
    for bit in reversed(range(int(max(values.max(initial=0), limits.max(initial=0))).bit_length())):
        check_cancelled()
        is_zero, is_above = (values >> bit) & 1 == 0, (limits >> bit) & 1 == 1
        zeros, weight = cumulative(is_zero), cumulative(weights * is_zero)
        below += is_above * (weight[end] - weight[start])
        start, end = (np.where(is_above, zeros[-1] + at - (own := zeros[at]), own) for at in (start, end))
        order = np.concatenate([np.flatnonzero(is_zero), np.flatnonzero(~is_zero)])
        values, weights = values[order], weights[order]
    tied = cumulative(weights)
    return below + (tied[end] - tied[start]) / 2, everything

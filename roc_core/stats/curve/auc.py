"""The area under the curve, its variance and its intervals.

Functions of `tp` and `fp` work along the last axis, so they serve one curve, a slice of it, or many curves.
"""

import math
from typing import Any, Literal

import numpy as np

from roc_core.common.arrays import Array
from roc_core.problem import Problem
from roc_core.stats.curve.counts import Counts
from roc_core.stats.inference.intervals import NO_VARIANCE, Estimate, normal, wilson, z_of

AucMethod = Literal["wilson", "logit", "wald", "bootstrap"]


def twice_the_wins(tp: Array, fp: Array) -> Any:
    """Positive-negative pairs in the right order count two, and tied pairs one."""
    # Not a dot product, for which BLAS would wake its threads.
    return np.einsum("...i,...i", np.diff(fp), tp[..., 1:] + tp[..., :-1])


def area_under_curve(counts: Counts) -> float:
    """Undefined unless both classes are there."""
    positives, negatives = counts.total_positive, counts.total_negative
    if not (pairs := positives * negatives):
        return math.nan
    if counts.is_weighted:
        return min(float(counts.total(twice_the_wins) / (2 * pairs)), 1.0)
    if len(counts.keys) == positives + negatives:  # With no ties, a rank sum is quicker.
        return float((int(counts.tp.sum()) - positives * (positives + 1) // 2) / pairs)
    exact = np.int64 if pairs < 2**62 else object
    wins = counts.total(lambda tp, fp: int(twice_the_wins(np.asarray(tp, exact), np.asarray(fp, exact))))
    return float(wins / (2 * pairs))


def placements(tp: Array, fp: Array, n_positive: Any, n_negative: Any) -> tuple[Array, Array]:
    """At each key: the share of negatives that a positive beats, and of positives that beat a negative."""
    return (
        1 - (fp[..., 1:] + fp[..., :-1]) / (2.0 * n_negative),
        (tp[..., 1:] + tp[..., :-1]) / (2.0 * n_positive),
    )


@np.errstate(divide="ignore", invalid="ignore")
def variance_of_steps(tp: Array, fp: Array, n_positive: Any, n_negative: Any, area: Any) -> Array:
    """DeLong, DeLong and Clarke-Pearson (1988). The result keeps a last axis of length one."""
    of_positives, of_negatives = placements(tp, fp, n_positive, n_negative)
    return np.asarray(
        sum(
            np.vecdot(np.diff(running).astype(float), (placed - area) ** 2)[..., None]
            / np.where(n > 1, n * (n - 1.0), np.nan)
            for running, placed, n in ((tp, of_positives, n_positive), (fp, of_negatives, n_negative))
        )
    )


def delong_variance(counts: Counts, area: float) -> float:
    """Undefined when a class has fewer than two subjects."""
    sizes = counts.total_positive, counts.total_negative
    if min(sizes) < 2 or math.isnan(area):
        return math.nan
    return float(counts.total(lambda tp, fp: variance_of_steps(tp, fp, *sizes, area))[0])


@np.errstate(divide="ignore", invalid="ignore")
def effective_trials(area: Any, variance: Any, smaller_class: Any) -> Array:
    """The number of trials in which a proportion would be as precise as this AUC.

    That is A (1 - A) / V, pulled towards the size of the smaller class where few subjects are out of order. By the
    Birnbaum-Klose bound, that size is the least that it can be. The pull is our own.
    """
    area = np.asarray(area, float)
    out_of_order = np.minimum(area, 1 - area)
    observed = np.where(variance > NO_VARIANCE * out_of_order, out_of_order * area * (1 - area) / variance, 0)
    return np.asarray((1 + observed) / (out_of_order + 1 / np.asarray(smaller_class, float)))


def wilson_interval(area: Any, trials: Any, z: float) -> Estimate:
    found = wilson(area * trials, (1 - area) * trials, z)
    return Estimate(np.asarray(area)[()], found.low[()], found.high[()])


def wald_interval(area: Any, variance: Any, confidence_level: float) -> Estimate:
    wide = normal(area, variance, confidence_level)
    return Estimate(area, np.maximum(wide.low, 0.0), np.minimum(wide.high, 1.0))


@np.errstate(divide="ignore", invalid="ignore", over="ignore")
def logit_interval(area: Any, variance: Any, n_positive: Any, n_negative: Any, level: float) -> Estimate:
    """DeLong's variance on the logit scale; at 0 and 1, where that has no width, Newcombe's interval."""
    area = np.asarray(area, float)
    logits = normal(np.log(area / (1 - area)), variance / (area * (1 - area)) ** 2, level)
    low, high = 1 / (1 + np.exp(-logits.low)), 1 / (1 + np.exp(-logits.high))
    if np.any((area == 0) | (area == 1)):
        limit = _newcombe_limit(np.asarray(n_positive, float), np.asarray(n_negative, float), level)
        low = np.select([area == 1, area == 0], [limit, 0.0], low)
        high = np.select([area == 1, area == 0], [1.0, 1 - limit], high)
    return Estimate(area[()], low[()], high[()])


def _newcombe_limit(m: Array, n: Array, confidence_level: float) -> Array:
    """The lower limit for an observed area of 1: Newcombe's (2006) score interval, found by bisection."""
    z, low = z_of(confidence_level), np.zeros_like(m)
    for halvings in range(1, 54):
        t = low + 0.5**halvings
        spread = t * (1 + ((m + n) / 2 - 1) * ((1 - t) / (2 - t) + t / (1 + t))) / (m * n)
        low = np.where(1 - t > z * z * spread, t, low)
    return low


def closed_form_interval(
    method: str, area: Any, variance: Any, sizes: tuple[Any, Any], confidence_level: float
) -> Estimate:
    """For one AUC, or arrays of them. `sizes` are the classes' effective sizes."""
    if method == "wilson":
        return wilson_interval(area, effective_trials(area, variance, np.minimum(*sizes)), z_of(confidence_level))
    if method == "logit":
        return logit_interval(area, variance, *sizes, confidence_level)
    if method == "wald":
        return wald_interval(area, variance, confidence_level)
    raise Problem(f'There is no method "{method}". Choose wilson, logit, wald or bootstrap.')

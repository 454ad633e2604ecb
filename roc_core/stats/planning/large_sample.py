"""The power and width of the default tests and intervals, from the exact variance of an AUC of binormal scores."""

import math
from statistics import NormalDist

import numpy as np

from roc_core.stats.curve.auc import effective_trials, wilson_interval
from roc_core.stats.inference.intervals import Estimate
from roc_core.stats.inference.mover import FEW
from roc_core.stats.planning.assumptions import Assumptions
from roc_core.stats.planning.size import Size

NORMAL = NormalDist()
NODES, WEIGHTS = np.polynomial.legendre.leggauss(32)


def power(assumed: Assumptions, size: Size) -> float:
    """By the normal approximation."""
    auc, other = assumed.expected, assumed.against
    variance = covariance(auc, auc, 1, size)
    if other is not None:
        variance += covariance(other, other, 1, size) - 2 * covariance(auc, other, assumed.correlation, size)
        under_null = max(variance, (_guarded_margin(assumed, other, size) / assumed.z) ** 2)
    elif assumed.null == 0.5:
        under_null = covariance(0.5, 0.5, 1, size)
    else:
        under_null = assumed.null * (1 - assumed.null) / float(effective_trials(auc, variance, size.smaller_class))
    return NORMAL.cdf((assumed.effect - assumed.z * math.sqrt(under_null)) / math.sqrt(variance))


def width(assumed: Assumptions, size: Size) -> float:
    """Of the interval in a study that finds just the expected AUC."""
    interval = _interval(assumed.expected, size, assumed.z)
    return float(interval.high - interval.low)


def _interval(auc: float, size: Size, z: float) -> Estimate:
    return wilson_interval(auc, effective_trials(auc, covariance(auc, auc, 1, size), size.smaller_class), z)


def _guarded_margin(assumed: Assumptions, other: float, size: Size) -> float:
    """How far the paired test's guard puts the lower limit below the difference; 0 where it is unlikely to act."""
    aucs = [assumed.expected, other]
    # Twice the guard's own bound, since a study may find fewer out of order than expected.
    if not size.is_unbalanced or (1 - max(aucs)) * size.smaller_class >= 2 * FEW:
        return 0
    first, second = sorted(aucs, reverse=True) if assumed.aim == "difference" else aucs
    down, up = first - _interval(first, size, assumed.z).low, _interval(second, size, assumed.z).high - second
    spread = math.sqrt(covariance(first, first, 1, size) * covariance(second, second, 1, size))
    correlation = covariance(first, second, assumed.correlation, size) / spread
    return math.sqrt(down**2 + up**2 - 2 * correlation * down * up)


def covariance(first: float, second: float, correlation: float, size: Size) -> float:
    """Of two AUCs' estimates. Only pairs that share a subject covary, and one subject is half a pair's variance."""
    same_pair, one_subject = (_wins_covariance(first, second, r) for r in (correlation, correlation / 2))
    return (same_pair + (size.total - 2) * one_subject) / (size.n_positive * size.n_negative)


def _wins_covariance(first: float, second: float, correlation: float) -> float:
    """Of two events with these chances: the bivariate normal density, integrated over the correlation's arcsine."""
    h, k, end = NORMAL.inv_cdf(first), NORMAL.inv_cdf(second), math.asin(correlation)
    angles = end * (NODES + 1) / 2
    heights = np.exp(-(h * h + k * k - 2 * h * k * np.sin(angles)) / (2 * np.cos(angles) ** 2))
    return float(WEIGHTS @ heights) * end / (4 * math.pi)

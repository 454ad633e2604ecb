"""A tested difference, and adjustments for testing several."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from roc_core.common.arrays import Array
from roc_core.stats.inference.intervals import Estimate, normal


@dataclass(frozen=True)
class Difference:
    """`first` minus `second`, on `n_rows` subjects. `p` is NaN where the test is undefined."""

    first: int
    second: int
    paired: bool
    n_rows: int
    difference: Estimate
    p: float
    p_adjusted: float = np.nan
    p_margin: float | None = None  # One-sided, that `first` is worse by the margin or more.
    is_approximate: bool = False  # Whether a normal approximation stood in for the bootstrap.
    is_widened: bool = False  # Whether few subjects were out of order, so that the score intervals were also asked.


def with_holm(family: Sequence[Difference]) -> list[Difference]:
    """Holm (1979). Undefined tests are not counted."""
    p = np.array([one.p for one in family], float)
    order = _ascending(p)
    p[order] = np.maximum.accumulate(p[order] * np.arange(len(order), 0, -1)).clip(max=1)
    return [replace(one, p_adjusted=adjusted) for one, adjusted in zip(family, p.tolist(), strict=True)]


def benjamini_hochberg(p: Array) -> Array:
    """Benjamini and Hochberg (1995). Undefined tests are not counted."""
    q, order = p.copy(), _ascending(p)[::-1]
    q[order] = np.minimum.accumulate(p[order] * len(order) / np.arange(len(order), 0, -1))
    return q


def _ascending(p: Array) -> Array:
    return np.argsort(p)[: np.count_nonzero(~np.isnan(p))]


def normal_p(difference: float, variance: float) -> float:
    """With no variance, no difference has p = 1, and any other cannot be tested."""
    if variance == 0:
        return 1.0 if difference == 0 else np.nan
    return math.erfc(abs(difference) / math.sqrt(2 * variance))


def t_test(difference: float, variance: float, df: float, confidence_level: float) -> tuple[Estimate, float]:
    """The interval and p from Student's t, which is the normal distribution if `df` is infinite."""
    if df == np.inf or not variance > 0:
        return normal(difference, variance, confidence_level), normal_p(difference, variance)
    from scipy.special import stdtr, stdtrit

    error = math.sqrt(variance)
    margin = float(stdtrit(df, (1 + confidence_level) / 2)) * error
    p = float(2 * stdtr(df, -abs(difference) / error))
    return Estimate(difference, difference - margin, difference + margin), p


def chi_square_p(chi_square: float, df: int, n_clusters: int | None) -> float:
    """With clusters, from Hotelling's F, since the covariance is then estimated from few units."""
    from scipy.special import chdtrc, fdtrc

    if not df:
        return 1.0
    if n_clusters is None:
        return float(chdtrc(df, chi_square))
    return float(fdtrc(df, n_clusters - df, chi_square * (n_clusters - df) / (df * (n_clusters - 1))))


def one_sided(two_sided: float, difference: float) -> float:
    """For the alternative that the difference is above zero."""
    return two_sided / 2 if difference > 0 else 1 - two_sided / 2

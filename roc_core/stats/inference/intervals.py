"""Confidence intervals for proportions and their ratios. Undefined values are NaN."""

from dataclasses import dataclass
from statistics import NormalDist
from typing import Any, Literal

import numpy as np

from roc_core.common.arrays import Array
from roc_core.common.formatting import share
from roc_core.problem import Problem

ProportionMethod = Literal["wilson", "exact"]

NO_VARIANCE = 1e-24  # Rounding leaves less than this where there is none.


@dataclass(frozen=True)
class Estimate:
    """A value and its interval: three floats, or three arrays of one shape."""

    estimate: Any
    low: Any
    high: Any

    @property
    def interval(self) -> tuple[float, float]:
        return float(self.low), float(self.high)

    def __repr__(self) -> str:
        shown = (f"{name}={value if np.ndim(value) else format(value, '.4g')}" for name, value in vars(self).items())
        return f"Estimate({', '.join(shown)})"

    def __getitem__(self, index: Any) -> "Estimate":
        return Estimate(self.estimate[index], self.low[index], self.high[index])


def z_of(confidence_level: float) -> float:
    if not 0.5 <= confidence_level <= 0.9999:
        raise Problem(
            f"The confidence level is {share(confidence_level)}. It must be from 50% to 99.99%.", "confidence"
        )
    return NormalDist().inv_cdf(0.5 + confidence_level / 2)


def normal(estimate: Any, variance: Any, confidence_level: float) -> Estimate:
    margin = z_of(confidence_level) * np.sqrt(variance)
    return Estimate(estimate, estimate - margin, estimate + margin)


def proportion(hits: Array, misses: Array, confidence_level: float, method: ProportionMethod) -> Estimate:
    """Wilson's (1927) score interval, or Clopper and Pearson's (1934) exact one."""
    if method == "wilson":
        return wilson(hits, misses, z_of(confidence_level))
    if method != "exact":
        raise Problem(f'There is no method "{method}". Choose wilson, or exact for Clopper-Pearson.')
    from scipy.special import betaincinv

    tail = (1 - confidence_level) / 2
    return _closed_at_the_ends(hits, misses, betaincinv(hits, misses + 1, tail), betaincinv(hits + 1, misses, 1 - tail))


@np.errstate(divide="ignore", invalid="ignore")
def wilson(hits: Array, misses: Array, z: float) -> Estimate:
    total = hits + misses
    centre, margin = hits + z * z / 2, z * np.sqrt(hits * misses / total + z * z / 4)
    return _closed_at_the_ends(hits, misses, (centre - margin) / (total + z * z), (centre + margin) / (total + z * z))


@np.errstate(divide="ignore", invalid="ignore")
def _closed_at_the_ends(hits: Array, misses: Array, low: Array, high: Array) -> Estimate:
    estimate = hits / (hits + misses)
    return Estimate(estimate, np.where(hits == 0, estimate, low), np.where(misses == 0, estimate, high))


@np.errstate(divide="ignore", invalid="ignore")
def log_interval(ratio: Array, variance_of_log: Array, confidence_level: float) -> Estimate:
    """The limits are NaN where the ratio is zero or infinite."""
    logs = normal(np.log(ratio), np.where((ratio > 0) & (ratio < np.inf), variance_of_log, np.nan), confidence_level)
    return Estimate(ratio, np.exp(logs.low), np.exp(logs.high))


def difference_of(first: Estimate, second: Estimate) -> Estimate:
    """Of two independent proportions, from their own limits (Newcombe 1998)."""
    gap = first.estimate - second.estimate
    down = np.hypot(first.estimate - first.low, second.high - second.estimate)
    return Estimate(gap, gap - down, gap + np.hypot(first.high - first.estimate, second.estimate - second.low))

"""Confidence intervals for proportions and their ratios. Undefined values are NaN."""

from dataclasses import dataclass
from statistics import NormalDist
from typing import Any, Literal

import numpy as np

from roc_core.common.arrays import Array
from roc_core.common.formatting import share
from roc_core.problem import Problem

ProportionMethod = Literal["wilson", "exact"]


@dataclass(frozen=True)
class Estimate:
    """A value and its interval: three floats, or three arrays of one shape."""

    estimate: Any
    low: Any
    high: Any

    def __repr__(self) -> str:
        shown = (f"{name}={value if np.ndim(value) else format(value, '.4g')}" for name, value in vars(self).items())
        return f"Estimate({', '.join(shown)})"

    @property
    def interval(self) -> tuple[float, float]:
        return float(self.low), float(self.high)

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


@np.errstate(divide="ignore", invalid="ignore")
def proportion(hits: Array, misses: Array, confidence_level: float, method: ProportionMethod) -> Estimate:
    """Wilson's (1927) score interval, or Clopper and Pearson's (1934) exact one."""
    total = hits + misses
    if method == "exact":
        from scipy.special import betaincinv

        tail = (1 - confidence_level) / 2
        low, high = betaincinv(hits, misses + 1, tail), betaincinv(hits + 1, misses, 1 - tail)
    elif method == "wilson":
        z = z_of(confidence_level)
        centre, margin = hits + z * z / 2, z * np.sqrt(hits * misses / total + z * z / 4)
        low, high = (centre - margin) / (total + z * z), (centre + margin) / (total + z * z)
    else:
        raise Problem(f'There is no method "{method}". Choose wilson, or exact for Clopper-Pearson.')
    estimate = hits / total
    return Estimate(estimate, np.where(hits == 0, estimate, low), np.where(misses == 0, estimate, high))


@np.errstate(divide="ignore", invalid="ignore")
def likelihood_ratio(a: Array, of_a: Array, b: Array, of_b: Array, confidence_level: float) -> Estimate:
    """(a / of_a) / (b / of_b) with the log interval of Simel et al. (1991); none if a or b is zero."""
    estimate = (a / of_a) / (b / of_b)
    variance = np.where((a > 0) & (b > 0), (1 / a - 1 / of_a) + (1 / b - 1 / of_b), np.nan)
    logs = normal(np.log(estimate), variance, confidence_level)
    return Estimate(estimate, np.exp(logs.low), np.exp(logs.high))

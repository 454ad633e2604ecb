"""A ROC curve: its counts, and the area under it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from roc_core.problem import Problem
from roc_core.stats.curve.auc import area_under_curve, delong_variance, logit_interval, wald_interval
from roc_core.stats.curve.counts import Counts
from roc_core.stats.inference.intervals import Estimate


@dataclass(frozen=True, eq=False)
class Curve(Counts):
    """`n_dropped` counts the rows that were left out of it."""

    n_dropped: int = 0
    is_single_precision: bool = False

    @cached_property
    def auc(self) -> float:
        return area_under_curve(self)

    @cached_property
    def auc_variance(self) -> float:
        """DeLong's. NaN when a class has one subject."""
        return delong_variance(self, self.auc)


@dataclass(frozen=True)
class CurveSummary:
    """What is known of a curve without its arrays. `n_distinct` is the number of different scores."""

    auc: float
    n_positive: int
    n_negative: int
    n_dropped: int
    n_distinct: int

    @property
    def has_both_classes(self) -> bool:
        return self.n_positive > 0 and self.n_negative > 0


def summary_of(curve: Curve) -> CurveSummary:
    return CurveSummary(curve.auc, curve.n_positive, curve.n_negative, curve.n_dropped, len(curve.keys))


def auc_estimate(curve: Curve, method: str, confidence_level: float) -> Estimate:
    """The AUC with an interval that needs no resampling."""
    if not curve.has_both_classes:
        return Estimate(np.nan, np.nan, np.nan)
    if method == "logit":
        return logit_interval(curve.auc, curve.auc_variance, curve.n_positive, curve.n_negative, confidence_level)
    if method == "wald":
        return wald_interval(curve.auc, curve.auc_variance, confidence_level)
    raise Problem(f'There is no method "{method}". Choose logit, wald or bootstrap.')

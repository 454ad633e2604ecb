"""A ROC curve, with methods that answer the next question."""

import math
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from roc_core.common.arrays import Array
from roc_core.problem import Problem
from roc_core.stats.curve import curve
from roc_core.stats.curve.auc import AucMethod
from roc_core.stats.curve.calibration import Calibration, calibration, net_benefit, why_not_probabilities
from roc_core.stats.curve.partial_auc import Focus, PartialAuc, PartialRange
from roc_core.stats.curve.precision import average_precision
from roc_core.stats.cutoffs.confusion import Confusion, rates
from roc_core.stats.cutoffs.goal import Goal, checked_prevalence
from roc_core.stats.cutoffs.search import choose
from roc_core.stats.cutoffs.zones import Zones, grey_zone_cutoffs, zones
from roc_core.stats.inference.bootstrap import Band, BootstrapStatistics, bootstrap
from roc_core.stats.inference.intervals import ProportionMethod
from roc_core.stats.inference.out_of_bag import Validation
from roc_core.stats.inference.resampling import Seed


@dataclass(frozen=True)
class Cutoff:
    """One cutoff, its 2x2 table and its rates. An undefined rate is NaN."""

    value: float
    rule: str
    tp: int
    fp: int
    tn: int
    fn: int
    sensitivity: float
    specificity: float
    ppv: float
    npv: float
    lr_positive: float
    lr_negative: float
    flagged: float
    prevalence: float | None
    tied: tuple[float, ...] = field(default=(), repr=False)

    def interval(
        self, rate: str, *, confidence_level: float = 0.95, method: ProportionMethod = "wilson"
    ) -> tuple[float, float]:
        """The interval of the rate with that name, such as "sensitivity"."""
        table = Confusion(self.tp, self.fp, self.tn, self.fn)
        return rates(table, confidence_level, method, self.prevalence)[rate].interval


@dataclass(frozen=True, eq=False, repr=False)
class Curve(curve.Curve):
    """A ROC curve. `n_dropped` counts the rows that were left out of it."""

    def __repr__(self) -> str:
        sizes = f"n_positive={self.n_positive}, n_negative={self.n_negative}, n_dropped={self.n_dropped}"
        return f"Curve(auc={self.auc:.4f}, {sizes}, direction={self.direction!r})"

    @property
    def cutoffs(self) -> Array:
        """The cutoff of each point, under the rule that includes it."""
        return self.cutoffs_at(np.arange(len(self.tp)), strict=False)

    @property
    def sensitivity(self) -> Array:
        return self.tp / self.n_positive

    @property
    def specificity(self) -> Array:
        return np.asarray((self.n_negative - self.fp) / self.n_negative)

    @property
    def auc_error_bound(self) -> float:
        """How far the AUC could move if the ties were broken: all that binning the scores can have cost."""
        tied_pairs = self.total(lambda tp, fp: np.diff(tp).astype(float) @ np.diff(fp))
        return float(tied_pairs / (2 * self.n_positive * self.n_negative))

    def auc_interval(
        self,
        method: AucMethod = "logit",
        *,
        confidence_level: float = 0.95,
        n_resamples: int = 2000,
        rng: Seed = 0,
    ) -> tuple[float, float]:
        if method == "bootstrap":
            return bootstrap(self, BootstrapStatistics(), n_resamples, rng, confidence_level).auc
        return curve.auc_estimate(self, method, confidence_level).interval

    def at(self, cutoff: float, *, strict: bool = False, prevalence: float | None = None) -> Cutoff:
        """`strict` leaves scores equal to the cutoff negative."""
        if math.isnan(cutoff):
            raise Problem("The cutoff is not a number.")
        if self.is_single_precision:  # As NumPy compares: a score of 0.7 must reach a cutoff of 0.7.
            cutoff = float(np.float32(cutoff))
        return self._cutoff(float(cutoff), strict, Goal(prevalence=prevalence), ())

    def best(self, criterion: str = "youden", *, strict: bool = False, **limits: Any) -> Cutoff:
        """`limits`: min_sensitivity, min_specificity, min_ppv, max_flagged, cost_ratio, prevalence."""
        goal = Goal(criterion, **limits)
        tied = self.cutoffs_at(choose(self, goal, strict).tied, strict).tolist()
        return self._cutoff(tied[-1], strict, goal, tuple(sorted(tied)))

    def validate(
        self,
        criterion: str = "youden",
        *,
        n_resamples: int = 2000,
        rng: Seed = 0,
        confidence_level: float = 0.95,
        strict: bool = False,
        **limits: Any,
    ) -> Validation:
        """Choose as `best` does in each resample, and judge on the rows that it left out."""
        goal = Goal(criterion, **limits)
        choose(self, goal, strict)  # Says so if the constraints conflict.
        found = bootstrap(
            self, BootstrapStatistics(goal=goal, strict=strict), n_resamples, rng, confidence_level
        ).validation
        assert found is not None
        return found

    def band(self, *, n_resamples: int = 2000, rng: Seed = 0, confidence_level: float = 0.95) -> Band:
        found = bootstrap(self, BootstrapStatistics(band=True), n_resamples, rng, confidence_level).band
        assert found is not None
        return found

    def partial_auc(self, focus: Focus, low: float, high: float) -> PartialAuc:
        return PartialAuc.of(self, PartialRange(focus, low, high))

    def partial_auc_interval(
        self,
        focus: Focus,
        low: float,
        high: float,
        *,
        n_resamples: int = 2000,
        rng: Seed = 0,
        confidence_level: float = 0.95,
    ) -> tuple[float, float]:
        """Of the raw area."""
        found = bootstrap(
            self, BootstrapStatistics(partial_range=PartialRange(focus, low, high)), n_resamples, rng, confidence_level
        ).partial_auc
        assert found is not None
        return found

    def grey_zone(
        self,
        sensitivity: float = 0.95,
        specificity: float = 0.95,
        *,
        strict: bool = False,
        prevalence: float | None = None,
    ) -> Zones:
        """A cutoff to rule out with this sensitivity, and one to rule in with this specificity."""
        cutoffs = grey_zone_cutoffs(self, sensitivity, specificity, strict)
        return zones(self, *cutoffs, strict, checked_prevalence(prevalence))

    def average_precision(self, *, prevalence: float | None = None) -> float:
        return average_precision(self, checked_prevalence(prevalence))

    def calibration(self, *, confidence_level: float = 0.95) -> Calibration:
        return calibration(self._as_probabilities(), confidence_level)

    def net_benefit(self, thresholds: ArrayLike, *, prevalence: float | None = None) -> Array:
        """Of treating those at or above each threshold probability."""
        return net_benefit(self._as_probabilities(), np.asarray(thresholds, float), checked_prevalence(prevalence))[0]

    def _as_probabilities(self) -> "Curve":
        if reason := why_not_probabilities(self):
            raise Problem(f"The score is not a probability: {reason}.")
        return self

    def _cutoff(self, value: float, strict: bool, goal: Goal, tied: tuple[float, ...]) -> Cutoff:
        table = Confusion.at(self, self.points_at(value, strict))
        cells = {name: int(count) for name, count in vars(table).items()}
        found = {name: float(r.estimate) for name, r in rates(table, prevalence=goal.prevalence).items()}
        values: dict[str, Any] = cells | found
        return Cutoff(value, self.rule(strict), prevalence=goal.prevalence, tied=tied, **values)

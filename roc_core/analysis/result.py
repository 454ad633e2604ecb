"""One curve with its cutoff."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from roc_core.analysis.scale import Scale
from roc_core.analysis.spec import Spec
from roc_core.common import cache
from roc_core.common.arrays import Array
from roc_core.common.formatting import number, shortened
from roc_core.stats.curve.calibration import Calibration, calibration, calibration_bins, why_not_probabilities
from roc_core.stats.curve.curve import Curve
from roc_core.stats.curve.partial_auc import PartialAuc
from roc_core.stats.cutoffs.confusion import Confusion, rates
from roc_core.stats.cutoffs.goal import Goal
from roc_core.stats.cutoffs.search import Choice, choose
from roc_core.stats.cutoffs.zones import Zones, grey_zone_cutoffs, zones
from roc_core.stats.inference.bootstrap import BootstrapResult, BootstrapStatistics, bootstrap
from roc_core.stats.inference.intervals import Estimate
from roc_core.stats.inference.out_of_bag import Validation

NO_INTERVAL = (np.nan, np.nan)


@dataclass(frozen=True, eq=False)
class Result:
    """`choice` is set only on the rows where the criterion chose the cutoff.

    `whole` holds the score's curves over all rows, the choosing rows first. `key` names the curve in the cache.
    """

    spec: Spec
    scale: Scale
    curve: Curve
    key: Hashable
    whole: Sequence[Curve]
    cutoff: float
    is_typed: bool
    choice: Choice | None = None
    group: str | None = None
    is_held_out: bool = False

    @property
    def score(self) -> str:
        return self.scale.score

    @property
    def name(self) -> str:
        return shortened(self.score if self.group is None else self.group)

    @property
    def rule(self) -> str:
        return self.curve.rule(self.spec.cutoffs.strict)

    @cached_property
    def text(self) -> str:
        """The cutoff as it is typed in."""
        if self.is_typed:
            return self.scale.names.get(self.cutoff) or number(self.cutoff)
        return self.texts([self.cutoff])[0]

    @property
    def condition(self) -> str:
        return self.scale.condition(self.cutoff, self.text, self.rule)

    @property
    def tied(self) -> Array:
        if self.choice is None:
            return np.array([])
        return np.sort(self.curve.cutoffs_at(self.choice.tied, self.spec.cutoffs.strict))

    @property
    def youden_point(self) -> int:
        how = Goal(), self.spec.cutoffs.strict
        return cache.get_or_compute((self.key, *how), lambda: choose(self.curve, *how)).point

    @cached_property
    def auc(self) -> Estimate:
        curve, spec = self.curve, self.spec
        if not curve.has_both_classes:
            return Estimate(curve.auc, *NO_INTERVAL)
        if spec.inference.auc_interval == "bootstrap":
            return Estimate(curve.auc, *self.resampled.auc)
        return Estimate(
            curve.auc, *curve.auc_interval(spec.inference.auc_interval, confidence_level=spec.inference.confidence)
        )

    @property
    def auc_method(self) -> str:
        is_perfect = self.curve.auc in (0, 1) and self.spec.inference.auc_interval == "logit"
        return "newcombe" if is_perfect else self.spec.inference.auc_interval

    @cached_property
    def resampled(self) -> BootstrapResult:
        spec = self.spec
        goal = spec.cutoffs.goal if spec.cutoffs.out_of_bag and self.choice else None
        wanted = BootstrapStatistics(
            spec.inference.band and self.group is None,
            spec.inference.partial_range,
            goal,
            spec.cutoffs.strict and goal is not None,
        )
        how = wanted, spec.inference.resamples, spec.inference.seed, spec.inference.confidence
        return cache.get_or_compute((self.key, how), lambda: bootstrap(self.curve, *how))

    @property
    def validation(self) -> Validation | None:
        return self.resampled.validation if self.spec.cutoffs.out_of_bag and self.choice else None

    @cached_property
    def partial_auc(self) -> PartialAuc | None:
        if (part := self.spec.inference.partial_range) is None or not self.curve.has_both_classes:
            return None
        return cache.get_or_compute((self.key, part), lambda: PartialAuc.of(self.curve, part))

    @property
    def partial_estimates(self) -> tuple[Estimate, Estimate] | None:
        """Raw and standardised, with their bootstrap intervals."""
        if not (found := self.partial_auc) or not (part := self.spec.inference.partial_range):
            return None
        ends = self.resampled.partial_auc or NO_INTERVAL
        scaled = NO_INTERVAL if np.isnan(found.standardized) else map(part.standardized, ends)
        return Estimate(found.raw, *ends), Estimate(found.standardized, *scaled)

    @cached_property
    def zones(self) -> Zones | None:
        """Like the cutoff, the zones' limits come from the choosing rows."""
        spec = self.spec
        if (goals := spec.cutoffs.grey_zone) is None or not self.curve.has_both_classes:
            return None
        key = self.key, goals, spec.cutoffs.strict
        cutoffs = cache.get_or_compute(key, lambda: grey_zone_cutoffs(self.whole[0], *goals, spec.cutoffs.strict))
        return zones(self.curve, *cutoffs, spec.cutoffs.strict, spec.cutoffs.prevalence)

    @property
    def average_precision(self) -> float:
        prevalence = self.spec.cutoffs.prevalence
        key = self.key, "average precision", prevalence
        return cache.get_or_compute(key, lambda: self.curve.average_precision(prevalence=prevalence))

    @property
    def not_probabilities(self) -> str | None:
        """Why the score cannot be read as probabilities, if so."""
        if self.scale.names:
            return "it is a grade" if self.scale.is_ordinal else "it has results beyond a limit"
        return next(filter(None, map(why_not_probabilities, self.whole)), None)

    @property
    def calibration(self) -> Calibration | None:
        if self.not_probabilities or not self.curve.has_both_classes:
            return None
        level = self.spec.inference.confidence
        return cache.get_or_compute((self.key, "calibration", level), lambda: calibration(self.curve, level))

    @property
    def calibration_bins(self) -> tuple[Array, Estimate]:
        how = self.spec.inference.confidence, self.spec.inference.proportion_interval
        return cache.get_or_compute((self.key, "bins", how), lambda: calibration_bins(self.curve, *how))

    def texts(self, cutoffs: Array | Sequence[float]) -> list[str]:
        return self.scale.texts(np.asarray(cutoffs), self.whole, self.spec.cutoffs.strict)

    def table_at(self, cutoffs: Array | float) -> Confusion:
        return Confusion.at(self.curve, self.curve.points_at(cutoffs, self.spec.cutoffs.strict))

    def rates_at(self, cutoffs: Array | float) -> dict[str, Estimate]:
        spec = self.spec
        return rates(
            self.table_at(cutoffs),
            spec.inference.confidence,
            spec.inference.proportion_interval,
            spec.cutoffs.prevalence,
        )

    def per_thousand(self, cutoffs: Array | float) -> Confusion:
        """The table for 1,000 people at the prevalence in use."""
        table = self.spec.cutoffs.goal.weighted(self.table_at(cutoffs), self.curve)
        with np.errstate(invalid="ignore"):
            return Confusion(*(1000 * cell / table.total for cell in vars(table).values()))

    def meets(self, constraint: str, cutoffs: Array | float) -> Array:
        goal = self.spec.cutoffs.goal
        return goal.meets(constraint, goal.weighted(self.table_at(cutoffs), self.curve))

    def spread_cutoffs(self, most: int) -> Array:
        """Every attainable cutoff, or about `most` exact ones along the curve; this one too. Ascending."""
        curve, strict = self.curve, self.spec.cutoffs.strict
        points, attainable = curve.spread(np.linspace(0, 1, most // 2)), curve.attainable(strict)
        points = points.clip(attainable.start, attainable.stop - 1)
        return np.union1d(curve.cutoffs_at(points, strict), [self.cutoff])

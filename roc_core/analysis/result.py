"""One curve with its cutoff."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from typing import TypeVar, TypeVarTuple

import numpy as np

from roc_core.analysis.cached import CurveSpec, curve_in, curve_statistic
from roc_core.analysis.horizon_words import horizon_words
from roc_core.analysis.outline import Outline, outline_of, spread_cutoffs
from roc_core.analysis.sample import Subset
from roc_core.analysis.scale import Scale
from roc_core.analysis.spec import Spec
from roc_core.common.arrays import Array
from roc_core.common.concurrency import RESAMPLING
from roc_core.common.formatting import number
from roc_core.common.properties import cached_property
from roc_core.stats.curve.binormal import Binormal, binormal
from roc_core.stats.curve.counts import Direction, rule_of
from roc_core.stats.curve.curve import Curve, CurveSummary, auc_estimate, summary_of
from roc_core.stats.curve.partial_auc import PartialAuc
from roc_core.stats.curve.precision import average_precision
from roc_core.stats.cutoffs.confusion import Confusion
from roc_core.stats.cutoffs.goal import Goal
from roc_core.stats.cutoffs.rates import rates
from roc_core.stats.cutoffs.search import Choice, choose
from roc_core.stats.cutoffs.zones import Zones, grey_zone_cutoffs, zones
from roc_core.stats.inference.bootstrap import BootstrapResult, BootstrapStatistics, bootstrap
from roc_core.stats.inference.intervals import Estimate
from roc_core.stats.inference.out_of_bag import Validation
from roc_core.tables.table import Table

Value = TypeVar("Value")
Arguments = TypeVarTuple("Arguments")

NO_INTERVAL = (np.nan, np.nan)


@dataclass(frozen=True, eq=False)
class Result:
    """`choice` is set only on the rows where the criterion chose the cutoff."""

    table: Table
    spec: Spec
    curve_spec: CurveSpec
    scale: Scale
    cutoff: float
    is_typed: bool
    choice: Choice | None = None

    @cached_property
    def curve(self) -> Curve:
        """Eight long curves outgrow the cache, so a view of all scores prefers `summary`, `outline` and `statistic`."""
        return curve_in(self.table, self.curve_spec)

    @cached_property
    def whole(self) -> list[Curve]:
        """The score's curves over all rows: the training set's, then any validation set's."""
        return [curve_in(self.table, own) for own in self.curve_spec.whole]

    def statistic(self, function: Callable[[Curve, *Arguments], Value], *arguments: *Arguments) -> Value:
        """`function(self.curve, *arguments)`, cached."""
        return curve_statistic(self.table, self.curve_spec, function, *arguments)

    @cached_property
    def summary(self) -> CurveSummary:
        return self.statistic(summary_of)

    @property
    def n_subjects(self) -> int:
        """Those whose class is known."""
        return self.summary.n_positive + self.summary.n_negative

    def outline(self, most_points: int) -> Outline:
        return outline_of(self.table, self.curve_spec, self.spec.cutoffs.strict, most_points, self.cutoff)

    @property
    def subset(self) -> Subset:
        return self.curve_spec.subset

    @property
    def group(self) -> str | None:
        return self.subset.group

    @property
    def positive_class(self) -> str | None:
        """With a score for each class, the one that this curve sets against the rest."""
        return self.spec.scores.class_of(self.score)

    @property
    def is_model(self) -> bool:
        return self.score in dict(self.spec.scores.models)

    @property
    def horizon(self) -> float | None:
        return self.subset.horizon

    @property
    def is_validation(self) -> bool:
        return self.subset.is_validation

    @property
    def score(self) -> str:
        return self.scale.score

    @property
    def name(self) -> str:
        if self.group is None:
            return self.whole_name
        return self.spec.names.of_value(str(self.spec.study.group), self.group)

    @property
    def whole_name(self) -> str:
        """The name of the curve over all groups."""
        if (label := self.positive_class) is None:
            return self.scale.name
        return f"{self.spec.names.of_value(str(self.spec.study.outcome), label)} vs rest"

    @property
    def set_name(self) -> str:
        """Empty where there is no validation set."""
        return self.spec.names.of_set(self.is_validation) if self.spec.study.validation else ""

    @property
    def in_set(self) -> str:
        """The ending of a phrase, such as " in the training set". Empty where there is no validation set."""
        return f" in the {self.set_name}" if self.set_name else ""

    @property
    def at_horizon(self) -> str:
        """The ending of a name, such as " at 365 days". Empty without follow-up."""
        return "" if self.horizon is None else f" at {horizon_words(self.spec, self.horizon)}"

    @property
    def direction(self) -> Direction:
        return self.spec.scores.direction(self.score)

    @property
    def rule(self) -> str:
        return rule_of(self.direction, self.spec.cutoffs.strict)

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
        return self.statistic(choose, Goal(), self.spec.cutoffs.strict).point

    @cached_property
    def auc(self) -> Estimate:
        inference = self.spec.inference
        if inference.auc_interval != "bootstrap":
            return self.statistic(auc_estimate, inference.auc_interval, inference.confidence)
        ends = self.resampled.auc if self.summary.has_both_classes else None
        return Estimate(self.summary.auc, *(ends or NO_INTERVAL))

    @property
    def auc_method(self) -> str:
        method = self.spec.inference.auc_interval
        return "newcombe" if method == "logit" and self.summary.auc in (0, 1) else method

    @cached_property
    def resampled(self) -> BootstrapResult:
        """What does not depend on the cutoff, so that a new goal leaves it as it is."""
        inference = self.spec.inference
        wanted = BootstrapStatistics(
            auc=inference.auc_interval == "bootstrap",
            band=inference.band and self.group is None,
            partial_range=inference.partial_range,
            method=inference.band_interval,
        )
        return self._bootstrap(wanted)

    @property
    def out_of_bag(self) -> Validation | None:
        cutoffs = self.spec.cutoffs
        if not (cutoffs.out_of_bag and self.choice):
            return None
        return self._bootstrap(BootstrapStatistics(goal=cutoffs.goal.essential, strict=cutoffs.strict)).validation

    def _bootstrap(self, wanted: BootstrapStatistics) -> BootstrapResult:
        inference = self.spec.inference
        return self.statistic(_bootstrap_in_turn, wanted, inference.resamples, inference.seed, inference.confidence)

    @cached_property
    def partial_auc(self) -> PartialAuc | None:
        if (part := self.spec.inference.partial_range) is None or not self.summary.has_both_classes:
            return None
        return self.statistic(PartialAuc.of, part)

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
        """Like the cutoff, the zones' limits come from the training set."""
        cutoffs = self.spec.cutoffs
        if (goals := cutoffs.grey_zone) is None or not self.summary.has_both_classes:
            return None
        limits = curve_statistic(self.table, self.curve_spec.whole[0], grey_zone_cutoffs, *goals, cutoffs.strict)
        return zones(self.curve, *limits, cutoffs.strict, cutoffs.prevalence) if limits else None

    @property
    def average_precision(self) -> float:
        return self.statistic(average_precision, self.spec.cutoffs.prevalence)

    @property
    def binormal(self) -> Binormal | None:
        inference = self.spec.inference
        return self.statistic(binormal, inference.confidence) if inference.smooth else None

    def texts(self, cutoffs: Array | Sequence[float]) -> list[str]:
        return self.scale.texts(np.asarray(cutoffs), self.whole, self.spec.cutoffs.strict)

    def worded(self, cutoffs: Array | Sequence[float]) -> list[str]:
        """`texts` to be read, not typed in."""
        return list(map(self.scale.worded, map(float, cutoffs), self.texts(cutoffs)))

    def table_at(self, cutoffs: Array | float) -> Confusion:
        return Confusion.at(self.curve, self.curve.points_at(cutoffs, self.spec.cutoffs.strict))

    def rates_at(self, cutoffs: Array | float) -> dict[str, Estimate]:
        inference, points = self.spec.inference, self.curve.points_at(cutoffs, self.spec.cutoffs.strict)
        return rates(
            self.curve, points, inference.confidence, inference.proportion_interval, self.spec.cutoffs.prevalence
        )

    def per_thousand(self, cutoffs: Array | float) -> Confusion:
        """The table for 1,000 people at the prevalence in use."""
        table = self.spec.cutoffs.goal.weighted(self.table_at(cutoffs))
        with np.errstate(invalid="ignore"):
            return Confusion(*(1000 * cell / table.total for cell in vars(table).values()))

    def meets(self, constraint: str, cutoffs: Array | float) -> Array:
        goal = self.spec.cutoffs.goal
        return goal.meets(constraint, goal.weighted(self.table_at(cutoffs)))

    def spread_cutoffs(self, most: int) -> Array:
        """Every attainable cutoff, or about `most` exact ones along the curve; this one too. Ascending."""
        return spread_cutoffs(self.curve, self.spec.cutoffs.strict, most, self.cutoff)


def _bootstrap_in_turn(
    curve: Curve, wanted: BootstrapStatistics, resamples: int, seed: int, confidence: float
) -> BootstrapResult:
    with nullcontext() if wanted.is_empty else RESAMPLING.taken():
        return bootstrap(curve, wanted, resamples, seed, confidence)

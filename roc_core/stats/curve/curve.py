"""A ROC curve: its counts, its design, and the area under it."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from roc_core.common.arrays import Array
from roc_core.common.properties import cached_property
from roc_core.stats.curve.auc import (
    area_under_curve,
    closed_form_interval,
    delong_variance,
    effective_trials,
    placements,
)
from roc_core.stats.curve.counting import class_totals
from roc_core.stats.curve.counts import Counts, Direction, sign_of
from roc_core.stats.curve.ordering import ByKey, by_row, sorted_runs
from roc_core.stats.design.design import Design
from roc_core.stats.design.ordered import OrderedDesign
from roc_core.stats.inference.differences import normal_p
from roc_core.stats.inference.intervals import Estimate


@dataclass(frozen=True, eq=False)
class Curve(Counts):
    """`ordered` is kept where rows are clustered or weighted, since the counts then do not give the variances.

    `n_dropped` counts the rows that were left out, and `n_censored` those whose class at the horizon is unknown.
    """

    ordered: OrderedDesign | None = None
    n_dropped: int = 0
    n_censored: int | None = None
    is_single_precision: bool = False
    variance_factor: float = 1.0

    @classmethod
    def under(cls, design: Design, scores: Array, direction: Direction = "higher") -> Self:
        """No score may be missing."""
        known, observed = design.observed()
        n_censored = None if design.follow_up is None else len(design) - len(observed)
        if observed.is_simple:
            counts = Counts.of(observed.is_positive, scores[known], observed.counts, direction)
            return cls(**vars(counts), n_censored=n_censored)
        keys, order, edges = sorted_runs(np.multiply(sign_of(direction), scores[known], dtype=float))
        ordered = observed[order]
        del known, observed, order  # A quarter of the peak on large data.
        totals = class_totals(ordered.is_positive, ordered.sizes, edges)
        return cls(keys, *totals, direction, OrderedDesign(ordered, edges), n_censored=n_censored)

    @property
    def nbytes(self) -> int:
        return super().nbytes + (self.ordered.nbytes if self.ordered else 0)

    @property
    def n_positive(self) -> int:
        """Subjects, whatever their weights."""
        return self.ordered.design.n_by_class[0] if self.ordered else int(self.total_positive)

    @property
    def n_negative(self) -> int:
        return self.ordered.design.n_by_class[1] if self.ordered else int(self.total_negative)

    @property
    def n_clusters(self) -> int | None:
        return self.ordered.design.n_clusters if self.ordered else None

    @property
    def effective_sizes(self) -> tuple[float, float]:
        return self.ordered.design.effective_sizes if self.ordered else (self.n_positive, self.n_negative)

    def subjects_at(self, points: Array) -> tuple[Array, Array]:
        """How many positives and negatives these points call positive, whatever their weights."""
        if self.ordered is None or not self.is_weighted:
            return self.tp[points], self.fp[points]
        positives = np.searchsorted(self.ordered.positive_rows, self.ordered.edges[points])
        return positives, self.ordered.edges[points] - positives

    @cached_property
    def auc(self) -> float:
        return area_under_curve(self)

    @cached_property
    def auc_variance(self) -> float:
        """DeLong's, or the design's. NaN when a class has one subject."""
        if self.ordered is None or not self.has_both_classes:
            return self.variance_factor * delong_variance(self, self.auc)
        totals = self.unit_influences()
        return self.variance_factor * float(totals @ totals)

    def auc_influences(self, design: Design) -> ByKey:
        """At each key, the influence on the AUC of a positive and of a negative: its placement less the AUC."""
        auc, sizes, corrections = self.auc, (self.total_positive, self.total_negative), design.corrections()

        def at(keys: slice) -> tuple[Array, Array]:
            points = slice(keys.start, keys.stop + 1)
            sides = placements(self.tp[points], self.fp[points], *sizes)
            for side, size, correction in zip(sides, sizes, corrections, strict=True):
                side -= auc
                side *= correction / size
            return sides

        return at

    def unit_influences(self) -> Array:
        """On the AUC, of each cluster or else each weighted row."""
        assert self.ordered is not None
        design = self.ordered.design
        return design.totals(by_row(self.auc_influences(design), design.is_positive, self.ordered.edges))


@dataclass(frozen=True)
class CurveSummary:
    """What is known of a curve without its arrays. `n_distinct` is the number of different scores."""

    auc: float
    n_positive: int
    n_negative: int
    n_dropped: int
    n_distinct: int
    n_clusters: int | None
    n_censored: int | None
    is_weighted: bool

    @property
    def has_both_classes(self) -> bool:
        return self.n_positive > 0 and self.n_negative > 0


def summary_of(curve: Curve) -> CurveSummary:
    sizes = curve.n_positive, curve.n_negative, curve.n_dropped, len(curve.keys)
    return CurveSummary(curve.auc, *sizes, curve.n_clusters, curve.n_censored, curve.is_weighted)


def auc_estimate(curve: Curve, method: str, confidence_level: float) -> Estimate:
    """The AUC with an interval that needs no resampling."""
    if not curve.has_both_classes:
        return Estimate(np.nan, np.nan, np.nan)
    return closed_form_interval(method, curve.auc, curve.auc_variance, curve.effective_sizes, confidence_level)


def auc_p(curve: Curve, method: str) -> float:
    """Against 0.5, by inverting the method's own interval, so that the two never disagree."""
    auc, variance, (m, n) = curve.auc, curve.auc_variance, curve.effective_sizes
    if not curve.has_both_classes:
        return np.nan
    if method == "wilson":
        return normal_p(auc - 0.5, 0.25 / float(effective_trials(auc, variance, min(m, n))))
    if method == "wald":
        return normal_p(auc - 0.5, variance)
    if auc in (0, 1):  # Newcombe's variance at 0.5
        return normal_p(0.5, (m + n + 1) / (12 * m * n))
    return normal_p(float(np.log(auc / (1 - auc))), variance / (auc * (1 - auc)) ** 2)

"""Several scores of the same subjects."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from roc_core.common.arrays import Array
from roc_core.stats.curve.counting import class_totals
from roc_core.stats.curve.curve import Curve
from roc_core.stats.curve.ordering import ByKey, by_row, sorted_runs
from roc_core.stats.design.design import Design


@dataclass(frozen=True, eq=False)
class PairedScores:
    """`keys` are the scores, signed as in `Counts`, with NaN where one is missing."""

    design: Design
    keys: Sequence[Array]
    variance_factors: Sequence[float] = ()  # For each score, if any is cross-validated.

    @property
    def pairs(self) -> list[tuple[int, int]]:
        return list(combinations(range(len(self.keys)), 2))

    def variance_factor(self, scores: Sequence[int]) -> float:
        """For a test between these."""
        return max(self.variance_factors[score] for score in scores) if self.variance_factors else 1.0

    def complete(self, scores: Sequence[int]) -> "PairedScores":
        """Just these scores, on the rows that have them all and whose class is known."""
        keys = [self.keys[score] for score in scores]
        absent = [np.isnan(own) for own in keys if np.isnan(own.min(initial=0))]
        rows = np.flatnonzero(~np.logical_or.reduce(absent)) if absent else slice(None)
        known, design = self.design[rows].observed()
        return PairedScores(design, [own[rows][known] for own in keys])


@dataclass(frozen=True, eq=False)
class Ranked:
    """One score's curve, and the way from its keys back to the rows."""

    curve: Curve
    order: Array
    edges: Array
    is_positive: Array  # In that order.

    @staticmethod
    def of(design: Design, keys: Array) -> "Ranked":
        distinct, order, edges = sorted_runs(keys)
        is_positive, sizes = design.is_positive.take(order), None if design.sizes is None else design.sizes.take(order)
        return Ranked(Curve(distinct, *class_totals(is_positive, sizes, edges)), order, edges, is_positive)

    def by_row(self, of_keys: ByKey) -> Array:
        return by_row(of_keys, self.is_positive, self.edges, self.order)

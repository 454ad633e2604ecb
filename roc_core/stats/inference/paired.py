"""Several scores of the same subjects."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from roc_core.common.arrays import Array
from roc_core.stats.curve.counting import count_in_order
from roc_core.stats.curve.curve import Curve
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
        absent = np.logical_or.reduce([np.isnan(own) for own in keys])
        rows = np.flatnonzero(~absent) if absent.any() else slice(None)
        known, design = self.design[rows].observed()
        return PairedScores(design, [own[rows][known] for own in keys])


@dataclass(frozen=True, eq=False)
class Ranked:
    """One score's curve, and the way from its keys back to the rows."""

    curve: Curve
    order: Array
    edges: Array

    @staticmethod
    def of(design: Design, keys: Array) -> "Ranked":
        distinct, tp, fp, order, edges = count_in_order(design.is_positive, keys, design.sizes)
        return Ranked(Curve(distinct, tp, fp), order, edges)

    def by_row(self, of_positives: Array, of_negatives: Array, is_positive: Array) -> Array:
        """For each row, the value that its class has at its key."""
        sides = [of_positives, of_negatives]
        if len(of_positives) < len(self.order):
            sides = [side.repeat(np.diff(self.edges)) for side in sides]
        values = np.empty(len(self.order), of_positives.dtype)
        values[self.order] = np.where(is_positive[self.order], *sides)
        return values

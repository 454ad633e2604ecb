"""Several scores of the same subjects."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from roc_core.common.arrays import Array


@dataclass(frozen=True, eq=False)
class PairedScores:
    """`keys` are the scores, signed as in `Counts`, with NaN where one is missing."""

    is_positive: Array
    keys: Sequence[Array]
    weights: Array | None = None

    @property
    def n_subjects(self) -> int:
        return len(self.is_positive) if self.weights is None else int(self.weights.sum())

    @property
    def pairs(self) -> list[tuple[int, int]]:
        return list(combinations(range(len(self.keys)), 2))

    def complete(self, scores: Sequence[int]) -> "PairedScores":
        """Just these scores, on the rows that have them all."""
        keys = [self.keys[score] for score in scores]
        absent = np.logical_or.reduce([np.isnan(own) for own in keys])
        rows = np.flatnonzero(~absent) if absent.any() else slice(None)
        weights = None if self.weights is None else self.weights[rows]
        return PairedScores(self.is_positive[rows], [own[rows] for own in keys], weights)

    def count(self, rows: Array) -> int:
        return int(np.count_nonzero(rows) if self.weights is None else self.weights.sum(where=rows))

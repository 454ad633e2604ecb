"""What a cutoff says of each row, and which cell of the 2x2 table the row is in."""

from dataclasses import dataclass

import numpy as np

from roc_core.analysis.cached import sample_for
from roc_core.analysis.result import Result
from roc_core.common.arrays import Array
from roc_core.common.properties import cached_property
from roc_core.stats.curve.counts import sign_of

# Whether a cell's rows really are positive, and whether they are called so.
CELL_SIDES = {"tp": (True, True), "fp": (False, True), "fn": (True, False), "tn": (False, False)}

_RULES = {">=": np.greater_equal, ">": np.greater, "<=": np.less_equal, "<": np.less}


@dataclass(frozen=True, eq=False)
class Predictions:
    """Arrays with an item for each row of the table. A row in use is known unless it was censored by the horizon."""

    scores: Array
    sign: float
    is_used: Array
    is_known: Array
    is_positive: Array
    is_called: Array

    def in_cell(self, cell: str) -> Array:
        is_positive, is_called = CELL_SIDES[cell]
        return np.asarray(self.is_known & (self.is_positive == is_positive) & (self.is_called == is_called))


def predictions_of(result: Result) -> Predictions:
    """For the rows of the result's own set."""
    sample = sample_for(result.table, result.curve_spec)
    scores, is_positive = sample.scores[result.score].values, sample.design.is_positive
    is_known = is_used = sample.mask(result.subset) & sample.usable[result.score]
    if sample.design.follow_up and result.horizon is not None:
        had_event, weights = sample.design.follow_up[is_used].at_horizon(result.horizon)
        is_positive, is_known = np.zeros_like(is_used), np.zeros_like(is_used)
        is_positive[is_used], is_known[is_used] = had_event, weights > 0
    # As a NumPy float, the cutoff is not rounded to the precision of float32 scores.
    is_called = _RULES[result.rule](scores, np.float64(result.cutoff))
    return Predictions(scores, sign_of(result.direction), is_used, is_known, is_positive, is_called)


@dataclass(frozen=True, eq=False)
class CellRows:
    """The rows in one cell, the furthest from the cutoff first. Equal scores keep the table's order."""

    predictions: Predictions
    cell: str

    def __len__(self) -> int:
        return len(self._rows)

    @cached_property
    def _rows(self) -> Array:
        return np.flatnonzero(self.predictions.in_cell(self.cell))

    def positions(self, part: slice = slice(None)) -> Array:
        """Only the part that is asked for is sorted."""
        start, stop, _ = part.indices(len(self))
        if start >= stop:
            return self._rows[:0]
        keys = self.predictions.scores[self._rows]
        keys *= self.predictions.sign if CELL_SIDES[self.cell][1] else -self.predictions.sign
        low, high = np.partition(keys, (start, stop - 1))[[start, stop - 1]]
        near, before = np.flatnonzero((keys >= low) & (keys <= high)), np.count_nonzero(keys < low)
        return np.asarray(self._rows[near[np.argsort(keys[near], kind="stable")[start - before : stop - before]]])

"""What a cutoff can be chosen for.

Each measure is a ratio of whole numbers, so that the search can find ties in exact arithmetic.
"""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from roc_core.common.arrays import Array
from roc_core.stats.cutoffs.confusion import Confusion

Ratio = tuple[Any, Any]


def _youden(t: Confusion, _: Fraction) -> Ratio:
    return t.tp * t.tn - t.fp * t.fn, t.positives * t.negatives


def _topleft(t: Confusion, _: Fraction) -> Ratio:
    return (t.fn * t.negatives) ** 2 + (t.fp * t.positives) ** 2, (t.positives * t.negatives) ** 2


def _equal(t: Confusion, _: Fraction) -> Ratio:
    return abs(t.tp * t.negatives - t.tn * t.positives), t.positives * t.negatives


def _mcc(t: Confusion, _: Fraction) -> Ratio:
    excess, margins = t.tp * t.tn - t.fp * t.fn, t.positives * t.negatives * (t.tp + t.fp) * (t.tn + t.fn)
    return excess * abs(excess), np.where(margins == 0, 1, margins)


def _cost(t: Confusion, ratio: Fraction) -> Ratio:
    return ratio.numerator * t.fn + ratio.denominator * t.fp, ratio.denominator * t.total


@dataclass(frozen=True)
class Measure:
    """`ratio` takes the table and the cost ratio. It gives a signed square where the value has a root."""

    name: str
    ratio: Callable[[Confusion, Fraction], Ratio]
    sense: int = 1  # -1 where less is better
    squared: bool = False
    needs_prevalence: bool = False

    @property
    def aim(self) -> str:
        return f"{'Highest' if self.sense > 0 else 'Minimum'} {self.name}"

    @np.errstate(divide="ignore", invalid="ignore")
    def merit(self, table: Confusion, cost_ratio: Fraction) -> Array:
        """Larger is better."""
        numerator, denominator = self.ratio(table, cost_ratio)
        return np.asarray(numerator / denominator * self.sense)

    def value(self, table: Confusion, cost_ratio: Fraction) -> Array:
        value = self.sense * self.merit(table, cost_ratio)
        return np.asarray(np.sign(value) * np.sqrt(abs(value)) if self.squared else value)


CRITERIA = {
    "youden": Measure("Youden index", _youden),
    "topleft": Measure("distance to the top-left corner", _topleft, sense=-1, squared=True),
    "equal": Measure("gap between sensitivity and specificity", _equal, sense=-1),
    "f1": Measure("F1 score", lambda t, _: (2 * t.tp, 2 * t.tp + t.fp + t.fn), needs_prevalence=True),
    "mcc": Measure("Matthews correlation", _mcc, squared=True, needs_prevalence=True),
    "accuracy": Measure("accuracy", lambda t, _: (t.tp + t.tn, t.total), needs_prevalence=True),
    "cost": Measure("cost per subject", _cost, sense=-1, needs_prevalence=True),
    "sensitivity": Measure("sensitivity", lambda t, _: (t.tp, t.positives)),
    "specificity": Measure("specificity", lambda t, _: (t.tn, t.negatives)),
}

CONSTRAINTS = {
    "min_sensitivity": CRITERIA["sensitivity"],
    "min_specificity": CRITERIA["specificity"],
    "min_ppv": Measure("PPV", lambda t, _: (t.tp, t.tp + t.fp), needs_prevalence=True),
    "max_flagged": Measure("flagged share", lambda t, _: (t.tp + t.fp, t.total), sense=-1, needs_prevalence=True),
}

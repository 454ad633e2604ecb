"""A criterion with its constraints, costs and prevalence."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np

from roc_core.common.arrays import Array
from roc_core.common.formatting import listed, quoted, share
from roc_core.problem import Problem
from roc_core.stats.curve.counts import Counts
from roc_core.stats.cutoffs.confusion import Confusion
from roc_core.stats.cutoffs.criteria import CONSTRAINTS, CRITERIA, Measure

ROUNDING = 1e-14  # A rate that equals its limit must pass, though both were rounded to floats.
EXTREME = 1e9


@dataclass(frozen=True)
class Goal:
    criterion: str = "youden"
    min_sensitivity: float | None = None
    min_specificity: float | None = None
    min_ppv: float | None = None
    max_flagged: float | None = None
    cost_ratio: float = 1.0
    prevalence: float | None = None

    def __post_init__(self) -> None:
        if self.criterion not in CRITERIA:
            known = listed(CRITERIA, most=len(CRITERIA), last="or")
            raise Problem(f"There is no criterion {quoted(self.criterion)}. Choose {known}.", "criterion")
        for name, limit in self.constraints.items():
            if not 0 <= limit <= 1:
                what = CONSTRAINTS[name].name
                raise Problem(f"The limit on {what} is {share(limit)}. It must be from 0% to 100%.", name)
        if not 1 / EXTREME <= self.cost_ratio <= EXTREME:
            raise Problem(f"The cost ratio is {self.cost_ratio:g}. It must be from 1e-9 to 1e9.", "cost_ratio")
        checked_prevalence(self.prevalence)

    @property
    def measure(self) -> Measure:
        return CRITERIA[self.criterion]

    @property
    def constraints(self) -> dict[str, float]:
        return {name: limit for name in CONSTRAINTS if (limit := getattr(self, name)) is not None}

    @property
    def costs(self) -> Fraction:
        return _as_typed(self.cost_ratio)

    @property
    def essential(self) -> "Goal":
        """The same choice, without a prevalence or a cost that plays no part in it."""
        measures = (self.measure, *(CONSTRAINTS[name] for name in self.constraints))
        prevalence = self.prevalence if any(measure.needs_prevalence for measure in measures) else None
        return replace(self, prevalence=prevalence, cost_ratio=self.cost_ratio if self.criterion == "cost" else 1.0)

    def weighted(self, table: Confusion, kind: type = float) -> Confusion:
        """The table with its classes scaled to the prevalence. `kind=object` keeps it exact."""
        t = table.cast(kind)
        if self.prevalence is None:
            return t
        ill, everybody = _as_typed(self.prevalence).as_integer_ratio()
        up, down = ill * t.negatives, (everybody - ill) * t.positives
        return Confusion(t.tp * up, t.fp * down, t.tn * down, t.fn * up)

    def value(self, measure: Measure, counts: Counts, points: Array | int) -> Array:
        return measure.value(self.weighted(Confusion.at(counts, points)), self.costs)

    def meets(self, name: str, weighted: Confusion) -> Array:
        measure = CONSTRAINTS[name]
        return measure.merit(weighted, self.costs) >= measure.sense * self.constraints[name] - ROUNDING

    def shortfall(self, weighted: Confusion) -> Any:
        """By how much the constraints are missed, in all. An undefined rate misses its limit wholly."""
        gaps = (
            CONSTRAINTS[name].sense * limit - ROUNDING - CONSTRAINTS[name].merit(weighted, self.costs)
            for name, limit in self.constraints.items()
        )
        return sum(np.fmin(np.maximum(gap, 0), 1) for gap in gaps)

    def broken_at(self, counts: Counts, point: int) -> list[str]:
        weighted = self.weighted(Confusion.at(counts, point))
        return [name for name in self.constraints if not self.meets(name, weighted)]

    def merit(self, weighted: Confusion, measure: Measure | None = None) -> Array:
        """Larger is better; minus infinity where a constraint fails."""
        merit = (measure or self.measure).merit(weighted, self.costs)
        for name in self.constraints:
            merit[~self.meets(name, weighted)] = -np.inf
        return merit

    def worded(self, name: str) -> str:
        measure = CONSTRAINTS[name]
        return f"{measure.name} at {'least' if measure.sense > 0 else 'most'} {share(self.constraints[name])}"


@lru_cache
def _as_typed(value: float) -> Fraction:
    """0.1 as one tenth, not as the float nearest to it."""
    return Fraction(value).limit_denominator(10**12)


def checked_prevalence(prevalence: float | None) -> float | None:
    if prevalence is not None and not 1 / EXTREME <= prevalence <= 1 - 1 / EXTREME:
        raise Problem(f"The prevalence is {share(prevalence)}. It must be above 0% and below 100%.", "prevalence")
    return prevalence

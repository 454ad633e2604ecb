"""One curve with its cutoff."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from roc_core.analysis.scale import Scale
from roc_core.analysis.spec import Spec
from roc_core.arrays import Array
from roc_core.printing import number
from roc_core.stats.confusion import Confusion, rates
from roc_core.stats.curve import Curve
from roc_core.stats.intervals import Estimate
from roc_core.stats.search import Choice


@dataclass(frozen=True, eq=False)
class Result:
    """`choice` is None for a cutoff that the user gave. `key` identifies the curve in the cache."""

    spec: Spec
    scale: Scale
    curve: Curve
    cutoff: float
    choice: Choice | None
    key: Hashable

    @property
    def score(self) -> str:
        return self.scale.score

    @property
    def rule(self) -> str:
        return self.curve.rule(self.spec.strict)

    @cached_property
    def text(self) -> str:
        """The cutoff as it is typed in."""
        if self.choice is None:
            return self.scale.names.get(self.cutoff) or number(self.cutoff)
        return self.texts(np.array([self.cutoff]))[0]

    @property
    def condition(self) -> str:
        return self.scale.condition(self.cutoff, self.text, self.rule)

    @property
    def tied(self) -> Array:
        if self.choice is None:
            return np.array([])
        return np.sort(self.curve.cutoffs_at(self.choice.tied, self.spec.strict))

    @cached_property
    def auc(self) -> Estimate:
        return Estimate(self.curve.auc, *self.curve.auc_interval())

    @property
    def auc_method(self) -> str:
        return "newcombe" if self.curve.auc in (0, 1) else "logit"

    def texts(self, cutoffs: Array) -> list[str]:
        return self.scale.texts(cutoffs, [self.curve], self.spec.strict)

    def table_at(self, cutoffs: Array | float) -> Confusion:
        return Confusion.at(self.curve, self.curve.points_at(cutoffs, self.spec.strict))

    def rates_at(self, cutoffs: Array | float) -> dict[str, Estimate]:
        return rates(self.table_at(cutoffs))

    def spread_cutoffs(self, most: int) -> Array:
        """Every attainable cutoff, or about `most` exact ones along the curve; this one too. Ascending."""
        curve, strict = self.curve, self.spec.strict
        points, attainable = curve.spread(np.linspace(0, 1, most // 2)), curve.attainable(strict)
        points = points.clip(attainable.start, attainable.stop - 1)
        return np.union1d(curve.cutoffs_at(points, strict), [self.cutoff])

"""A guard on DeLong's tests where few subjects are out of order.

DeLong's variance shrinks as an AUC nears 1, so a lucky small sample looks precise as well as better. The method of
variance estimates recovery (MOVER; Zou and Donner 2008) builds the difference's interval from each AUC's own.
"""

import math
from dataclasses import dataclass, replace

from roc_core.stats.curve.auc import effective_trials, wilson_interval
from roc_core.stats.inference.differences import Difference, one_sided
from roc_core.stats.inference.intervals import Estimate, z_of

FEW = 4
LARGEST_Z = 40


@dataclass(frozen=True)
class Area:
    auc: float
    variance: float
    smaller_class: float

    @property
    def is_fragile(self) -> bool:
        """Whether fewer than FEW subjects of the smaller class would account for all the pairs out of order."""
        return min(self.auc, 1 - self.auc) * self.smaller_class < FEW


def guarded(
    test: Difference, first: Area, second: Area, correlation: float, confidence_level: float, margin: float | None
) -> Difference:
    """With the larger p and the outer limits of the two methods."""
    if not (first.is_fragile or second.is_fragile) or math.isnan(test.p) or test.p == 1:
        return test
    trials = [effective_trials(own.auc, own.variance, own.smaller_class) for own in (first, second)]

    def limits(z: float) -> tuple[float, float]:
        a, b = (wilson_interval(own.auc, n, z) for own, n in zip((first, second), trials, strict=True))
        down, up = (
            math.sqrt(max(x * x + y * y - 2 * correlation * x * y, 0))
            for x, y in ((a.estimate - a.low, b.high - b.estimate), (a.high - a.estimate, b.estimate - b.low))
        )
        return first.auc - second.auc - down, first.auc - second.auc + up

    def p_against(null: float) -> float:
        """From the z at which a limit reaches the null, by bisection."""
        z = 0.0
        for halvings in range(1, 40):
            low, high = limits(further := z + LARGEST_Z * 0.5**halvings)
            z = further if low > null or high < null else z
        return math.erfc(z / math.sqrt(2))

    if margin is not None and test.p_margin is not None:
        test = replace(
            test, p_margin=max(test.p_margin, one_sided(p_against(-margin), first.auc - second.auc + margin))
        )
    low, high = limits(z_of(confidence_level))
    own = test.difference
    outer = Estimate(own.estimate, min(own.low, low), max(own.high, high))
    return replace(test, difference=outer, p=max(test.p, p_against(0)), is_widened=True)

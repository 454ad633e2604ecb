"""From assumptions to a size that has been checked to deliver."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from roc_core.stats.planning import large_sample, obuchowski, simulation
from roc_core.stats.planning.assumptions import Assumptions
from roc_core.stats.planning.proportions import expected_width
from roc_core.stats.planning.size import FEWEST, Size

SIMULATED_PRECISION = 0.02  # A finer search of sizes would only follow the simulation's noise.
SPARE_POWER = 0.05


@dataclass(frozen=True)
class Checked:
    """`achieved` is the power or the mean width at this size. `n_studies` is 0 unless it was simulated."""

    size: Size
    achieved: float
    n_studies: int


@dataclass(frozen=True)
class Solution:
    """`nominal` is the published formula's size, for a test. `recommended` is the same, unless that falls short.

    `smaller` is a size that would also do, where the formula has much power to spare.
    """

    assumed: Assumptions
    nominal: Checked
    recommended: Checked
    smaller: Checked | None = None

    @property
    def falls_short(self) -> bool:
        return self.nominal != self.recommended


def solve(assumed: Assumptions) -> Solution:
    if not assumed.is_test:
        found = _least(assumed)
        return Solution(assumed, found, found)
    positives = obuchowski.positives_needed(assumed)
    size = Size.of(positives, assumed.ratio)
    size.check_feasible()
    nominal = check(assumed, size)
    if not _delivers(assumed, nominal):
        return Solution(assumed, nominal, _enlarged(assumed, size.smaller_class))
    if nominal.achieved > assumed.power + SPARE_POWER:
        least = _least(assumed)
        # The normal approximation alone is too rough to go below the formula.
        if least.n_studies and least.size.total < size.total:
            return Solution(assumed, nominal, nominal, least)
    return Solution(assumed, nominal, nominal)


@lru_cache(maxsize=1024)
def check(assumed: Assumptions, size: Size) -> Checked:
    """What the default test or interval gives at this size."""
    if assumed.auc is not None and (studies := simulation.number_of_studies(size)):
        return Checked(size, simulation.simulate(assumed, size), studies)
    return approximate(assumed, size)


def approximate(assumed: Assumptions, size: Size) -> Checked:
    """With no simulation. It is exact for a sensitivity or a specificity."""
    if assumed.auc is not None:
        return Checked(size, (large_sample.power if assumed.is_test else large_sample.width)(assumed, size), 0)
    subjects = size.n_positive if assumed.aim == "sensitivity" else size.n_negative
    return Checked(size, expected_width(assumed.expected, subjects, assumed.z), 0)


def size_with(assumed: Assumptions, count: int) -> Size:
    """With this many in the class that limits the study: the one that a rate is of, or else the smaller."""
    of_negatives = assumed.ratio < 1 if assumed.auc is not None else assumed.aim == "specificity"
    return Size.of(count / assumed.ratio if of_negatives else count, assumed.ratio)


def _delivers(assumed: Assumptions, checked: Checked) -> bool:
    return checked.achieved >= assumed.target if assumed.is_test else checked.achieved <= assumed.target


def _least(assumed: Assumptions) -> Checked:
    """For a width the approximation can ask for too many, so the simulations start below it."""
    guess = _first(lambda count: _delivers(assumed, approximate(assumed, size_with(assumed, count))), FEWEST, 0)
    is_rough = not assumed.is_test and check(assumed, size_with(assumed, guess)).n_studies > 0
    return _enlarged(assumed, math.ceil(0.8 * guess) if is_rough else guess)


def _enlarged(assumed: Assumptions, start: int) -> Checked:
    def delivers(count: int) -> bool:
        return _delivers(assumed, check(assumed, size_with(assumed, count)))

    precision = SIMULATED_PRECISION if check(assumed, size_with(assumed, start)).n_studies else 0
    size = size_with(assumed, _first(delivers, start, precision))
    size.check_feasible()
    return check(assumed, size)


def _first(is_enough: Callable[[int], bool], start: int, precision: float) -> int:
    """The least count from `start` that is enough, to within this share of it: by growing steps, then bisection."""
    too_few, enough, step = start - 1, start, math.ceil(start / 16)
    while not is_enough(enough):
        too_few, enough, step = enough, enough + step, 2 * step
    while enough - too_few > max(1, precision * enough):
        middle = (too_few + enough) // 2
        too_few, enough = (too_few, middle) if is_enough(middle) else (middle, enough)
    return enough

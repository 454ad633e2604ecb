"""The one search for the best cutoff."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from roc_core.common.arrays import Array
from roc_core.common.formatting import listed, percent
from roc_core.common.parallel import slices
from roc_core.problem import Problem
from roc_core.stats.curve.counts import Counts
from roc_core.stats.cutoffs.confusion import Confusion
from roc_core.stats.cutoffs.criteria import CONSTRAINTS, Measure
from roc_core.stats.cutoffs.goal import Goal

NEARLY = 1e-12  # Floats this close to the best may be ties; exact arithmetic decides.


@dataclass(frozen=True, eq=False)
class Choice:
    """`tied` holds the equally good points. `free` is the best point without the `binding` constraints."""

    cutoff: float
    tied: Array
    binding: tuple[str, ...]
    free: int

    @property
    def nbytes(self) -> int:
        return self.tied.nbytes

    @property
    def point(self) -> int:
        """The most sensitive of the best."""
        return int(self.tied[-1])


def choose(counts: Counts, goal: Goal, strict: bool) -> Choice:
    tied = best_points(counts, goal, strict)
    if not len(tied):
        raise Problem(_conflict(counts, goal, strict), next(iter(goal.constraints)))
    cutoff = float(counts.cutoffs_at(tied[-1], strict))
    if not goal.constraints:
        return Choice(cutoff, tied, (), int(tied[-1]))

    def best_without(*names: str) -> int:
        return int(best_points(counts, _without(goal, *names), strict)[-1])

    def gains(point: int) -> bool:
        merits = goal.measure.sense * goal.value(goal.measure, counts, np.array([point, tied[-1]]))
        return bool(merits[0] > merits[1] + NEARLY)

    # Two constraints can bar the same cutoffs, so that dropping either alone gains nothing.
    binding = [name for name in goal.constraints if gains(best_without(name))]
    free = best_without(*(binding or goal.constraints))
    if not binding and gains(free):
        binding = goal.broken_at(counts, free)
    return Choice(cutoff, tied, tuple(binding), free)


def best_points(counts: Counts, goal: Goal, strict: bool, measure: Measure | None = None) -> Array:
    """Every attainable point that is best and not dominated, ascending. Empty if the constraints conflict."""
    measure = measure or goal.measure
    attainable = counts.attainable(strict)
    best, near = -np.inf, []
    for part in slices(len(counts.tp)):
        start, stop = max(part.start, attainable.start), min(part.stop, attainable.stop)
        merit = goal.merit(goal.weighted(Confusion.at(counts, slice(start, stop))), measure)
        best = float(np.fmax.reduce(merit, initial=best))
        if best > -np.inf:
            kept = np.flatnonzero(merit >= floor_of_ties(best))
            near.append((start + kept, merit[kept]))
    if not near:
        return np.array([], int)
    points = np.concatenate([found[merit >= floor_of_ties(best)] for found, merit in near])
    points = _undominated(counts, points)
    if counts.is_weighted:  # Sums of real weights are rounded, so near ties are ties.
        return points
    exact = goal.weighted(Confusion.at(counts, points), object)
    numerator, denominator = measure.ratio(exact, goal.costs)
    leader = 0
    while True:
        lead = measure.sense * (numerator * denominator[leader] - numerator[leader] * denominator)
        if lead.max() == 0:
            return np.asarray(points[lead == 0])
        leader = lead.argmax()


def floor_of_ties(best: Any) -> Any:
    return best - NEARLY * np.maximum(1, abs(best))


def _undominated(counts: Counts, points: Array) -> Array:
    same_fp_as_next = np.append(np.diff(counts.fp[points]) == 0, False)
    same_tp_as_last = np.insert(np.diff(counts.tp[points]) == 0, 0, False)
    return np.asarray(points[~(same_fp_as_next | same_tp_as_last)])


def _without(goal: Goal, *names: str) -> Goal:
    dropped: dict[str, Any] = dict.fromkeys(names)
    return replace(goal, **dropped)


def _conflict(counts: Counts, goal: Goal, strict: bool) -> str:
    """How near each constraint can come while the others hold, or alone if they cannot."""
    sentences = [f"No cutoff has {listed(map(goal.worded, goal.constraints))}."]
    for name in goal.constraints:
        measure = CONSTRAINTS[name]
        others = _without(goal, name)
        if not len(best_points(counts, others, strict)):
            others = _without(goal, *goal.constraints)
        if len(nearest := best_points(counts, others, strict, measure)):
            given = listed(map(others.worded, others.constraints)) or "no other limit"
            extreme = "highest" if measure.sense > 0 else "lowest"
            reached = percent(float(goal.value(measure, counts, nearest[-1])))
            sentences.append(f"With {given}, the {extreme} {measure.name} is {reached}.")
    return " ".join([*sentences, "Relax a limit."])

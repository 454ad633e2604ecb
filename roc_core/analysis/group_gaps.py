"""How far groups differ in their rates at the common cutoff."""

from dataclasses import dataclass
from itertools import combinations

from roc_core.analysis.comparisons import Comparisons
from roc_core.analysis.result import Result
from roc_core.stats.inference.intervals import Estimate, difference_of

RATES = ("sensitivity", "specificity", "flagged")


@dataclass(frozen=True)
class GroupGap:
    """The first group's rates less the second's. Both index the comparisons' `curves`."""

    first: int
    second: int
    sensitivity: Estimate
    specificity: Estimate
    flagged: Estimate


def group_gaps(found: Comparisons, only: Result | None = None) -> list[GroupGap]:
    """For each pair of groups, under every score and horizon, or `only` under that curve's."""
    groups, gaps = len(found.analysis.flow.groups), []
    for start in range(0, len(found.curves), groups + 1) if groups else ():
        if only and (found.curves[start].score, found.curves[start].horizon) != (only.score, only.horizon):
            continue
        rates = {at: found.curves[at].rates_at(found.curves[at].cutoff) for at in range(start + 1, start + groups + 1)}
        for first, second in combinations(rates, 2):
            own = (difference_of(rates[first][name], rates[second][name]) for name in RATES)
            gaps.append(GroupGap(first, second, *(Estimate(float(gap.estimate), *gap.interval) for gap in own)))
    return gaps

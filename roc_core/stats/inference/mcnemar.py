"""Differences in sensitivity and specificity between scores, each at its own cutoff."""

from collections.abc import Sequence

import numpy as np

from roc_core.common.arrays import Array
from roc_core.stats.curve.counts import is_called
from roc_core.stats.design.design import Design
from roc_core.stats.inference.differences import Difference, with_holm
from roc_core.stats.inference.intervals import NO_VARIANCE, Estimate, normal
from roc_core.stats.inference.paired import PairedScores


def mcnemar_tests(
    data: PairedScores, limits: Sequence[float], strict: bool, confidence_level: float
) -> dict[str, list[Difference]]:
    """`limits` are the cutoffs, signed as the keys are."""
    called = [is_called(keys, limit, strict) for keys, limit in zip(data.keys, limits, strict=True)]
    present = [~np.isnan(keys) for keys in data.keys]
    tests: dict[str, list[Difference]] = {"sensitivity": [], "specificity": []}
    for first, second in data.pairs:
        both = present[first] & present[second]
        rows = slice(None) if both.all() else np.flatnonzero(both)
        known, design = data.design[rows].observed()
        a, b = (called[score][rows][known] == design.is_positive for score in (first, second))
        for family, side in zip(tests.values(), (design.is_positive, ~design.is_positive), strict=True):
            wins, losses, size = map(design.count, (side & a & ~b, side & b & ~a, side))
            if design.is_simple or not size:
                found = _test(wins, losses, size, confidence_level)
            else:
                found = _linearized_test(design, side, a.astype(float) - b, confidence_level)
            family.append(Difference(first, second, True, size, *found))
    return {name: with_holm(family) for name, family in tests.items()}


def _linearized_test(design: Design, side: Array, gaps: Array, confidence_level: float) -> tuple[Estimate, float]:
    """The same two methods, with the subjects scaled to the number that would give the design's variance."""
    weights = side if design.sizes is None else side * design.sizes
    won, lost = (float(weights.sum(where=gaps == sign) / weights.sum()) for sign in (1, -1))
    totals = design.totals(side * (gaps - (won - lost)) / weights.sum())
    variance, spread = float(totals @ totals) * design.corrections()[0] ** 2, won + lost - (won - lost) ** 2
    size = min(spread / variance, design.count(side)) if variance > NO_VARIANCE else design.effective_size(side)
    return _test(won * size, lost * size, size, confidence_level)


def _test(wins: float, losses: float, size: float, confidence_level: float) -> tuple[Estimate, float]:
    """McNemar's exact test, and the adjusted Wald interval of Bonett and Price (2012)."""
    from scipy.special import betainc

    if not size:
        return Estimate(np.nan, np.nan, np.nan), np.nan
    won, lost = (wins + 1) / (size + 2), (losses + 1) / (size + 2)
    ends = normal(won - lost, (won + lost - (won - lost) ** 2) / (size + 2), confidence_level)
    p = 1.0 if wins == losses else min(1.0, 2 * float(betainc(max(wins, losses), min(wins, losses) + 1, 0.5)))
    return Estimate((wins - losses) / size, max(ends.low, -1.0), min(ends.high, 1.0)), p

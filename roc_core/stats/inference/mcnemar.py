"""Differences in sensitivity and specificity between scores, each at its own cutoff."""

from collections.abc import Sequence

import numpy as np

from roc_core.stats.inference.differences import Difference, with_holm
from roc_core.stats.inference.intervals import Estimate, normal
from roc_core.stats.inference.paired import PairedScores


def mcnemar_tests(
    data: PairedScores, limits: Sequence[float], strict: bool, confidence_level: float
) -> dict[str, list[Difference]]:
    """`limits` are the cutoffs, signed as the keys are."""
    called = [keys < limit if strict else keys <= limit for keys, limit in zip(data.keys, limits, strict=True)]
    right = [own == data.is_positive for own in called]
    present = [keys == keys for keys in data.keys]
    tests = {}
    for name, side in (("sensitivity", data.is_positive), ("specificity", ~data.is_positive)):
        family = []
        for first, second in data.pairs:
            rows = side & present[first] & present[second]
            wins, losses = (data.count(rows & right[a] & ~right[b]) for a, b in ((first, second), (second, first)))
            size = data.count(rows)
            family.append(Difference(first, second, True, size, *_test(wins, losses, size, confidence_level)))
        tests[name] = with_holm(family)
    return tests


def _test(wins: int, losses: int, size: int, confidence_level: float) -> tuple[Estimate, float]:
    """McNemar's exact test, and the adjusted Wald interval of Bonett and Price (2012)."""
    from scipy.special import betainc

    if not size:
        return Estimate(np.nan, np.nan, np.nan), np.nan
    won, lost = (wins + 1) / (size + 2), (losses + 1) / (size + 2)
    ends = normal(won - lost, (won + lost - (won - lost) ** 2) / (size + 2), confidence_level)
    p = 1.0 if wins == losses else min(1.0, 2 * float(betainc(max(wins, losses), min(wins, losses) + 1, 0.5)))
    return Estimate((wins - losses) / size, max(ends.low, -1.0), min(ends.high, 1.0)), p

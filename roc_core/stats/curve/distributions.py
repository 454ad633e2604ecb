"""How the two classes' scores lie: their quantiles, the gap between them, and who is found first."""

from dataclasses import dataclass

import numpy as np

from roc_core.common.arrays import Array
from roc_core.common.parallel import slices
from roc_core.stats.curve.counts import Counts
from roc_core.stats.curve.precision import prevalence_of


def quantiles(counts: Counts, shares: tuple[float, ...]) -> Array:
    """Of the scores: a row for the positives, and one for the negatives. At a jump, midway, as for a median."""
    found = np.full((2, len(shares)), np.nan)
    along = np.array(shares) if counts.sign > 0 else 1 - np.array(shares)
    for row, running in enumerate((counts.tp, counts.fp)):
        if not (total := running[-1]):
            continue
        # Whole counts are searched as such, so that a long curve is not converted.
        reached, passed = (along - 1e-12) * total, (along + 1e-12) * total
        if not counts.is_weighted:
            reached, passed = np.ceil(reached).astype(int), np.floor(passed).astype(int)
        ends = np.searchsorted(running, 0, "right"), np.searchsorted(running, total)
        first, last = (
            counts.keys[np.searchsorted(running, at, side).clip(*ends) - 1]  # type: ignore[call-overload]
            for at, side in ((reached, "left"), (passed, "right"))
        )
        with np.errstate(invalid="ignore"):
            found[row] = counts.sign * np.where(first == last, first, first / 2 + last / 2) + 0.0
    return found


def kolmogorov_smirnov(counts: Counts) -> float:
    """The largest gap between the classes' cumulative shares, on either side."""
    if not counts.has_both_classes:
        return np.nan
    gaps = (
        counts.tp[part] / counts.total_positive - counts.fp[part] / counts.total_negative
        for part in slices(len(counts.tp))
    )
    return float(max(abs(own).max() for own in gaps))


@dataclass(frozen=True, eq=False)
class Gains:
    """At each share `flagged`, the share of positives `found`, and the last score taken. Ties are shared evenly."""

    flagged: Array
    found: Array
    scores: Array
    prevalence: float

    @property
    def precision_by_step(self) -> Array:
        return np.asarray(self.prevalence * np.diff(self.found) / np.diff(self.flagged))


def gains(counts: Counts, steps: int, prevalence: float | None) -> Gains:
    """With 10 steps, the decile table."""
    share = prevalence_of(counts, prevalence)
    found = counts.tp / counts.total_positive
    everybody = share * found + (1 - share) / counts.total_negative * counts.fp
    flagged = np.linspace(0, 1, steps + 1)
    last = (np.searchsorted(everybody, flagged - 1e-12) - 1).clip(0, len(counts.keys) - 1)
    return Gains(flagged, np.interp(flagged, everybody, found), counts.sign * counts.keys[last] + 0.0, share)

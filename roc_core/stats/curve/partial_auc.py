"""The area under part of the curve."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from roc_core.common.arrays import Array
from roc_core.common.formatting import share
from roc_core.problem import Problem
from roc_core.stats.curve.counts import Counts
from roc_core.stats.curve.curve import Curve

Focus = Literal["specificity", "sensitivity"]


@dataclass(frozen=True)
class PartialRange:
    """A range of specificity or of sensitivity."""

    focus: Focus
    low: float
    high: float

    def __post_init__(self) -> None:
        if self.focus not in ("specificity", "sensitivity") or not 0 <= self.low < self.high <= 1:
            raise Problem(
                "A partial AUC needs specificity or sensitivity, then a lower and a higher limit, "
                f"both from 0% to 100%. It was given {self}.",
                "partial",
            )

    def __str__(self) -> str:
        return f"{self.focus} {share(self.low)} to {share(self.high)}"

    def area_of_steps(self, tp: Array, fp: Array, n_positive: int, n_negative: int) -> Any:
        """Along the last axis. The curve is cut where it crosses a limit, also between two points."""
        sensitivity, specificity = tp / n_positive, 1 - fp / n_negative
        x, y = (sensitivity, specificity) if self.focus == "sensitivity" else (specificity, sensitivity)
        inside, run = x.clip(self.low, self.high), np.diff(x)
        middle = (inside[..., 1:] + inside[..., :-1]) / 2
        along = np.divide(middle - x[..., :-1], run, out=np.zeros_like(run), where=run != 0)
        return np.vecdot(abs(np.diff(inside)), y[..., :-1] + along * np.diff(y))

    def area(self, counts: Counts) -> float:
        if not counts.has_both_classes:
            return np.nan
        return float(
            counts.total(lambda tp, fp: self.area_of_steps(tp, fp, counts.total_positive, counts.total_negative))
        )

    def reach(self, curve: Curve) -> tuple[int, int]:
        """The first and last point of the curve that a resample can bring into the range: six standard errors."""
        running, _, low, high = self._along(curve)
        size = curve.effective_sizes[self.focus == "specificity"]
        below, above = (6 * np.sqrt(end * (1 - end) / size) + 10 / size for end in (low, high))
        ends = (np.array([max(low - below, 0), min(high + above, 1)]) * running[-1]).astype(running.dtype)
        first, last = np.searchsorted(running, ends[0], "left") - 1, np.searchsorted(running, ends[1], "right")
        return max(int(first), 0), min(int(last), len(curve.keys))

    def influences(self, counts: Counts) -> tuple[Array, Array]:
        """At each key: the area's influence function for a positive and for a negative, each up to a constant."""
        running, other, low, high = self._along(counts)
        x, rise = running / running[-1], np.diff(other) / other[-1]
        run, is_inside = np.diff(x), (low <= x[:-1]) & (x[:-1] < high)
        # How far along each step the range begins and ends. An upright step is inside or outside as a whole.
        begins = np.divide(low - x[:-1], run, out=np.zeros_like(run), where=run > 0).clip(0, 1)
        ends = np.divide(high - x[:-1], run, out=is_inside.astype(float), where=run > 0).clip(0, 1)

        def onwards(lengths: Array) -> Array:
            inside = lengths * (ends - begins)
            return np.asarray(inside.sum() - inside.cumsum() + inside * (begins + ends) / 2)

        if self.focus == "specificity":
            return onwards(run), -onwards(rise)
        return onwards(rise), -onwards(run)

    def _along(self, counts: Counts) -> tuple[Array, Array, float, float]:
        """The running counts of the range's own class and of the other, and the range as shares of its class."""
        if self.focus == "sensitivity":
            return counts.tp, counts.fp, self.low, self.high
        return counts.fp, counts.tp, 1 - self.high, 1 - self.low

    def standardized(self, area: float) -> float:
        """McClish (1989): 0.5 on the diagonal and 1 for a perfect curve."""
        width = self.high - self.low
        diagonal = width * (1 - (self.low + self.high) / 2)
        return (1 + (area - diagonal) / (width - diagonal)) / 2


@dataclass(frozen=True)
class PartialAuc:
    """`standardized` is NaN below the diagonal, where McClish's scale has no meaning."""

    raw: float
    standardized: float

    @staticmethod
    def of(counts: Counts, part: PartialRange) -> "PartialAuc":
        standardized = part.standardized(raw := part.area(counts))
        return PartialAuc(raw, standardized if standardized > 0.5 - 1e-12 else np.nan)

"""The one primitive: how many positives and negatives reach each distinct score."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, Self

import numpy as np

from roc_core.common.arrays import Array
from roc_core.common.parallel import in_slices
from roc_core.problem import Problem
from roc_core.stats.curve.counting import count_rows

Direction = Literal["higher", "lower"]

MOST_SUBJECTS = 2**53  # Beyond this, counts are not exact as floats.


def sign_of(direction: Direction) -> float:
    if direction not in ("higher", "lower"):
        raise Problem(f'The direction is {direction!r}. Choose "higher" or "lower".')
    return -1.0 if direction == "higher" else 1.0


def rule_of(direction: Direction, strict: bool) -> str:
    return (">" if direction == "higher" else "<") + ("" if strict else "=")


def is_called(keys: Array, limit: float, strict: bool) -> Array:
    """Which rows a cutoff calls positive. `limit` is the cutoff, signed as the keys are."""
    return keys < limit if strict else keys <= limit


def bends(tp: Array, fp: Array) -> Array:
    """The positions of the inner points that do not lie within a run of one class."""
    return 1 + np.flatnonzero((tp[2:] != tp[:-2]) & (fp[2:] != fp[:-2]))


@dataclass(frozen=True, eq=False)
class Counts:
    """Point `i` of the curve calls the first `i` keys positive: from nobody (0) to everybody.

    `keys` are the distinct scores, signed so that ascending order puts the most positive first.
    `tp` and `fp` are cumulative, and one longer than `keys`. They are integers, or sums of real weights.
    """

    keys: Array
    tp: Array
    fp: Array
    direction: Direction = "higher"

    @classmethod
    def of(
        cls, is_positive: Array, scores: Array, weights: Array | None = None, direction: Direction = "higher"
    ) -> Self:
        """Rows whose score is NaN are passed over. `weights` are above zero."""
        return cls(*count_rows(is_positive, scores, sign_of(direction), weights), direction)

    @property
    def is_weighted(self) -> bool:
        return self.tp.dtype.kind == "f"

    @property
    def total_positive(self) -> Any:
        """The number of positives or, with weights, their total weight."""
        return self.tp[-1].item()

    @property
    def total_negative(self) -> Any:
        return self.fp[-1].item()

    @property
    def has_both_classes(self) -> bool:
        return bool(self.total_positive > 0 and self.total_negative > 0)

    @property
    def nbytes(self) -> int:
        return self.keys.nbytes + self.tp.nbytes + self.fp.nbytes

    @property
    def sign(self) -> float:
        return sign_of(self.direction)

    def rule(self, strict: bool) -> str:
        return rule_of(self.direction, strict)

    def points_at(self, cutoffs: Array | float, strict: bool) -> Array:
        return np.asarray(np.searchsorted(self.keys, self.sign * cutoffs, "left" if strict else "right"))

    def cutoffs_at(self, points: Array | int, strict: bool) -> Array:
        """The observed score that gives each point; infinite where the rule has to pass them all."""
        index = np.asarray(points) - (not strict)
        keys = self.keys.take(index, mode="clip")
        keys = np.where(index < 0, -np.inf, np.where(index >= len(self.keys), np.inf, keys))
        return self.sign * keys + 0.0

    def attainable(self, strict: bool) -> range:
        """The points that some cutoff gives. No cutoff can pass an infinite score."""
        first = int(not strict and self.keys[0] == -np.inf)
        last = len(self.keys) - int(strict and self.keys[-1] == np.inf)
        return range(first, last + 1)

    def spread(self, shares: Array) -> Array:
        """Points at these shares of each class, with both ends; every point, if that is hardly more."""
        if len(self.keys) <= 2 * len(shares):
            return np.arange(len(self.tp))
        found = [
            np.searchsorted(c, shares * c[-1] if self.is_weighted else np.rint(shares * c[-1]).astype(c.dtype))
            for c in (self.tp, self.fp)
        ]
        lasts = [np.searchsorted(c, 0, "right") - 1 for c in (self.tp, self.fp)]
        return np.unique(np.concatenate([*found, lasts, [0, len(self.keys)]]))

    def total(self, of_steps: Callable[[Array, Array], Any]) -> Any:
        """The sum of `of_steps(tp, fp)` over slices that hold each step of the curve once."""
        return sum(in_slices(lambda part: of_steps(self.tp[part], self.fp[part]), len(self.keys), overlap=1))

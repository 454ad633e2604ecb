"""The one primitive: how many positives and negatives reach each distinct score."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Literal, Self

import numpy as np

from roc_core.arrays import Array
from roc_core.parallel import each
from roc_core.problem import Problem

Direction = Literal["higher", "lower"]

SLICE = 1 << 15  # Temporaries of this length stay in the processor's cache.
MOST_SUBJECTS = 2**53  # Beyond this, counts are not exact as floats.


def sign_of(direction: Direction) -> float:
    if direction not in ("higher", "lower"):
        raise Problem(f'The direction is {direction!r}. Choose "higher" or "lower".')
    return -1.0 if direction == "higher" else 1.0


@dataclass(frozen=True, eq=False)
class Counts:
    """Point `i` of the curve calls the first `i` keys positive: from nobody (0) to everybody.

    `keys` are the distinct scores, signed so that ascending order puts the most positive first.
    `tp` and `fp` are cumulative, and one longer than `keys`.
    """

    keys: Array
    tp: Array
    fp: Array
    direction: Direction = "higher"

    @classmethod
    def of(
        cls, is_positive: Array, scores: Array, weights: Array | None = None, direction: Direction = "higher"
    ) -> Self:
        """Count rows with no missing score; `weights` are positive whole numbers."""
        sign = sign_of(direction)
        if weights is None:
            return cls(*_count_rows(is_positive, scores, sign), direction)
        keys, tp, fp, *_ = count_in_order(is_positive, sign * scores, weights)
        return cls(keys, tp, fp, direction)

    @property
    def n_positive(self) -> int:
        return int(self.tp[-1])

    @property
    def n_negative(self) -> int:
        return int(self.fp[-1])

    @property
    def has_both_classes(self) -> bool:
        return self.n_positive > 0 and self.n_negative > 0

    @property
    def nbytes(self) -> int:
        return self.keys.nbytes + self.tp.nbytes + self.fp.nbytes

    @property
    def sign(self) -> float:
        return sign_of(self.direction)

    def rule(self, strict: bool) -> str:
        return (">" if self.direction == "higher" else "<") + ("" if strict else "=")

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
        found = [np.searchsorted(c, np.rint(shares * c[-1]).astype(c.dtype)) for c in (self.tp, self.fp)]
        lasts = [np.searchsorted(c, 0, "right") - 1 for c in (self.tp, self.fp)]
        return np.unique(np.concatenate([*found, lasts, [0, len(self.keys)]]))

    def total(self, of_steps: Callable[[Array, Array], Any]) -> Any:
        """The sum of `of_steps(tp, fp)` over slices that hold each step of the curve once."""
        return sum(of_steps(self.tp[part], self.fp[part]) for part in slices(len(self.keys), overlap=1))


def slices(length: int, overlap: int = 0) -> Iterator[slice]:
    return (slice(start, start + SLICE + overlap) for start in range(0, length, SLICE))


def _runs(ordered: Array) -> tuple[Array, Array]:
    """The distinct values of a sorted array, and how many items lie before each and before the end."""
    is_edge = np.ones(len(ordered) + 1, bool)
    np.not_equal(ordered[1:], ordered[:-1], out=is_edge[1:-1])
    edges = np.flatnonzero(is_edge)
    return ordered if len(edges) > len(ordered) else ordered[edges[:-1]], edges


def _count_rows(is_positive: Array, scores: Array, sign: float) -> tuple[Array, Array, Array]:
    """Sorts values, which NumPy vectorises, rather than indices: all rows, and the smaller class apart."""
    few_are_positive = 2 * np.count_nonzero(is_positive) <= len(scores)

    def sorted_runs(only_few: bool) -> tuple[Array, Array]:
        chosen = scores.compress(is_positive == few_are_positive) if only_few else scores
        keys = sign * chosen
        keys.sort()
        return _runs(keys)

    (keys, everybody), (few_keys, few_edges) = each(sorted_runs, [False, True], size=len(scores))
    few = np.zeros(len(everybody), np.int64)
    few[1:][np.searchsorted(keys, few_keys)] = np.diff(few_edges)
    np.cumsum(few, out=few)
    many = np.subtract(everybody, few, out=everybody)
    return (keys, few, many) if few_are_positive else (keys, many, few)


def count_in_order(is_positive: Array, keys: Array, weights: Array | None) -> tuple[Array, ...]:
    """Keys, tp and fp; then the order of the rows, and where each key's rows start in it."""
    order = np.argsort(keys)
    distinct, edges = _runs(keys[order])
    if weights is None:
        tp = cumulative(is_positive[order])[edges]
        return distinct, tp, edges - tp, order, edges
    tp = cumulative((weights * is_positive)[order])[edges]
    return distinct, tp, cumulative(weights[order])[edges] - tp, order, edges


def cumulative(counts: Array) -> Array:
    """Running totals along the last axis, starting from zero."""
    totals = np.zeros((*counts.shape[:-1], counts.shape[-1] + 1), np.int64)
    totals[..., 1:] = counts
    return np.cumsum(totals, axis=-1, out=totals)

"""Differences in partial AUC. Each resample draws subjects, with both their scores."""

from dataclasses import dataclass

import numpy as np

from roc_core.common.arrays import Array
from roc_core.common.parallel import parallel_map
from roc_core.stats.curve.counting import count_in_order, cumulative
from roc_core.stats.curve.counts import Counts
from roc_core.stats.curve.partial_auc import PartialRange
from roc_core.stats.inference.differences import Difference, normal_p, with_holm
from roc_core.stats.inference.intervals import Estimate, normal
from roc_core.stats.inference.paired import PairedScores
from roc_core.stats.inference.resampling import Seed, draw, in_batches, percentiles

# More kinds of subject than this take many of each class in the range, and the difference is then close to normal.
MOST_CELLS = 8_000


@dataclass(frozen=True, eq=False)
class _Ranked:
    """A score's counts, and each row's position among their keys."""

    counts: Counts
    steps: Array


def partial_tests(
    data: PairedScores, part: PartialRange, n_resamples: int, rng: Seed, confidence_level: float
) -> list[Difference]:
    def test(pair: tuple[int, int]) -> Difference:
        own = data.complete(pair)
        if own.is_positive.all() or not own.is_positive.any():
            return Difference(*pair, True, own.n_subjects, Estimate(np.nan, np.nan, np.nan), np.nan)
        scores = parallel_map(lambda keys: _ranked(own, keys), own.keys, size=len(own.is_positive))
        gap = part.area(scores[0].counts) - part.area(scores[1].counts)
        if (gaps := _resampled_gaps(own, scores, part, n_resamples, rng)) is None:
            variance = _linearized_variance(own, scores, part)
            estimate = normal(gap, variance, confidence_level)
        else:
            variance = float(gaps.var(ddof=1))
            estimate = Estimate(gap, *percentiles(gaps, confidence_level).tolist())
        return Difference(*pair, True, own.n_subjects, estimate, normal_p(gap, variance), is_approximate=gaps is None)

    return with_holm(list(map(test, data.pairs)))


def _ranked(data: PairedScores, keys: Array) -> _Ranked:
    distinct, tp, fp, order, edges = count_in_order(data.is_positive, keys, data.weights)
    steps = np.empty(len(keys), np.int32)
    steps[order] = np.arange(len(distinct), dtype=np.int32).repeat(np.diff(edges))
    return _Ranked(Counts(distinct, tp, fp), steps)


def _linearized_variance(data: PairedScores, scores: list[_Ranked], part: PartialRange) -> float:
    """The variance that the bootstrap tends to: that of the difference between the scores' influence functions."""
    influences = parallel_map(part.influences, [score.counts for score in scores], size=len(data.is_positive))
    variance = 0.0
    for side, rows in enumerate((data.is_positive, ~data.is_positive)):
        first, second = (own[side][score.steps[rows]] for own, score in zip(influences, scores, strict=True))
        gaps, weights = first - second, None if data.weights is None else data.weights[rows]
        variance += np.average((gaps - np.average(gaps, weights=weights)) ** 2, weights=weights) / data.count(rows)
    return float(variance)


def _resampled_gaps(
    data: PairedScores, scores: list[_Ranked], part: PartialRange, n_resamples: int, rng: Seed
) -> Array | None:
    """An exact bootstrap, of subjects grouped by their cells on both scores. None if the groups are too many."""
    is_small = len(data.is_positive) <= MOST_CELLS
    edges = [np.arange(len(own.counts.tp)) if is_small else _corners(own.counts, part) for own in scores]
    shape = len(edges[0]) - 1, len(edges[1]) - 1
    if max(shape) > MOST_CELLS:
        return None
    first, second = (np.arange(n).repeat(np.diff(e))[own.steps] for n, e, own in zip(shape, edges, scores, strict=True))
    joint = first * shape[1] + second
    classes = [_JointTable(joint, rows, data.weights, shape) for rows in (data.is_positive, ~data.is_positive)]
    if sum(len(table.running) - 1 for table in classes) > MOST_CELLS:
        return None
    sizes = scores[0].counts.n_positive, scores[0].counts.n_negative

    def statistics(resamples: int, rng: np.random.Generator) -> dict[str, Array]:
        tp, fp = (table.margins(draw(table.running, resamples, rng).totals) for table in classes)
        return {"gap": part.area_of_steps(tp[0], fp[0], *sizes) - part.area_of_steps(tp[1], fp[1], *sizes)}

    return in_batches(statistics, [table.running for table in classes], n_resamples, rng)["gap"]


def _corners(counts: Counts, part: PartialRange) -> Array:
    """The points that the area depends on. Order does not matter far from the range, or within a run of one class."""
    first, last = part.reach(counts)
    tp, fp = counts.tp[first : last + 1], counts.fp[first : last + 1]
    bends = first + 1 + np.flatnonzero((tp[2:] != tp[:-2]) & (fp[2:] != fp[:-2]))
    return np.union1d(bends, [0, first, last, len(counts.keys)])


class _JointTable:
    """One class's counts in each pair of cells that it occupies."""

    def __init__(self, joint: Array, rows: Array, weights: Array | None, shape: tuple[int, int]) -> None:
        filled, counts = np.unique(joint[rows], return_counts=True)
        if weights is not None:
            counts = np.bincount(np.searchsorted(filled, joint[rows]), weights[rows]).astype(np.int64)
        self.running = cumulative(counts)
        cells = np.divmod(filled, shape[1])
        self._orders = [np.argsort(own, kind="stable") for own in cells]
        self._edges = [np.searchsorted(np.sort(own), np.arange(n + 1)) for own, n in zip(cells, shape, strict=True)]

    def margins(self, totals: Array) -> list[Array]:
        """Cumulative counts along each score."""
        counts = np.diff(totals)
        return [
            cumulative(counts[..., order])[..., edges] for order, edges in zip(self._orders, self._edges, strict=True)
        ]

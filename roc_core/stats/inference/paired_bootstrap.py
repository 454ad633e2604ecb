"""Differences in partial AUC. Each resample draws subjects, with both their scores."""

import numpy as np

from roc_core.common.arrays import Array
from roc_core.common.parallel import parallel_map
from roc_core.stats.curve.counting import cumulative
from roc_core.stats.curve.counts import bends
from roc_core.stats.curve.curve import Curve
from roc_core.stats.curve.partial_auc import PartialRange
from roc_core.stats.design.design import Design
from roc_core.stats.inference.differences import Difference, normal_p, t_test, with_holm
from roc_core.stats.inference.intervals import Estimate
from roc_core.stats.inference.paired import PairedScores, Ranked
from roc_core.stats.inference.resampling import Seed, draw, in_batches, percentiles, width_of

# More kinds of subject than this take many of each class in the range, and the difference is then close to normal.
MOST_CELLS = 8_000


def partial_tests(
    data: PairedScores, part: PartialRange, n_resamples: int, rng: Seed, confidence_level: float
) -> list[Difference]:
    def test(pair: tuple[int, int]) -> Difference:
        own = data.complete(pair)
        design = own.design
        if not all(design.n_by_class):
            return Difference(*pair, True, design.n_subjects, Estimate(np.nan, np.nan, np.nan), np.nan)
        scores = parallel_map(lambda keys: Ranked.of(design, keys), own.keys, size=len(design))
        gap = part.area(scores[0].curve) - part.area(scores[1].curve)
        gaps = _resampled_gaps(design, scores, part, n_resamples, rng) if design.is_simple else None
        if gaps is None:
            found = t_test(gap, _linearized_variance(design, scores, part), design.degrees_of_freedom, confidence_level)
        else:
            estimate = Estimate(gap, *percentiles(gaps, confidence_level).tolist())
            found = estimate, normal_p(gap, float(gaps.var(ddof=1)))
        return Difference(*pair, True, design.n_subjects, *found, is_approximate=gaps is None)

    return with_holm(list(map(test, data.pairs)))


def _linearized_variance(design: Design, scores: list[Ranked], part: PartialRange) -> float:
    """The variance that the bootstrap tends to: that of the difference between the scores' influence functions."""

    def influences(score: Ranked) -> Array:
        sides = zip(part.influences(score.curve), (score.curve.tp, score.curve.fp), design.corrections(), strict=True)
        centred = [(own - np.diff(run) @ own / run[-1]) * (correction / run[-1]) for own, run, correction in sides]
        return score.by_row(lambda keys: (centred[0][keys], centred[1][keys]))

    first, second = parallel_map(influences, scores, size=len(design))
    totals = design.totals(first - second)
    return float(totals @ totals)


def _cells(score: Ranked, edges: Array) -> Array:
    """For each row, between which two of these points of the curve it lies."""
    cells = np.arange(len(edges) - 1).repeat(np.diff(edges))
    return score.by_row(lambda keys: (cells[keys], cells[keys]))


def _resampled_gaps(
    design: Design, scores: list[Ranked], part: PartialRange, n_resamples: int, rng: Seed
) -> Array | None:
    """An exact bootstrap, of subjects grouped by their cells on both scores. None if the groups are too many."""
    is_small = len(design) <= MOST_CELLS
    edges = [np.arange(len(own.curve.tp)) if is_small else _corners(own.curve, part) for own in scores]
    shape = len(edges[0]) - 1, len(edges[1]) - 1
    if max(shape) > MOST_CELLS:
        return None
    joint = _cells(scores[0], edges[0]) * shape[1] + _cells(scores[1], edges[1])
    classes = [_JointTable(joint, rows, design.counts, shape) for rows in (design.is_positive, ~design.is_positive)]
    if sum(len(table.running) - 1 for table in classes) > MOST_CELLS:
        return None
    sizes = design.n_by_class

    def statistics(resamples: int, rng: np.random.Generator) -> dict[str, Array]:
        tp, fp = (table.margins(draw(table.running, resamples, rng).totals) for table in classes)
        return {"gap": part.area_of_steps(tp[0], fp[0], *sizes) - part.area_of_steps(tp[1], fp[1], *sizes)}

    return in_batches(statistics, width_of([table.running for table in classes]), n_resamples, rng)["gap"]


def _corners(counts: Curve, part: PartialRange) -> Array:
    """The points that the area depends on. Order does not matter far from the range, or within a run of one class."""
    first, last = part.reach(counts)
    inner = first + bends(counts.tp[first : last + 1], counts.fp[first : last + 1])
    return np.union1d(inner, [0, first, last, len(counts.keys)])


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

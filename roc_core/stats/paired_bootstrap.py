"""Differences in partial AUC. Each resample draws subjects, with both their scores."""

import numpy as np

from roc_core.arrays import Array
from roc_core.stats.counts import Counts
from roc_core.stats.differences import Difference, normal_p, with_holm
from roc_core.stats.draws import FINE, MOST_DRAWN_SINGLY, Seed, draw, fine_points, in_batches, percentiles
from roc_core.stats.intervals import Estimate
from roc_core.stats.paired import Paired
from roc_core.stats.partial import Part
from roc_core.stats.tally import cumulative

COARSE = 32  # Cells for each class and score on large data: the joint table has their square.


def partial_tests(data: Paired, part: Part, n_resamples: int, rng: Seed, confidence_level: float) -> list[Difference]:
    family = []
    for pair in data.pairs:
        own = data.complete(pair)
        family.append(Difference(*pair, True, own.n_subjects, *_test(own, part, n_resamples, rng, confidence_level)))
    return with_holm(family)


def _test(data: Paired, part: Part, n_resamples: int, rng: Seed, confidence_level: float) -> tuple[Estimate, float]:
    curves = [Counts.of(data.is_positive, keys, data.weights, "lower") for keys in data.keys]
    if not curves[0].has_both_classes:
        return Estimate(np.nan, np.nan, np.nan), np.nan
    sizes = curves[0].n_positive, curves[0].n_negative
    cells = FINE if max(sizes) <= MOST_DRAWN_SINGLY else COARSE
    limits = [curve.keys[fine_points(curve, cells)[1:] - 1] for curve in curves]
    first, second = map(np.searchsorted, limits, data.keys)
    joint = first * len(limits[1]) + second
    classes = [_JointTable(joint, rows, data.weights, limits) for rows in (data.is_positive, ~data.is_positive)]

    def gap(totals: list[Array]) -> Array:
        tp, fp = (table.margins(own) for table, own in zip(classes, totals, strict=True))
        return np.asarray(part.area_of_steps(tp[0], fp[0], *sizes) - part.area_of_steps(tp[1], fp[1], *sizes))

    def statistics(resamples: int, rng: np.random.Generator) -> dict[str, Array]:
        return {"gap": gap([draw(table.running, resamples, rng).totals for table in classes])}

    running = [table.running for table in classes]
    exact = part.area(curves[0]) - part.area(curves[1])
    gaps = in_batches(statistics, running, n_resamples, rng)["gap"] + (exact - gap(running))
    return Estimate(exact, *percentiles(gaps, confidence_level).tolist()), normal_p(exact, float(gaps.var(ddof=1)))


class _JointTable:
    """One class's counts in each pair of cells that it occupies."""

    def __init__(self, joint: Array, rows: Array, weights: Array | None, limits: list[Array]) -> None:
        counts = np.bincount(joint[rows], None if weights is None else weights[rows]).astype(np.int64)
        filled = np.flatnonzero(counts)
        self.running = cumulative(counts[filled])
        cells = np.divmod(filled, len(limits[1]))
        self._orders = [np.argsort(own, kind="stable") for own in cells]
        self._edges = [
            np.searchsorted(np.sort(own), np.arange(len(ends) + 1)) for own, ends in zip(cells, limits, strict=True)
        ]

    def margins(self, totals: Array) -> list[Array]:
        """Cumulative counts along each score."""
        counts = np.diff(totals)
        return [
            cumulative(counts[..., order])[..., edges] for order, edges in zip(self._orders, self._edges, strict=True)
        ]

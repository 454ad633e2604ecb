"""One pass of resamples for every statistic of a curve."""

from dataclasses import dataclass

import numpy as np

from roc_core.common.arrays import Array
from roc_core.stats.curve.auc import area_under_curve, twice_the_wins
from roc_core.stats.curve.counts import Counts
from roc_core.stats.curve.partial_auc import PartialRange
from roc_core.stats.cutoffs.goal import Goal
from roc_core.stats.inference.intervals import z_of
from roc_core.stats.inference.out_of_bag import Validation, out_of_bag, peaks, validation_of
from roc_core.stats.inference.resampling import Seed, draw, fine_points, in_batches, percentiles

# The false-alarm rates at which the band is found.
BAND_GRID = np.concatenate([[0, 0.001, 0.0025, 0.005], np.linspace(0.01, 1, 100)])
CELLS_IN_RANGE = 128


@dataclass(frozen=True, eq=False)
class Band:
    """Pointwise limits for sensitivity."""

    specificity: Array
    low: Array
    high: Array


@dataclass(frozen=True)
class BootstrapStatistics:
    band: bool = False
    partial_range: PartialRange | None = None
    goal: Goal | None = None
    strict: bool = False


@dataclass(frozen=True)
class BootstrapResult:
    auc: tuple[float, float]
    band: Band | None
    partial_auc: tuple[float, float] | None
    validation: Validation | None


def bootstrap(
    counts: Counts, wanted: BootstrapStatistics, n_resamples: int, rng: Seed, confidence_level: float
) -> BootstrapResult:
    z_of(confidence_level)
    points = _cell_edges(counts, wanted)
    tp, fp, sizes = counts.tp[points], counts.fp[points], (counts.n_positive, counts.n_negative)

    def areas(tp: Array, fp: Array) -> dict[str, Array]:
        tp, fp = tp.astype(float), fp.astype(float)
        whole = {"auc": twice_the_wins(tp, fp) / (2 * sizes[0] * sizes[1])}
        return whole | ({"partial": wanted.partial_range.area_of_steps(tp, fp, *sizes)} if wanted.partial_range else {})

    def statistics(resamples: int, rng: np.random.Generator) -> dict[str, Array]:
        positives, negatives = draw(tp, resamples, rng), draw(fp, resamples, rng)
        found = areas(positives.totals, negatives.totals)
        if wanted.band:
            found["band"] = _sensitivities(positives.totals, negatives.totals, *sizes)
        if wanted.goal:
            found |= out_of_bag(counts, points, (positives, negatives), wanted.goal, wanted.strict, rng)
        return found

    found, of_table = in_batches(statistics, [tp, fp], n_resamples, rng), areas(tp, fp)

    def interval(name: str, exact: float, most: float) -> tuple[float, float]:
        # Scores in one cell count as tied. The small shift that this gives the area is taken off again.
        low, high = (percentiles(found[name], confidence_level) + (exact - of_table[name])).clip(0, most)
        return float(low), float(high)

    part = wanted.partial_range
    return BootstrapResult(
        interval("auc", area_under_curve(counts), 1),
        _band(counts, points, percentiles(found["band"], confidence_level)) if wanted.band else None,
        interval("partial", part.area(counts), part.high - part.low) if part else None,
        validation_of(found, confidence_level) if wanted.goal else None,
    )


def _cell_edges(counts: Counts, wanted: BootstrapStatistics) -> Array:
    """A partial AUC's range gets cells of its own, however narrow it is, and a goal's peaks become edges."""
    points = fine_points(counts)
    if len(points) == len(counts.tp):
        return points
    if wanted.partial_range:
        points = np.union1d(points, np.linspace(*wanted.partial_range.reach(counts), CELLS_IN_RANGE).astype(int))
    return np.union1d(points, peaks(counts, points, wanted.goal)) if wanted.goal else points


def _band(counts: Counts, points: Array, limits: Array) -> Band:
    """As for the areas, the shift that the cells give the curve is taken off again."""
    after = np.searchsorted(counts.fp, (BAND_GRID + 1e-12) * counts.n_negative, "right").clip(max=len(counts.keys))
    exact, of_cells = (
        _sensitivities(counts.tp[None, own], counts.fp[None, own], counts.n_positive, counts.n_negative)
        for own in (np.union1d(after - 1, after), points)
    )
    return Band(1 - BAND_GRID, *(limits + (exact - of_cells)).clip(0, 1))


def _sensitivities(tp: Array, fp: Array, n_positive: int, n_negative: int) -> Array:
    """Each resample's curve read at the grid; where it rises straight up, at the top."""
    resamples, width = fp.shape
    rows = np.arange(resamples)[:, None]
    # Laid end to end, two units apart, all the curves are searched at once.
    x, y, at = (fp / n_negative + 2 * rows).ravel(), tp.ravel(), BAND_GRID + 2 * rows
    before = np.searchsorted(x, at + 1e-12, "right") - 1
    after = np.minimum(before + 1, (rows + 1) * width - 1)
    along = (at - x[before]).clip(0) / np.maximum(x[after] - x[before], 1e-12)
    return np.asarray((y[before] + along * (y[after] - y[before])) / n_positive)

"""One pass of resamples for every statistic of a curve."""

from dataclasses import dataclass

import numpy as np

from roc_core.arrays import Array
from roc_core.stats import area
from roc_core.stats.confusion import Confusion
from roc_core.stats.counts import Counts
from roc_core.stats.draws import Drawn, Seed, draw, fine_points, in_batches, percentiles
from roc_core.stats.goal import Goal
from roc_core.stats.intervals import Estimate, z_of
from roc_core.stats.partial import Part
from roc_core.stats.search import floor_of_ties

# The false-alarm rates at which the band is found.
BAND_GRID = np.concatenate([[0, 0.001, 0.0025, 0.005], np.linspace(0.01, 1, 100)])


@dataclass(frozen=True)
class Validation:
    """How a way of choosing the cutoff does on the rows that each resample left out.

    `n_unmet` counts the resamples in which no cutoff met the constraints; they are in no figure.
    """

    cutoff_interval: tuple[float, float]
    sensitivity: Estimate
    specificity: Estimate
    n_resamples: int
    n_unmet: int


@dataclass(frozen=True, eq=False)
class Band:
    """Pointwise limits for sensitivity."""

    specificity: Array
    low: Array
    high: Array


@dataclass(frozen=True)
class Wanted:
    band: bool = False
    part: Part | None = None
    goal: Goal | None = None
    strict: bool = False


@dataclass(frozen=True)
class Resampled:
    auc: tuple[float, float]
    band: Band | None
    partial_auc: tuple[float, float] | None
    validation: Validation | None


def resample(counts: Counts, wanted: Wanted, n_resamples: int, rng: Seed, confidence_level: float) -> Resampled:
    z_of(confidence_level)
    points = fine_points(counts)
    tp, fp, sizes = counts.tp[points], counts.fp[points], (counts.n_positive, counts.n_negative)

    def areas(tp: Array, fp: Array) -> dict[str, Array]:
        tp, fp = tp.astype(float), fp.astype(float)
        whole = {"auc": area.twice_the_wins(tp, fp) / (2 * sizes[0] * sizes[1])}
        return whole | ({"partial": wanted.part.area_of_steps(tp, fp, *sizes)} if wanted.part else {})

    def statistics(resamples: int, rng: np.random.Generator) -> dict[str, Array]:
        positives, negatives = draw(tp, resamples, rng), draw(fp, resamples, rng)
        found = areas(positives.totals, negatives.totals)
        if wanted.band:
            found["band"] = _sensitivities(positives.totals, negatives.totals, *sizes)
        if wanted.goal:
            found |= _out_of_bag(counts, points, positives, negatives, wanted.goal, wanted.strict, rng)
        return found

    found, of_table = in_batches(statistics, [tp, fp], n_resamples, rng), areas(tp, fp)

    def interval(name: str, exact: float, most: float) -> tuple[float, float]:
        # Scores in one cell count as tied. The small shift that this gives the area is taken off again.
        low, high = (percentiles(found[name], confidence_level) + (exact - of_table[name])).clip(0, most)
        return float(low), float(high)

    part = wanted.part
    return Resampled(
        interval("auc", area.auc(counts), 1),
        Band(1 - BAND_GRID, *percentiles(found["band"], confidence_level)) if wanted.band else None,
        interval("partial", part.area(counts), part.high - part.low) if part else None,
        _validation(found, confidence_level) if wanted.goal else None,
    )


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


def _out_of_bag(
    counts: Counts,
    points: Array,
    positives: Drawn,
    negatives: Drawn,
    goal: Goal,
    strict: bool,
    rng: np.random.Generator,
) -> dict[str, Array]:
    """Choose in each resample as `search` does in the rows, and judge on the rows that it missed."""
    tp, fp = positives.totals, negatives.totals
    merit = goal.merit(goal.weighted(Confusion(tp, fp, counts.n_negative - fp, counts.n_positive - tp), counts))
    attainable = counts.attainable(strict)
    merit[:, (points < attainable.start) | (points >= attainable.stop)] = -np.inf
    best = merit.max(axis=1, keepdims=True)
    tied = merit >= floor_of_ties(best)
    most_sensitive = tied & (tp == (tp * tied).max(axis=1, keepdims=True))
    chosen = most_sensitive.argmax(axis=1)
    if strict:  # The cutoff is then the next score in the resample, so scores that it missed can lie before that.
        called = tp + fp
        chosen = np.count_nonzero(called <= called[np.arange(len(tp)), chosen][:, None], axis=1) - 1
        chosen = np.minimum(chosen, np.searchsorted(points, attainable.stop) - 1)
    return {
        "met": best[:, 0] > -np.inf,
        "cutoff": counts.cutoffs_at(points[chosen], strict),
        "sensitivity": positives.share_of_left_out(chosen, rng),
        "specificity": 1 - negatives.share_of_left_out(chosen, rng),
    }


def _validation(found: dict[str, Array], confidence_level: float) -> Validation:
    met = found["met"]

    def mean(name: str) -> Estimate:
        values = found[name][met & ~np.isnan(found[name])]
        return Estimate(
            float(values.mean()) if len(values) else np.nan, *percentiles(values, confidence_level).tolist()
        )

    low, high = percentiles(found["cutoff"][met], confidence_level, attained=True).tolist()
    return Validation((low, high), mean("sensitivity"), mean("specificity"), len(met), int(np.count_nonzero(~met)))

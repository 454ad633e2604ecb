"""Resampled intervals for the statistics of one curve."""

from dataclasses import dataclass, replace
from typing import Literal, get_args

import numpy as np

from roc_core.common.arrays import Array
from roc_core.problem import Problem
from roc_core.stats.curve.auc import twice_the_wins
from roc_core.stats.curve.counting import cumulative
from roc_core.stats.curve.counts import Counts
from roc_core.stats.curve.curve import Curve
from roc_core.stats.curve.partial_auc import PartialRange
from roc_core.stats.cutoffs.goal import Goal
from roc_core.stats.inference.intervals import z_of
from roc_core.stats.inference.out_of_bag import Validation, out_of_bag, out_of_bag_units, peaks, validation_of
from roc_core.stats.inference.resampling import (
    Seed,
    check_resamples,
    draw,
    fine_points,
    in_batches,
    over_drawn,
    percentiles,
    width_of,
)
from roc_core.stats.inference.unit_resampling import Units

BandMethod = Literal["dirichlet", "bootstrap"]
Found = dict[str, Array]  # By statistic, a value for each resample.

# The false-alarm rates at which the band is found.
BAND_GRID = np.concatenate([[0, 0.001, 0.0025, 0.005], np.linspace(0.01, 1, 100)])
CELLS_IN_RANGE = 128
LEAN = 0.2  # Set by simulation: with none, the band covers as little as 91%.


@dataclass(frozen=True, eq=False)
class Band:
    """Pointwise limits for sensitivity."""

    specificity: Array
    low: Array
    high: Array


@dataclass(frozen=True)
class BootstrapStatistics:
    """What to resample. `method` is for the band and the partial AUC; the others take the plain bootstrap."""

    auc: bool = False
    band: bool = False
    partial_range: PartialRange | None = None
    goal: Goal | None = None
    strict: bool = False
    method: BandMethod = "dirichlet"

    def __post_init__(self) -> None:
        if self.method not in get_args(BandMethod):
            raise Problem(f'There is no method "{self.method}". Choose dirichlet or bootstrap.')

    @property
    def is_about_curve(self) -> bool:
        """Whether more is wanted than the validation of a cutoff."""
        return bool(self.auc or self.band or self.partial_range)

    @property
    def is_empty(self) -> bool:
        return not (self.is_about_curve or self.goal)


@dataclass(frozen=True)
class BootstrapResult:
    auc: tuple[float, float] | None
    band: Band | None
    partial_auc: tuple[float, float] | None
    validation: Validation | None
    auc_p: float | None = None  # Against 0.5: twice the share of resamples on its far side.


def bootstrap(
    curve: Curve, wanted: BootstrapStatistics, n_resamples: int, rng: Seed, confidence_level: float
) -> BootstrapResult:
    z_of(confidence_level)
    part, points = wanted.partial_range, _cell_edges(curve, wanted)
    is_dirichlet = wanted.method == "dirichlet"
    plain = replace(wanted, band=False, partial_range=None) if is_dirichlet else wanted
    found: Found = {}
    if not plain.is_empty:
        resample = _resample_subjects if curve.ordered is None else _resample_units
        found |= resample(curve, points, plain, n_resamples, rng)
    if is_dirichlet and (wanted.band or part):
        found |= _dirichlet(curve, points, replace(wanted, auc=False), n_resamples, rng)
    of_cells = _measure(wanted, curve.tp[None, points], curve.fp[None, points])

    def limits(name: str, exact: Array | float, most: float) -> Array:
        is_plain = name in found
        ends = [percentiles(found[name if is_plain else f"{name} {end}"], confidence_level) for end in ("low", "high")]
        # Scores in one cell count as tied. The small shift that this gives is taken off again.
        low, high = (np.array([ends[0][0], ends[1][1]]) + (exact - of_cells[name][0])).clip(0, most)
        if not is_plain:  # The added subject can pull both limits past an extreme estimate.
            low, high = np.minimum(low, exact), np.maximum(high, exact)
        return np.array([low, high])

    return BootstrapResult(
        tuple(limits("auc", curve.auc, 1).tolist()) if wanted.auc else None,
        Band(1 - BAND_GRID, *limits("band", _sensitivities_of(curve), 1)) if wanted.band else None,
        tuple(limits("partial", part.area(curve), part.high - part.low).tolist()) if part else None,
        validation_of(found, confidence_level) if wanted.goal else None,
        _share_beyond(found["auc"] + (curve.auc - of_cells["auc"][0]), 0.5) if wanted.auc else None,
    )


def _share_beyond(values: Array, null: float) -> float:
    """Two-sided, and never below what so many resamples can show."""
    fewer = min(int((values <= null).sum()), int((values >= null).sum()))
    return float(min(1, max(2 * fewer, 1) / max(len(values), 1)))


def _cell_edges(curve: Curve, wanted: BootstrapStatistics) -> Array:
    """A partial AUC's range gets cells of its own, however narrow it is, and a goal's peaks become edges."""
    points = fine_points(curve)
    if len(points) == len(curve.tp):
        return points
    if wanted.partial_range:
        points = np.union1d(points, np.linspace(*wanted.partial_range.reach(curve), CELLS_IN_RANGE).astype(int))
    return np.union1d(points, peaks(curve, points, wanted.goal)) if wanted.goal else points


def _measure(wanted: BootstrapStatistics, tp: Array, fp: Array) -> Found:
    """Of each curve, given by its running totals. A resample that lacks a class is left out."""
    if not (has_both := (tp[:, -1] > 0) & (fp[:, -1] > 0)).all():
        tp, fp = tp[has_both], fp[has_both]
    found: Found = {}
    if wanted.is_about_curve:
        tp, fp = tp / tp[:, -1:], fp / fp[:, -1:]
    if wanted.auc:
        found["auc"] = twice_the_wins(tp, fp) / 2
    if wanted.band:
        found["band"] = _sensitivities(tp, fp)
    if wanted.partial_range:
        found["partial"] = wanted.partial_range.area_of_steps(tp, fp, 1, 1)
    return found


def _resample_subjects(curve: Curve, points: Array, wanted: BootstrapStatistics, n_resamples: int, rng: Seed) -> Found:
    tp, fp = curve.tp[points], curve.fp[points]

    def statistics(resamples: int, rng: np.random.Generator) -> Found:
        drawn = draw(tp, resamples, rng), draw(fp, resamples, rng)
        found = _measure(wanted, drawn[0].totals, drawn[1].totals)
        return found | (out_of_bag(curve, points, drawn, wanted.goal, wanted.strict, rng) if wanted.goal else {})

    return in_batches(statistics, width_of([tp, fp]), n_resamples, rng)


def _resample_units(curve: Curve, points: Array, wanted: BootstrapStatistics, n_resamples: int, rng: Seed) -> Found:
    assert curve.ordered is not None
    check_resamples(n_resamples)
    generator = np.random.default_rng(rng)
    units = Units.of(curve.ordered, generator)
    times = units.times_drawn(n_resamples, generator)
    found = out_of_bag_units(curve, units, points, times, wanted.goal, wanted.strict) if wanted.goal else {}
    if wanted.is_about_curve:
        positives, negatives = units.running_totals(points)
        found |= over_drawn(
            lambda own: _measure(wanted, times[0][own] @ positives, times[1][own] @ negatives), n_resamples
        )
    return found


def _dirichlet(curve: Curve, points: Array, wanted: BootstrapStatistics, n_resamples: int, rng: Seed) -> Found:
    """Each class's shares of the cells, with one more subject divided between the two ends of the scale.

    The plain bootstrap cannot see past the most extreme subject. For each limit, the division leans to that limit's
    side. For one proportion, no lean would give Jeffreys' interval, and a lean of 0.5 Clopper and Pearson's.
    """
    classes = [curve.tp[points], curve.fp[points]]
    units = curve.ordered and Units.of(curve.ordered, np.random.default_rng(rng))
    totals = units.running_totals(points) if units else []

    def statistics(resamples: int, rng: np.random.Generator) -> Found:
        if units:
            drawn = [own @ total for own, total in zip(units.dirichlet_weights(resamples, rng), totals, strict=True)]
        else:
            drawn = [_gamma_totals(running, resamples, rng) for running in classes]
        subjects = [running[-1] / size for running, size in zip(classes, curve.effective_sizes, strict=True)]
        found: Found = {}
        for limit, above in (("low", 0.5 - LEAN), ("high", 0.5 + LEAN)):
            # Positives beyond the top of the scale help the curve, and negatives there harm it.
            curves = []
            for own, subject, share in zip(drawn, subjects, (above, 1 - above), strict=True):
                first, last = (subject * rng.standard_gamma(part, (resamples, 1)) for part in (share, 1 - share))
                curves.append(np.hstack([0 * first, first + own, first + own[:, -1:] + last]))
            found |= {f"{name} {limit}": values for name, values in _measure(wanted, *curves).items()}
        return found

    return in_batches(statistics, max(len(points), *(units.counts if units else [0])), n_resamples, rng)


def _gamma_totals(running: Array, resamples: int, rng: np.random.Generator) -> Array:
    cells = np.diff(running)
    totals = cumulative(rng.standard_gamma(cells[cells > 0], (resamples, np.count_nonzero(cells))))
    return totals.take(cumulative(cells > 0), axis=1)


def _sensitivities_of(counts: Counts) -> Array:
    """The curve itself at the band's grid."""
    alarms = (BAND_GRID + 1e-12) * counts.total_negative
    after = np.searchsorted(counts.fp, alarms.astype(counts.fp.dtype), "right").clip(max=len(counts.keys))
    near = np.union1d(after - 1, after)
    tp, fp = counts.tp[None, near] / counts.total_positive, counts.fp[None, near] / counts.total_negative
    return np.asarray(_sensitivities(tp, fp)[0])


def _sensitivities(tp: Array, fp: Array) -> Array:
    """Each curve, given as shares, read at the grid; where it rises straight up, at the top."""
    resamples, width = fp.shape
    rows = np.arange(resamples)[:, None]
    # Laid end to end, two units apart, all the curves are searched at once.
    x, y, at = (fp + 2 * rows).ravel(), tp.ravel(), BAND_GRID + 2 * rows
    before = np.searchsorted(x, at + 1e-12, "right") - 1
    after = np.minimum(before + 1, (rows + 1) * width - 1)
    along = (at - x[before]).clip(0) / np.maximum(x[after] - x[before], 1e-12)
    return np.asarray(y[before] + along * (y[after] - y[before]))

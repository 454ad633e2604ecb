"""Choose a cutoff in each bootstrap resample, and judge it on the subjects that the resample missed."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from roc_core.common.arrays import Array
from roc_core.stats.curve.counts import Counts
from roc_core.stats.cutoffs.confusion import Confusion
from roc_core.stats.cutoffs.goal import Goal
from roc_core.stats.cutoffs.search import floor_of_ties
from roc_core.stats.inference.intervals import Estimate
from roc_core.stats.inference.resampling import Resamples, over_drawn, percentiles
from roc_core.stats.inference.unit_resampling import Units

BEAM = 8  # The cells that are halved in each round.
PEAKS = 32
ZOOMS, ZOOM_POINTS = 2, 600
NUDGE = 1e-7  # Among equally good points, this leads the search to those that no other dominates.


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


def peaks(counts: Counts, edges: Array, goal: Goal) -> Array:
    """The best point of each of the best cells. On a jagged curve, a cell's edges do not show what it holds."""
    points, merits = [], []
    for start, end in pairwise(edges.tolist()):
        merit = goal.merit(goal.weighted(_table(counts, counts.tp[start:end], counts.fp[start:end])))
        points.append(start + merit.argmax())
        merits.append(merit.max())
    return np.take(points, np.argsort(merits)[-PEAKS:])


def out_of_bag(
    counts: Counts,
    points: Array,
    drawn: tuple[Resamples, Resamples],
    goal: Goal,
    strict: bool,
    rng: np.random.Generator,
) -> dict[str, Array]:
    """For each resample, the cutoff that `search` would choose in its rows, and that cutoff's rates on the others."""
    positives, negatives = drawn
    places, tp, fp = np.broadcast_to(points, positives.totals.shape), positives.totals, negatives.totals
    if len(points) < len(counts.tp):
        places, tp, fp = _refined(counts, np.array([places, tp, fp]), drawn, goal, rng)
    is_met, chosen = _choose(counts, goal, strict, places, _table(counts, tp, fp))
    point = places[chosen]
    return {
        "met": is_met,
        "cutoff": counts.cutoffs_at(point, strict),
        "sensitivity": positives.share_of_left_out(counts.tp[point], tp[chosen], rng),
        "specificity": 1 - negatives.share_of_left_out(counts.fp[point], fp[chosen], rng),
    }


@np.errstate(invalid="ignore")
def out_of_bag_units(
    counts: Counts, units: Units, points: Array, times: list[Array], goal: Goal, strict: bool
) -> dict[str, Array]:
    """The same where whole units were drawn so many `times`. Cells in which cutoffs fall are split, and tried again."""

    def judged(points: Array) -> dict[str, Array]:
        totals = units.running_totals(points)

        def statistics(own: slice) -> dict[str, Array]:
            drawn = [of_class[own] for of_class in times]
            tp, fp = map(np.matmul, drawn, totals)
            has_both = (tp[:, -1] > 0) & (fp[:, -1] > 0)
            table = Confusion(tp, fp, fp[:, -1:] - fp, tp[:, -1:] - tp)
            is_met, (_, chosen) = _choose(counts, goal, strict, np.broadcast_to(points, tp.shape), table)
            called, alarms = (_share_of_missed(*of_class, chosen) for of_class in zip(drawn, totals, strict=True))
            found = {"met": is_met, "point": points[chosen], "sensitivity": called, "specificity": 1 - alarms}
            return {name: values[has_both] for name, values in found.items()}

        return over_drawn(statistics, len(times[0]))

    found = judged(points)
    for _ in range(ZOOMS):
        chosen = np.searchsorted(points, found["point"])
        cells = np.unique(np.concatenate([chosen - 1, chosen]).clip(0, len(points) - 2))
        if (points[cells + 1] - points[cells]).max(initial=0) <= 1:
            break
        inside = np.linspace(points[cells], points[cells + 1], max(3, ZOOM_POINTS // len(cells))).astype(int)
        points = np.union1d(points, inside)
        # No resample chose the points further away, and none would now.
        found = judged(np.union1d(inside, points[[0, -1]]))
    return found | {"cutoff": counts.cutoffs_at(found["point"], strict)}


def _share_of_missed(times_drawn: Array, totals: Array, chosen: Array) -> Array:
    """For each resample, the share of its missed units' weight that lies before its chosen point."""
    is_missed = times_drawn == 0
    return np.asarray(np.vecdot(is_missed, totals.take(chosen, axis=1).T) / (is_missed @ totals[:, -1]))


def _choose(
    counts: Counts, goal: Goal, strict: bool, places: Array, table: Confusion
) -> tuple[Array, tuple[Array, Array]]:
    """Whether each resample can meet the limits, and the index of its choice among the points at `places`."""
    merit = goal.merit(goal.weighted(table))
    tp, fp, noise = table.tp, table.fp, 1e-12 * table.total if counts.is_weighted else 0
    attainable = counts.attainable(strict)
    merit[(places < attainable.start) | (places >= attainable.stop)] = -np.inf
    best = merit.max(axis=1, keepdims=True)
    tied = merit >= floor_of_ties(best)
    most_sensitive = tied & (tp >= (tp * tied).max(axis=1, keepdims=True) - noise)
    chosen = np.arange(len(tp)), np.where(most_sensitive, places, len(counts.tp)).argmin(axis=1)
    if strict:  # The cutoff is then the next score in the resample, so scores that it missed can lie before that.
        called = tp + fp
        is_alike = (called <= called[chosen][:, None] + noise) & (places < attainable.stop)
        chosen = chosen[0], np.where(is_alike, places, -1).argmax(axis=1)
    return best[:, 0] > -np.inf, chosen


def _refined(
    counts: Counts, edges: Array, drawn: tuple[Resamples, Resamples], goal: Goal, rng: np.random.Generator
) -> Array:
    """A beam search: each resample's best cells are halved, and the best halves again, down to single scores.

    `edges` and the result stack three arrays: points of the curve, and each resample's tp and fp at them.
    """

    def promise(at: Array) -> Array:
        table = goal.weighted(_table(counts, at[1], at[2]))
        youden = at[1] / counts.total_positive - at[2] / counts.total_negative
        shortfall = goal.shortfall(table)
        # A cutoff that meets two tight limits can lie between two edges that each miss one.
        unmet = -2 * (1 + goal.cost_ratio) - shortfall
        return np.asarray(np.where(shortfall > 0, unmet, goal.measure.merit(table, goal.costs) + NUDGE * youden))

    def best_cells(starts: Array, ends: Array, at_starts: Array, at_ends: Array) -> tuple[Array, ...]:
        rank = np.where(ends[0] - starts[0] > 1, np.maximum(at_starts, at_ends), -np.inf)
        kept = np.arange(len(rank))[:, None], np.argpartition(rank, -min(BEAM, rank.shape[1]), axis=1)[:, -BEAM:]
        return starts[:, *kept], ends[:, *kept], at_starts[kept], at_ends[kept]

    at_edges = promise(edges)
    starts, ends, at_starts, at_ends = best_cells(edges[..., :-1], edges[..., 1:], at_edges[:, :-1], at_edges[:, 1:])
    visited = [starts, ends, edges[:, np.arange(len(at_edges)), at_edges.argmax(axis=1), None]]
    while (ends[0] - starts[0] > 1).any():
        middle = (starts[0] + ends[0]) // 2
        draws = (
            own.between((running[starts[0]], running[middle], running[ends[0]]), (starts[side], ends[side]), rng)
            for side, own, running in ((1, drawn[0], counts.tp), (2, drawn[1], counts.fp))
        )
        visited.append(middles := np.array([middle, *draws]))
        at_middles = promise(middles)
        halves = (starts, middles), (middles, ends), (at_starts, at_middles), (at_middles, at_ends)
        starts, ends, at_starts, at_ends = best_cells(*(np.concatenate(pair, axis=-1) for pair in halves))
    return np.concatenate(visited, axis=-1)


def _table(counts: Counts, tp: Array, fp: Array) -> Confusion:
    return Confusion(tp, fp, counts.total_negative - fp, counts.total_positive - tp)


def validation_of(found: dict[str, Array], confidence_level: float) -> Validation:
    met = found["met"]

    def mean(name: str) -> Estimate:
        values = found[name][met & ~np.isnan(found[name])]
        return Estimate(
            float(values.mean()) if len(values) else np.nan, *percentiles(values, confidence_level).tolist()
        )

    low, high = percentiles(found["cutoff"][met], confidence_level, attained=True).tolist()
    return Validation((low, high), mean("sensitivity"), mean("specificity"), len(met), int(np.count_nonzero(~met)))

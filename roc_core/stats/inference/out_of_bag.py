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
from roc_core.stats.inference.resampling import Resamples, percentiles

BEAM = 8  # The cells that are halved in each round.
PEAKS = 32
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
        merit = goal.merit(_weighted(counts, goal, counts.tp[start:end], counts.fp[start:end]))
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
    merit = goal.merit(_weighted(counts, goal, tp, fp))
    attainable = counts.attainable(strict)
    merit[(places < attainable.start) | (places >= attainable.stop)] = -np.inf
    best = merit.max(axis=1, keepdims=True)
    tied = merit >= floor_of_ties(best)
    most_sensitive = tied & (tp == (tp * tied).max(axis=1, keepdims=True))
    chosen = np.arange(len(tp)), np.where(most_sensitive, places, len(counts.tp)).argmin(axis=1)
    if strict:  # The cutoff is then the next score in the resample, so scores that it missed can lie before that.
        called = tp + fp
        is_alike = (called <= called[chosen][:, None]) & (places < attainable.stop)
        chosen = chosen[0], np.where(is_alike, places, -1).argmax(axis=1)
    point = places[chosen]
    return {
        "met": best[:, 0] > -np.inf,
        "cutoff": counts.cutoffs_at(point, strict),
        "sensitivity": positives.share_of_left_out(counts.tp[point], tp[chosen], rng),
        "specificity": 1 - negatives.share_of_left_out(counts.fp[point], fp[chosen], rng),
    }


def _refined(
    counts: Counts, edges: Array, drawn: tuple[Resamples, Resamples], goal: Goal, rng: np.random.Generator
) -> Array:
    """A beam search: each resample's best cells are halved, and the best halves again, down to single scores.

    `edges` and the result stack three arrays: points of the curve, and each resample's tp and fp at them.
    """

    def promise(at: Array) -> Array:
        table = _weighted(counts, goal, at[1], at[2])
        youden = at[1] / counts.n_positive - at[2] / counts.n_negative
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


def _weighted(counts: Counts, goal: Goal, tp: Array, fp: Array) -> Confusion:
    return goal.weighted(Confusion(tp, fp, counts.n_negative - fp, counts.n_positive - tp), counts)


def validation_of(found: dict[str, Array], confidence_level: float) -> Validation:
    met = found["met"]

    def mean(name: str) -> Estimate:
        values = found[name][met & ~np.isnan(found[name])]
        return Estimate(
            float(values.mean()) if len(values) else np.nan, *percentiles(values, confidence_level).tolist()
        )

    low, high = percentiles(found["cutoff"][met], confidence_level, attained=True).tolist()
    return Validation((low, high), mean("sensitivity"), mean("specificity"), len(met), int(np.count_nonzero(~met)))

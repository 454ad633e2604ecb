"""The AUCs of many columns at once."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

import numpy as np

from roc_core.common.arrays import Array
from roc_core.common.parallel import parallel_map
from roc_core.stats.curve.auc import (
    closed_form_interval,
    effective_trials,
    twice_the_wins,
    variance_of_steps,
)
from roc_core.stats.curve.counting import cumulative
from roc_core.stats.curve.curve import Curve
from roc_core.stats.design.design import Design
from roc_core.stats.inference.differences import benjamini_hochberg
from roc_core.stats.inference.intervals import Estimate

BATCH = 1 << 16  # Scores that one thread judges at a time.
BATCHES_HELD = 64


@dataclass(frozen=True, eq=False)
class Ranking:
    """One value for each column, with higher scores taken as positive. `p` tests an AUC of 0.5."""

    auc: Estimate
    n_positive: Array
    n_negative: Array
    p: Array
    q: Array

    @property
    def order(self) -> Array:
        """The farthest from 0.5 first, on whichever side."""
        return np.argsort(-abs(self.auc.estimate - 0.5), kind="stable")


@np.errstate(divide="ignore", invalid="ignore")
def rank(design: Design, columns: Iterable[Array], method: str, confidence_level: float) -> Ranking:
    """Each column has NaN where a score is missing."""
    from scipy.special import erfc

    is_plain = design.is_simple and design.follow_up is None
    found, remaining = [np.empty((7, 0))], iter(columns)
    if is_plain and len(design) < BATCH:  # Short columns are judged many at once.
        step = BATCH // len(design)
        while len(block := np.array(list(islice(remaining, BATCHES_HELD * step)), float)):
            batches = (block[start : start + step] for start in range(0, len(block), step))
            found += parallel_map(lambda batch: _areas(batch, design), batches, size=block.size)
    else:
        found += [_one_area(column, design) for column in remaining]
    auc, variance, m, n, tied, *sizes = np.concatenate(found, axis=1)
    if is_plain:
        # The variance of Mann and Whitney's statistic under no difference. DeLong's is 0 at an AUC of 1.
        null_variance = (m + n + 1 - tied / ((m + n) * (m + n - 1))) / (12 * m * n)
    else:
        null_variance = 0.25 / effective_trials(auc, variance, np.minimum(*sizes))
    p = np.where(auc == 0.5, 1.0, erfc(abs(auc - 0.5) / np.sqrt(2 * null_variance)))
    intervals = closed_form_interval(method, auc, variance, (sizes[0], sizes[1]), confidence_level)
    return Ranking(intervals, m.astype(np.int64), n.astype(np.int64), p, benjamini_hochberg(p))


@np.errstate(divide="ignore", invalid="ignore")
def _areas(scores: Array, design: Design) -> Array:
    """For each column: its AUC, variance, class sizes, Mann and Whitney's sum over ties, and effective sizes."""
    keys, is_positive, weights = -scores, design.is_positive, design.counts
    order = np.argsort(keys, axis=1)
    keys = np.take_along_axis(keys, order, axis=1)
    present = (1 if weights is None else weights[order]) * ~np.isnan(keys)
    positives = present * is_positive[order]
    tp, fp = cumulative(positives), cumulative(present - positives)
    # Within a run of ties, the curve stays at the run's start. The run is then one step, as in `Counts`.
    inside = keys[:, 1:] == keys[:, :-1]
    for running in (tp, fp):
        running[:, 1:-1][inside] = 0
    tp, fp = (np.maximum.accumulate(running, axis=1).astype(float) for running in (tp, fp))
    m, n = tp[:, -1:], fp[:, -1:]
    auc = (twice_the_wins(tp, fp)[:, None] / (2 * m * n)).clip(max=1)
    return np.hstack([auc, variance_of_steps(tp, fp, m, n, auc), m, n, _ties(tp, fp)[:, None], m, n]).T


def _one_area(scores: Array, design: Design) -> Array:
    """The same for one column, counted as any curve is."""
    is_present = ~np.isnan(scores)
    rows = slice(None) if is_present.all() else np.flatnonzero(is_present)
    curve = Curve.under(design[rows], scores[rows])
    sizes = curve.n_positive, curve.n_negative
    return np.array([[curve.auc, curve.auc_variance, *sizes, curve.total(_ties), *curve.effective_sizes]]).T


def _ties(tp: Array, fp: Array) -> Array:
    runs = np.diff(tp + fp).astype(float)
    return np.asarray((runs * (runs * runs - 1)).sum(axis=-1))

"""The AUCs of many columns at once."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from roc_core.common.arrays import Array
from roc_core.common.parallel import parallel_map
from roc_core.stats.curve.auc import logit_interval, twice_the_wins, variance_of_steps
from roc_core.stats.curve.counting import cumulative
from roc_core.stats.curve.curve import Curve
from roc_core.stats.inference.differences import benjamini_hochberg
from roc_core.stats.inference.intervals import Estimate

BATCH = 1 << 16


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
def rank(is_positive: Array, blocks: Iterable[Array], weights: Array | None, confidence_level: float) -> Ranking:
    """Each block holds some columns, one in each of its rows, with NaN for missing."""
    from scipy.special import erfc

    areas = _areas if len(is_positive) < BATCH else _area_of_long
    step, found = max(1, BATCH // len(is_positive)), [np.empty((5, 0))]
    for block in blocks:
        batches = (block[start : start + step] for start in range(0, len(block), step))
        found += parallel_map(lambda batch: areas(batch, is_positive, weights), batches, size=block.size * (step > 1))
    auc, variance, m, n, tied = np.concatenate(found, axis=1)
    # The variance of Mann and Whitney's statistic under no difference. DeLong's is 0 at an AUC of 1.
    null_variance = (m + n + 1 - tied / ((m + n) * (m + n - 1))) / (12 * m * n)
    p = np.where(auc == 0.5, 1.0, erfc(abs(auc - 0.5) / np.sqrt(2 * null_variance)))
    intervals = logit_interval(auc, variance, m, n, confidence_level)
    return Ranking(intervals, m.astype(np.int64), n.astype(np.int64), p, benjamini_hochberg(p))


@np.errstate(divide="ignore", invalid="ignore")
def _areas(scores: Array, is_positive: Array, weights: Array | None) -> Array:
    """For each column: its AUC, variance, class sizes and Mann and Whitney's sum over ties."""
    keys = -scores
    order = np.argsort(keys, axis=1)
    keys = np.take_along_axis(keys, order, axis=1)
    present = (1 if weights is None else weights[order]) * (keys == keys)
    positives = present * is_positive[order]
    tp, fp = cumulative(positives), cumulative(present - positives)
    # Within a run of ties, the curve stays at the run's start. The run is then one step, as in `Counts`.
    inside = keys[:, 1:] == keys[:, :-1]
    for running in (tp, fp):
        running[:, 1:-1][inside] = 0
    tp, fp = (np.maximum.accumulate(running, axis=1).astype(float) for running in (tp, fp))
    m, n = tp[:, -1:], fp[:, -1:]
    auc = (twice_the_wins(tp, fp)[:, None] / (2 * m * n)).clip(max=1)
    return np.hstack([auc, variance_of_steps(tp, fp, m, n, auc), m, n, _ties(tp, fp)[:, None]]).T


def _area_of_long(scores: Array, is_positive: Array, weights: Array | None) -> Array:
    """The same for one long column, which is quicker counted as any curve is."""
    curve = Curve.of(is_positive, scores[0], weights)
    return np.array([[curve.auc, curve.auc_variance, curve.n_positive, curve.n_negative, curve.total(_ties)]]).T


def _ties(tp: Array, fp: Array) -> Array:
    runs = np.diff(tp + fp).astype(float)
    return np.asarray((runs * (runs * runs - 1)).sum(axis=-1))

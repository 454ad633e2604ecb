"""The default tests and intervals, run on thousands of simulated studies at once.

Scores have a row for each study, with its positives first. Tests hold the verdicts to those of `roc` and `compare`.
"""

import math
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from roc_core.common.arrays import Array
from roc_core.stats.curve.auc import effective_trials, wilson_interval
from roc_core.stats.inference.intervals import Estimate
from roc_core.stats.inference.mover import FEW
from roc_core.stats.planning.assumptions import Assumptions
from roc_core.stats.planning.size import Size

SEED = 0
MOST_SUBJECTS = 2_000
MOST_IMBALANCE = 20
FEWEST_STUDIES, MOST_STUDIES = 2_000, 10_000
SCORES_IN_ALL, SCORES_IN_BATCH = 2_000_000, 100_000


def number_of_studies(size: Size) -> int:
    """0 for a study so large that the normal approximation serves."""
    subjects = thinned(size).total
    if subjects > MOST_SUBJECTS:
        return 0
    return min(max(round(SCORES_IN_ALL // subjects, -3), FEWEST_STUDIES), MOST_STUDIES)


def simulate(assumed: Assumptions, size: Size) -> float:
    """The share of studies that succeed, or their intervals' mean width."""
    rng, size = np.random.default_rng(SEED), thinned(size)
    studies, batch = number_of_studies(size), SCORES_IN_BATCH // size.total
    batches = (draw(assumed, size, min(batch, studies - done), rng) for done in range(0, studies, batch))
    return float(np.concatenate([outcomes(assumed, size, scores) for scores in batches]).mean())


def draw(assumed: Assumptions, size: Size, studies: int, rng: np.random.Generator) -> list[Array]:
    """Normal scores of equal variance: one score, or two with the one to be shown better first."""
    aucs, noises = [assumed.expected], [rng.standard_normal((studies, size.total))]
    if assumed.against is not None:
        aucs.append(assumed.against)
        own = rng.standard_normal((studies, size.total))
        noises.append(assumed.correlation * noises[0] + math.sqrt(1 - assumed.correlation**2) * own)
    if assumed.aim == "difference":
        aucs.sort(reverse=True)
    for auc, noise in zip(aucs, noises, strict=True):
        noise[:, : size.n_positive] += math.sqrt(2) * NormalDist().inv_cdf(auc)
    return list(noises)


def outcomes(assumed: Assumptions, size: Size, scores: list[Array]) -> Array:
    """For each study: whether its test succeeds in the expected direction, or its interval's width."""
    first, z = _Placements.of(scores[0], size), assumed.z
    if assumed.against is not None:
        return np.asarray(_lower_limit(first, _Placements.of(scores[1], size), z) > -(assumed.margin or 0))
    if assumed.is_test and assumed.null == 0.5:
        # Mann and Whitney's test, with no ties.
        return np.asarray(first.auc - 0.5 > z * math.sqrt((size.total + 1) / (12 * size.n_positive * size.n_negative)))
    interval = first.interval(z)
    return np.asarray(interval.low > assumed.null if assumed.is_test else interval.high - interval.low)


def thinned(size: Size) -> Size:
    """A far larger class adds much work and little precision. Leaving some of it out errs on the safe side."""
    most = max(MOST_IMBALANCE * size.smaller_class, MOST_SUBJECTS // 4)
    return Size(min(size.n_positive, most), min(size.n_negative, most))


@dataclass(frozen=True, eq=False)
class _Placements:
    """For each subject, the share of its pairs that are in the right order."""

    shares: Array
    size: Size

    @staticmethod
    def of(scores: Array, size: Size) -> "_Placements":
        order = np.argsort(scores, axis=1)
        is_positive = order < size.n_positive
        positives = np.cumsum(is_positive, axis=1)
        negatives = np.arange(1, size.total + 1) - positives
        in_order = np.where(is_positive, negatives / size.n_negative, 1 - positives / size.n_positive)
        shares = np.empty_like(in_order)
        np.put_along_axis(shares, order, in_order, axis=1)
        return _Placements(shares, size)

    @property
    def auc(self) -> Array:
        return np.asarray(self.shares[:, : self.size.n_positive].mean(axis=1))

    @property
    def variance(self) -> Array:
        """DeLong's."""
        positives, negatives = np.split(self.shares, [self.size.n_positive], axis=1)
        return np.asarray(sum(own.var(axis=1, ddof=1) / own.shape[1] for own in (positives, negatives)))

    def interval(self, z: float) -> Estimate:
        return wilson_interval(self.auc, effective_trials(self.auc, self.variance, self.size.smaller_class), z)


@np.errstate(divide="ignore", invalid="ignore")
def _lower_limit(first: _Placements, second: _Placements, z: float) -> Array:
    """Of the difference, by DeLong's paired test with its guard. A difference with no variance proves nothing."""
    size, gap = first.size, _Placements(first.shares - second.shares, first.size)
    difference, variance = gap.auc, gap.variance
    limit = np.where(variance > 0, difference - z * np.sqrt(variance), -np.inf)
    if not size.is_unbalanced:
        return limit
    a, b, variances = first.interval(z), second.interval(z), (first.variance, second.variance)
    spread = np.sqrt(variances[0] * variances[1])
    correlation = np.where(spread > 0, (variances[0] + variances[1] - variance) / (2 * spread), 0)
    down, up = a.estimate - a.low, b.high - b.estimate
    guarded = difference - np.sqrt(np.maximum(down**2 + up**2 - 2 * correlation * down * up, 0))
    out_of_order = np.min([a.estimate, 1 - a.estimate, b.estimate, 1 - b.estimate], axis=0)
    return np.where(out_of_order * size.smaller_class < FEW, np.minimum(limit, guarded), limit)

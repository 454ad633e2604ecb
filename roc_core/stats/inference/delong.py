"""The tests of DeLong, DeLong and Clarke-Pearson (1988) for differences in AUC."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from roc_core.common.arrays import Array
from roc_core.common.parallel import parallel_map
from roc_core.stats.curve.auc import area_under_curve, placements
from roc_core.stats.curve.counting import count_in_order
from roc_core.stats.curve.counts import Counts
from roc_core.stats.curve.curve import Curve
from roc_core.stats.inference.differences import Difference, normal_p, with_holm
from roc_core.stats.inference.intervals import Estimate, normal
from roc_core.stats.inference.paired import PairedScores


@dataclass(frozen=True)
class Overall:
    """The test that all the AUCs are equal. Scores that rank alike take nothing from `df`."""

    chi_square: float
    df: int
    p: float
    n_rows: int


@dataclass(frozen=True, eq=False)
class _Placed:
    """Each row's placement less the AUC, scaled so that the dot product of two is their AUCs' covariance."""

    auc: float
    rows: Array


def paired_tests(data: PairedScores, confidence_level: float) -> tuple[list[Difference], Overall | None]:
    """Each pair on the rows complete for it; with three scores or more, all on the rows complete for all."""
    everywhere = data.complete(range(len(data.keys)))
    placed = _all_placed(everywhere)
    differences = []
    for first, second in data.pairs:
        own = everywhere if everywhere.n_subjects == data.n_subjects else data.complete([first, second])
        a, b = (placed[first], placed[second]) if own.n_subjects == everywhere.n_subjects else _all_placed(own)
        gap = a.rows - b.rows
        variance = float(np.einsum("i,i", gap, gap)) if len(gap) else math.nan
        estimate = normal(a.auc - b.auc, variance, confidence_level)
        differences.append(Difference(first, second, True, own.n_subjects, estimate, normal_p(a.auc - b.auc, variance)))
    return with_holm(differences), _overall(placed, everywhere.n_subjects) if len(placed) > 2 else None


def _all_placed(data: PairedScores) -> list[_Placed]:
    return parallel_map(
        lambda keys: _placed(data.is_positive, keys, data.weights), data.keys, size=len(data.is_positive)
    )


def _placed(is_positive: Array, keys: Array, weights: Array | None) -> _Placed:
    distinct, tp, fp, order, edges = count_in_order(is_positive, keys, weights)
    counts = Counts(distinct, tp, fp)
    auc, sizes = area_under_curve(counts), (counts.n_positive, counts.n_negative)
    if min(sizes) < 2:
        return _Placed(auc, np.full(len(keys), np.nan))
    sides = placements(tp, fp, *sizes)
    for side, size in zip(sides, sizes, strict=True):
        side -= auc
        side /= math.sqrt(size * (size - 1))
    of_positives, of_negatives = sides if len(distinct) == len(keys) else (s.repeat(np.diff(edges)) for s in sides)
    rows = np.empty(len(keys))
    rows[order] = np.where(is_positive[order], of_positives, of_negatives)
    return _Placed(auc, rows if weights is None else rows * np.sqrt(weights))


def _overall(placed: list[_Placed], n_subjects: int) -> Overall:
    from scipy.special import chdtrc

    gaps = np.array([one.auc - placed[0].auc for one in placed[1:]])
    rows = np.array([one.rows for one in placed[1:]])
    rows -= placed[0].rows
    covariance = rows @ rows.T
    if np.isnan(covariance).any() or np.isnan(gaps).any():
        return Overall(math.nan, len(gaps), math.nan, n_subjects)
    # A singular covariance is tested in the directions in which it has any variance.
    variances, directions = np.linalg.eigh(covariance)
    varies, along = variances > 1e-10 * variances.max(), gaps @ directions
    df = int(varies.sum())
    if (abs(along[~varies]) > 1e-6).any():
        return Overall(math.nan, df, math.nan, n_subjects)
    chi_square = float((along[varies] ** 2 / variances[varies]).sum())
    return Overall(chi_square, df, float(chdtrc(df, chi_square)) if df else 1.0, n_subjects)


def unpaired_tests(curves: Sequence[Curve], confidence_level: float) -> list[Difference]:
    """With Student's t on Welch's degrees of freedom, as pROC. Curves with one class are passed over."""
    from scipy.special import stdtr, stdtrit

    differences = []
    for first, second in combinations([i for i, curve in enumerate(curves) if curve.has_both_classes], 2):
        both = curves[first], curves[second]
        sizes = [curve.n_positive + curve.n_negative for curve in both]
        gap, variance = both[0].auc - both[1].auc, both[0].auc_variance + both[1].auc_variance
        margin, p = variance, normal_p(gap, variance)
        if variance > 0:
            df = variance**2 / sum(curve.auc_variance**2 / (n - 1) for curve, n in zip(both, sizes, strict=True))
            margin = float(stdtrit(df, (1 + confidence_level) / 2)) * math.sqrt(variance)
            p = float(2 * stdtr(df, -abs(gap) / math.sqrt(variance)))
        differences.append(Difference(first, second, False, sum(sizes), Estimate(gap, gap - margin, gap + margin), p))
    return with_holm(differences)

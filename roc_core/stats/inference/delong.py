"""The tests of DeLong, DeLong and Clarke-Pearson (1988) for differences in AUC."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from roc_core.common.arrays import Array
from roc_core.common.parallel import in_slices, parallel_map
from roc_core.stats.curve.curve import Curve
from roc_core.stats.design.design import Design
from roc_core.stats.inference.differences import Difference, chi_square_p, one_sided, t_test, with_holm
from roc_core.stats.inference.intervals import Estimate
from roc_core.stats.inference.mover import Area, guarded
from roc_core.stats.inference.paired import PairedScores, Ranked

# The paired test keeps its level unless one class is this many times the size of the other.
UNBALANCED = 3


@dataclass(frozen=True)
class Overall:
    """The test that all the AUCs are equal. Scores that rank alike take nothing from `df`."""

    chi_square: float
    df: int
    p: float
    n_rows: int


@dataclass(frozen=True, eq=False)
class _Placed:
    """An AUC and each independent unit's influence on it. The dot product of two is their AUCs' covariance."""

    auc: float
    influences: Array


def paired_tests(
    data: PairedScores, confidence_level: float, guard: bool, margin: float | None = None
) -> tuple[list[Difference], Overall | None]:
    """Each pair on the rows complete for it; with three scores or more, all on the rows complete for all.

    Without the `guard` for small samples, independent rows give pROC's figures.
    """
    everywhere = data.complete(range(len(data.keys)))
    placed = _all_placed(everywhere)
    has_gaps = len(data.keys) > 2 and any(np.isnan(keys.min(initial=0)) for keys in data.keys)
    differences = []
    for first, second in data.pairs:
        own = data.complete([first, second]) if has_gaps else everywhere
        a, b = _all_placed(own) if has_gaps else (placed[first], placed[second])
        variance = data.variance_factor([first, second]) * _covariance_of_gaps(a, [b]).item()
        found = _tests(a.auc - b.auc, variance, own.design.degrees_of_freedom, confidence_level, margin)
        test = Difference(first, second, True, own.design.n_subjects, *found)
        differences.append(_guarded_pair(test, a, b, own.design, confidence_level, margin) if guard else test)
    factor = data.variance_factor(range(len(placed)))
    return with_holm(differences), _overall(placed, everywhere.design, factor) if len(placed) > 2 else None


def _tests(
    gap: float, variance: float, df: float, confidence_level: float, margin: float | None
) -> tuple[Estimate, float, float, float | None]:
    """A Difference's fields from its estimate on. Holm's p comes later."""
    estimate, p = t_test(gap, variance, df, confidence_level)
    if margin is None:
        return estimate, p, math.nan, None
    return estimate, p, math.nan, one_sided(t_test(gap + margin, variance, df, confidence_level)[1], gap + margin)


def _guarded_pair(
    test: Difference, a: _Placed, b: _Placed, design: Design, confidence_level: float, margin: float | None
) -> Difference:
    smaller, larger = sorted(design.effective_sizes)
    if larger < UNBALANCED * smaller or math.isnan(test.p):
        return test
    first, second = (Area(own.auc, float(own.influences @ own.influences), smaller) for own in (a, b))
    spread = math.sqrt(first.variance * second.variance)
    correlation = float(a.influences @ b.influences) / spread if spread else 0
    return guarded(test, first, second, correlation, confidence_level, margin)


def _all_placed(data: PairedScores) -> list[_Placed]:
    return parallel_map(lambda keys: _placed(data.design, keys), data.keys, size=len(data.design))


def _placed(design: Design, keys: Array) -> _Placed:
    ranked = Ranked.of(design, keys)
    if not ranked.curve.has_both_classes:
        return _Placed(math.nan, np.array([math.nan]))
    return _Placed(ranked.curve.auc, design.totals(ranked.by_row(ranked.curve.auc_influences(design))))


def _covariance_of_gaps(first: _Placed, others: Sequence[_Placed]) -> Array:
    """Of each other AUC less the first. Subtracting before multiplying keeps the digits of scores that are alike."""

    def products(part: slice) -> Array:
        gaps = np.array([other.influences[part] - first.influences[part] for other in others])
        return np.asarray(np.einsum("ik,jk->ij", gaps, gaps))

    if any(math.isnan(own.auc) for own in (first, *others)):
        return np.full((len(others), len(others)), math.nan)
    return np.asarray(sum(in_slices(products, len(first.influences))))


def _overall(placed: list[_Placed], design: Design, variance_factor: float) -> Overall:
    gaps = np.array([one.auc - placed[0].auc for one in placed[1:]])
    covariance = variance_factor * _covariance_of_gaps(placed[0], placed[1:])
    if np.isnan(covariance).any() or np.isnan(gaps).any():
        return Overall(math.nan, len(gaps), math.nan, design.n_subjects)
    # A singular covariance is tested in the directions in which it has any variance.
    variances, directions = np.linalg.eigh(covariance)
    varies, along = variances > 1e-10 * variances.max(), gaps @ directions
    df = int(varies.sum())
    if (abs(along[~varies]) > 1e-6).any():
        return Overall(math.nan, df, math.nan, design.n_subjects)
    chi_square = float((along[varies] ** 2 / variances[varies]).sum())
    return Overall(chi_square, df, chi_square_p(chi_square, df, design.n_clusters), design.n_subjects)


def unpaired_tests(
    curves: Sequence[Curve], confidence_level: float, guard: bool, *, share_clusters: bool = False
) -> list[Difference]:
    """With Student's t on Welch's degrees of freedom, as pROC. Curves with one class are passed over.

    With `share_clusters`, a code means the same cluster in each curve, and those in both make their AUCs covary.
    """
    tested = [position for position, curve in enumerate(curves) if curve.has_both_classes]
    influences = {i: curves[i].unit_influences() for i in tested if share_clusters and curves[i].n_clusters}
    differences = []
    for first, second in combinations(tested, 2):
        both, covariance = (curves[first], curves[second]), 0.0
        if influences:
            common = min(len(influences[first]), len(influences[second]))
            covariance = float(influences[first][:common] @ influences[second][:common])
        sizes, variances = [c.n_positive + c.n_negative for c in both], [c.auc_variance for c in both]
        units = [curve.n_clusters or size for curve, size in zip(both, sizes, strict=True)]
        total = sum(variances)
        df = total**2 / sum(v**2 / (n - 1) for v, n in zip(variances, units, strict=True)) if total > 0 else np.inf
        found = t_test(both[0].auc - both[1].auc, np.maximum(total - 2 * covariance, 0), df, confidence_level)
        test = Difference(first, second, False, sum(sizes), *found)
        if guard:
            a, b = (Area(curve.auc, curve.auc_variance, min(curve.effective_sizes)) for curve in both)
            correlation = covariance / math.sqrt(math.prod(variances)) if math.prod(variances) > 0 else 0
            test = guarded(test, a, b, correlation, confidence_level, None)
        differences.append(test)
    return with_holm(differences)

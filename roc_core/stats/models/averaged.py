"""Averages of AUCs: over the folds of a cross-validation, and over three or more classes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from roc_core.common.arrays import Array
from roc_core.common.parallel import THREADS, parallel_map
from roc_core.common.properties import cached_property
from roc_core.stats.curve.auc import closed_form_interval
from roc_core.stats.design.design import Design
from roc_core.stats.inference.differences import Difference, t_test, with_holm
from roc_core.stats.inference.intervals import Estimate
from roc_core.stats.inference.paired import PairedScores, Ranked


@dataclass(frozen=True)
class FoldAucs:
    """A fold that lacks a class has no AUC, and is in neither the mean nor its spread."""

    aucs: tuple[float, ...]
    auc: Estimate
    sd: float


def fold_aucs(
    keys: Array, design: Design, folds: Array, n_folds: int, method: str, confidence_level: float
) -> FoldAucs:
    """The mean AUC, with the influence-curve variance of LeDell, Petersen and van der Laan (2015)."""
    design = design.observed()[1]
    aucs, totals = _over_folds(keys, design, folds, n_folds)
    known = aucs[~np.isnan(aucs)]
    mean, sd = known.mean() if len(known) else np.nan, known.std(ddof=1) if len(known) > 1 else np.nan
    found = closed_form_interval(method, mean, totals @ totals, design.effective_sizes, confidence_level)
    return FoldAucs(tuple(aucs.tolist()), found, float(sd))


def fold_differences(data: PairedScores, folds: Array, n_folds: int, confidence_level: float) -> list[Difference]:
    """For each pair of scores, the mean of their differences within the folds."""
    family = []
    for pair in data.pairs:
        own, own_folds = data.complete(pair), folds[~np.isnan(data.keys[pair[0]]) & ~np.isnan(data.keys[pair[1]])]
        (a, of_a), (b, of_b) = (_over_folds(keys, own.design, own_folds, n_folds) for keys in own.keys)
        gaps, influences = (a - b)[~np.isnan(a)], of_a - of_b
        gap, variance = (float(gaps.mean()), float(influences @ influences)) if len(gaps) else (np.nan, np.nan)
        found = t_test(gap, variance, own.design.degrees_of_freedom, confidence_level)
        family.append(Difference(*pair, True, own.design.n_subjects, *found))
    return with_holm(family)


def _over_folds(keys: Array, design: Design, folds: Array, n_folds: int) -> tuple[Array, Array]:
    """Each fold's AUC, and each unit's influence on their mean."""
    aucs, influences = np.full(n_folds, np.nan), np.zeros(len(keys))
    for fold in range(n_folds):
        rows = np.flatnonzero(folds == fold)
        aucs[fold], influences[rows] = _auc_and_influences(keys[rows], design[rows])
    return aucs, design.totals(influences) / max(np.count_nonzero(~np.isnan(aucs)), 1)


def _auc_and_influences(keys: Array, design: Design) -> tuple[float, Array]:
    ranked = Ranked.of(design, keys)
    if not ranked.curve.has_both_classes:
        return np.nan, np.zeros(len(keys))
    # A class of one shows no spread of its own.
    influences = ranked.by_row(ranked.curve.auc_influences(design))
    return ranked.curve.auc, influences if min(design.n_by_class) > 1 else np.zeros(len(keys))


@dataclass(frozen=True, eq=False)
class ClassAverages:
    """`keys` has each class's score, signed as in `Counts`, and `classes` each row's position among them.

    No key may be missing, and every class must have a row. `design.is_positive` is not used.
    """

    keys: Sequence[Array]
    classes: Array
    design: Design
    method: str
    confidence_level: float

    @property
    def aucs(self) -> Array:
        """Of each class against the rest."""
        return self._against_the_rest[0]

    @property
    def macro(self) -> Estimate:
        aucs, influences, _ = self._against_the_rest
        return self._estimate(aucs.mean(), influences / len(aucs), np.full(len(aucs), 1 / len(aucs)))

    @property
    def weighted(self) -> Estimate:
        """By each class's share of the subjects."""
        aucs, _, influences = self._against_the_rest
        shares = self._totals / self._totals.sum()
        mean = shares @ aucs
        return self._estimate(mean, influences + (aucs - mean)[self.classes] / self._totals.sum(), shares)

    @cached_property
    def hand_till(self) -> Estimate:
        """Hand and Till (2001). Averaging over pairs is the same as giving each class the same total weight."""
        count, sizes = len(self.keys), 1 if self.design.sizes is None else self.design.sizes
        evening = (len(self.classes) / count / self._totals)[self.classes]
        aucs, influences, _ = self._summed(None, sizes * evening)
        influences *= evening / count
        influences -= (np.bincount(self.classes, influences * sizes) / self._totals)[self.classes]
        return self._estimate(aucs.mean(), influences, np.full(count, 1 / count))

    @property
    def confusion_matrix(self) -> Array:
        """True classes down, and across the class of the highest score; at a tie, the first."""
        best, called, count = self.keys[0], np.zeros(len(self.classes), int), len(self.keys)
        for position, own in enumerate(self.keys):
            called[own < best], best = position, np.minimum(best, own)
        cells = np.bincount(self.classes.astype(int) * count + called, self.design.sizes, count * count)
        is_whole = self.design.sizes is None or self.design.sizes.dtype.kind == "i"
        return (cells.astype(np.int64) if is_whole else cells).reshape(count, count)

    @cached_property
    def _totals(self) -> Array:
        return np.bincount(self.classes, self.design.sizes, len(self.keys))

    @cached_property
    def _against_the_rest(self) -> tuple[Array, Array, Array]:
        return self._summed(self.design.counts, self.design.weights)

    def _summed(self, counts: Array | None, weights: Array | None) -> tuple[Array, Array, Array]:
        """Each class's AUC, and the rows' influences summed over the classes: plainly, and by the classes' shares."""
        shares, aucs = self._totals / self._totals.sum(), np.empty(len(self.keys))

        def some(positions: Array) -> Array:
            sums = np.zeros((2, len(self.classes)))
            for at in positions:
                design = Design(self.classes == at, counts, weights)
                aucs[at], influences = _auc_and_influences(self.keys[at], design)
                sums[0] += influences
                sums[1] += np.multiply(influences, shares[at], out=influences)
            return sums

        batches = np.array_split(np.arange(len(self.keys)), THREADS)
        plain, by_share = np.sum(parallel_map(some, batches, size=len(self.classes) * len(self.keys)), axis=0)
        return aucs, plain, by_share

    def _estimate(self, mean: float, influences: Array, shares: Array) -> Estimate:
        totals, clusters = self.design.totals(influences), self.design.n_clusters
        variance = totals @ totals * (1 if clusters is None else clusters / max(clusters - 1, 1))
        if self.design.is_simple:
            sizes = self._totals
        else:
            sizes = np.array([self.design.effective_size(self.classes == at) for at in range(len(self.keys))])
        # A subject who is out of order can spoil two classes' AUCs at once.
        size = min(0.5 / (shares**2 / sizes).sum(), clusters or np.inf)
        return closed_form_interval(self.method, min(mean, 1.0), variance, (size, size), self.confidence_level)

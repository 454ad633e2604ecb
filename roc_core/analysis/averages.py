"""Mean AUCs of an analysis: over its folds, and over its classes."""

from dataclasses import dataclass
from functools import reduce

import numpy as np

from roc_core.analysis import columns
from roc_core.analysis.cached import CurveSpec, sample_for, sample_in
from roc_core.analysis.comparisons import Comparisons
from roc_core.analysis.options import Scores, Study
from roc_core.analysis.result import Result
from roc_core.analysis.sample import Subset
from roc_core.common.arrays import Array
from roc_core.common.cache import cached_heavy
from roc_core.common.formatting import quoted
from roc_core.common.labels import find
from roc_core.problem import Problem
from roc_core.stats.curve.counts import sign_of
from roc_core.stats.inference.differences import Difference
from roc_core.stats.inference.intervals import Estimate
from roc_core.stats.models.averaged import ClassAverages, FoldAucs, fold_aucs, fold_differences
from roc_core.stats.models.mean_curve import FoldCurves, fold_curves
from roc_core.tables.table import Table

MOST_FOLDS = 100


@dataclass(frozen=True, eq=False)
class Folds:
    """`names` go with the AUCs and the curves. `n_unassigned` rows have no fold, and are only in the pooled curve."""

    names: tuple[str, ...]
    aucs: FoldAucs
    curves: FoldCurves
    n_unassigned: int


@dataclass(frozen=True, eq=False)
class Multiclass:
    """On the `n_rows` that have every class's score. The matrix has true classes down, and predicted ones across."""

    classes: tuple[str, ...]
    macro: Estimate
    weighted: Estimate
    hand_till: Estimate
    confusion_matrix: Array
    n_rows: int


def folds_of(result: Result) -> Folds | None:
    """None for a validation set, which has no folds."""
    if (column := result.spec.study.fold) is None or result.is_validation:
        return None
    inference = result.spec.inference
    return _folds(result.table, result.curve_spec, column, inference.closed_form_method, inference.confidence)


def differences_within_folds(found: Comparisons) -> list[Difference]:
    """`first` and `second` index `found.scores`."""
    analysis, spec = found.analysis, found.analysis.spec
    if spec.study.fold is None or found.is_validation or not found.has_pairs:
        return []
    return _differences(analysis.table, spec.study, spec.scores, spec.inference.confidence)


def multiclass_of(found: Comparisons) -> Multiclass | None:
    """Undefined if there are `absent_classes`."""
    spec = found.analysis.spec
    if not spec.scores.classes or absent_classes(found):
        return None
    return _multiclass(*_class_arguments(found), spec.inference.closed_form_method, spec.inference.confidence)


def absent_classes(found: Comparisons) -> tuple[str, ...]:
    """Those that have no row with every class's score."""
    return _absent_classes(*_class_arguments(found)) if found.analysis.spec.scores.classes else ()


def _class_arguments(found: Comparisons) -> tuple[Table, Study, Scores, Subset]:
    # The first class's study, so that the choice of class on the slider does not matter.
    analysis = found.analysis
    return analysis.table, analysis.results[0].curve_spec.study, analysis.spec.scores, Subset(found.is_validation)


def _fold_codes(table: Table, column: str, rows: Array | slice) -> tuple[Array, tuple[str, ...]]:
    """From 0, over the folds that these rows have; -1 is none."""
    labelled = columns.categories(table, column)
    codes = labelled.codes[rows].astype(int)
    present = np.flatnonzero(np.bincount(codes[codes >= 0], minlength=len(labelled.labels)))
    if not 2 <= len(present) <= MOST_FOLDS:
        raise Problem(f"Column {quoted(column)} has {len(present):,} folds. Give from 2 to {MOST_FOLDS}.", "fold")
    return np.where(codes < 0, -1, np.searchsorted(present, codes)), tuple(labelled.labels[at].name for at in present)


@cached_heavy
def _folds(table: Table, spec: CurveSpec, column: str, method: str, confidence_level: float) -> Folds:
    sample = sample_for(table, spec)
    rows, design = sample.rows_with(spec.score, spec.subset)
    keys = sign_of(spec.direction) * sample.scores[spec.score].values[rows]
    codes, names = _fold_codes(table, column, rows)
    aucs = fold_aucs(keys, design, codes, len(names), method, confidence_level)
    return Folds(names, aucs, fold_curves(keys, design, codes, len(names)), int(np.count_nonzero(codes < 0)))


@cached_heavy
def _differences(table: Table, study: Study, scores: Scores, confidence_level: float) -> list[Difference]:
    sample = sample_in(table, study, scores)
    codes, names = _fold_codes(table, str(study.fold), sample.eligible_rows()[0])
    return fold_differences(sample.paired(scores.directions), codes, len(names), confidence_level)


def _classed_rows(table: Table, study: Study, scores: Scores, subset: Subset) -> tuple[Array, Array, tuple[str, ...]]:
    """The rows with every score, the position of each one's class, and the classes' names."""
    sample, outcome = sample_in(table, study, scores), columns.categories(table, str(study.outcome))
    rows = np.flatnonzero(reduce(np.logical_and, sample.usable.values(), sample.mask(subset)))
    found = [find(outcome.labels, label, str(study.outcome), "class_score") for label, _ in scores.classes]
    positions = np.zeros(len(outcome.labels), int)
    positions[found] = np.arange(len(found))
    return rows, positions[outcome.codes[rows]], tuple(outcome.labels[at].name for at in found)


@cached_heavy
def _absent_classes(table: Table, study: Study, scores: Scores, subset: Subset) -> tuple[str, ...]:
    _, classes, names = _classed_rows(table, study, scores, subset)
    return tuple(names[at] for at in np.flatnonzero(np.bincount(classes, minlength=len(names)) == 0))


@cached_heavy
def _multiclass(
    table: Table, study: Study, scores: Scores, subset: Subset, method: str, confidence_level: float
) -> Multiclass:
    sample, (rows, classes, names) = sample_in(table, study, scores), _classed_rows(table, study, scores, subset)
    keys = [sign_of(scores.direction(name)) * sample.scores[name].values[rows] for _, name in scores.classes]
    design = sample.design[rows].observed()[1]
    own = ClassAverages(keys, classes, design, method, confidence_level)
    return Multiclass(names, own.macro, own.weighted, own.hand_till, own.confusion_matrix, design.n_subjects)

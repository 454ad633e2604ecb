"""Precision, at the rows' own prevalence or at another."""

import numpy as np

from roc_core.common.arrays import Array
from roc_core.stats.curve.counts import Counts


def prevalence_of(counts: Counts, prevalence: float | None = None) -> float:
    return prevalence or counts.total_positive / (counts.total_positive + counts.total_negative)


@np.errstate(invalid="ignore")
def precision(counts: Counts, tp: Array, fp: Array, prevalence: float | None) -> Array:
    """NaN where nobody is called positive."""
    weight = 1.0 if prevalence is None else (1 / prevalence - 1) * counts.total_positive / counts.total_negative
    return np.asarray(tp / (tp + weight * fp))


def average_precision(counts: Counts, prevalence: float | None = None) -> float:
    """Each step in recall times the precision that it ends at, with no interpolation."""
    if not counts.has_both_classes:
        return np.nan
    steps = counts.total(lambda tp, fp: np.diff(tp).astype(float) @ precision(counts, tp[1:], fp[1:], prevalence))
    return float(steps / counts.total_positive)

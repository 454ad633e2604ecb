"""Each fold's curve, and their mean."""

from dataclasses import dataclass

import numpy as np

from roc_core.common.arrays import Array
from roc_core.stats.curve.counts import Counts
from roc_core.stats.design.design import Design

POINTS = 100


@dataclass(frozen=True, eq=False)
class FoldCurves:
    """Lines as specificity and sensitivity. The mean is of sensitivity at each specificity (Fawcett 2006)."""

    lines: list[tuple[Array, Array]]
    mean: tuple[Array, Array]


def fold_curves(keys: Array, design: Design, folds: Array, n_folds: int) -> FoldCurves:
    """Folds that lack a class are passed over."""
    alarms, lines, heights = np.linspace(0, 1, 4 * POINTS + 1), [], []
    for fold in range(n_folds):
        rows = np.flatnonzero(folds == fold)
        own = design[rows].observed()[1]
        if not (counts := Counts.of(own.is_positive, keys[rows], own.sizes, "lower")).has_both_classes:
            continue
        x, y = counts.fp / counts.total_negative, counts.tp / counts.total_positive
        points = counts.spread(np.linspace(0, 1, POINTS))
        lines.append((1 - x[points], y[points]))
        heights.append(np.interp(alarms, x, y))
    mean = np.mean(heights, axis=0) if heights else np.full(len(alarms), np.nan)
    return FoldCurves(lines, (np.append(1, 1 - alarms), np.append(0, mean)))

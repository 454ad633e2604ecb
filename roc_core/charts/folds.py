"""Each fold's curve, drawn thinly under their mean."""

from roc_core.analysis.averages import Folds
from roc_core.charts.chart import Series
from roc_core.charts.roc_series import across, with_ends
from roc_core.common.formatting import fixed


def fold_series(folds: Folds, colour: str, *, reverse: bool) -> list[Series]:
    """With `reverse`, the horizontal axis is specificity, and otherwise its complement."""
    label = f"Each of {len(folds.curves.lines)} folds"
    return [
        Series(across(x, reverse), y, "faint", "" if position else label, colour)
        for position, (x, y) in enumerate(folds.curves.lines)
    ]


def mean_series(
    folds: Folds, name: str, colour: str, dash: tuple[float, ...], *, reverse: bool, on_page: bool
) -> Series:
    (x, y), auc = folds.curves.mean, folds.aucs.auc
    label = f"{name}, mean of folds: {fixed(auc.estimate) if on_page else with_ends(auc)}"
    return Series(across(x, reverse), y, "line", label, colour, dash)

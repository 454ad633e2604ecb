"""What the ROC chart draws for one curve. `reverse` puts specificity across, and otherwise it is its complement."""

import numpy as np

from roc_core.charts.chart import DASHES, Series
from roc_core.charts.lineup import Entry
from roc_core.common.arrays import Array
from roc_core.common.formatting import fixed, share, span
from roc_core.stats.curve.partial_auc import PartialRange
from roc_core.stats.cutoffs.confusion import Confusion
from roc_core.stats.inference.intervals import Estimate


def places(table: Confusion, *, reverse: bool) -> tuple[Array, Array]:
    return across(1 - table.fp / table.negatives, reverse), table.tp / table.positives


def curve_series(entry: Entry, label: str, *, reverse: bool) -> Series:
    specificity, sensitivity = _whole_curve(entry)
    hover = entry.hover(Sensitivity=sensitivity[1:-1], Specificity=specificity[1:-1])
    return Series(
        across(specificity, reverse),
        sensitivity,
        label=label,
        colour=entry.colour,
        dash=entry.dash,
        hover=["", *hover, ""],
        cutoffs=["", *entry.outline.texts, ""],
        score=entry.result.score,
    )


def binormal_series(entry: Entry, name: str, *, reverse: bool, on_page: bool) -> list[Series]:
    """A thin line in the curve's colour, where one is asked for and can be fitted."""
    if (fit := entry.result.binormal) is None:
        return []
    specificity, sensitivity = fit.line()
    label = f"{name}, binormal: " if name else "Binormal: "
    label += fixed(fit.auc.estimate) if on_page else with_ends(fit.auc)
    dash = entry.dash and DASHES[4]
    return [Series(across(specificity, reverse), sensitivity, "guide", label, entry.colour, dash)]


def shaded_series(entry: Entry, whose: str, *, reverse: bool, resampled: bool, on_page: bool) -> list[Series]:
    """The partial AUC's region and the band. `whose` ends their labels."""
    inference, series = entry.result.spec.inference, []
    if inference.partial_range:
        x, y = _part_outline(inference.partial_range, *_whole_curve(entry))
        series.append(Series(across(x, reverse), y, "area", f"Partial AUC{whose}"))
    if inference.band and resampled and (band := entry.result.resampled.band):
        x, y = np.concatenate([band.specificity, band.specificity[::-1]]), np.concatenate([band.high, band.low[::-1]])
        label = f"{share(inference.confidence)} {'band' if on_page else 'pointwise band'}{whose}"
        series.append(Series(across(x, reverse), y, "area", label, entry.colour))
    return series


def with_ends(auc: Estimate) -> str:
    return f"{fixed(auc.estimate)} ({span(*map(fixed, auc.interval))})"


def across(specificity: Array, reverse: bool) -> Array:
    return specificity if reverse else 1 - specificity


def _whole_curve(entry: Entry) -> tuple[Array, Array]:
    """It has both its ends, even where an infinite score leaves one without a cutoff."""
    specificity, sensitivity = places(entry.outline.table, reverse=True)
    return np.concatenate([[1], specificity, [0]]), np.concatenate([[0], sensitivity, [1]])


def _part_outline(part: PartialRange, specificity: Array, sensitivity: Array) -> tuple[Array, Array]:
    """The region under the curve within the range, as specificities and sensitivities."""
    by_sensitivity = part.focus == "sensitivity"
    x, y = (sensitivity, specificity) if by_sensitivity else (specificity[::-1], sensitivity[::-1])
    inside = (x >= part.low) & (x <= part.high)
    low, high = np.interp([part.low, part.high], x, y)
    x, y = x[inside], y[inside]
    # An end of the range that falls between two points of the curve needs a point of its own.
    if part.low not in x:
        x, y = np.append(part.low, x), np.append(low, y)
    if part.high not in x:
        x, y = np.append(x, part.high), np.append(y, high)
    x, y = np.concatenate([[part.low], x, [part.high]]), np.concatenate([[0], y, [0]])
    return (y, x) if by_sensitivity else (x, y)

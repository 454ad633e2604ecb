"""The ROC chart."""

import numpy as np

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.averages import folds_of
from roc_core.analysis.result import Result
from roc_core.analysis.scale import SIGNS
from roc_core.charts.chart import Chart, Cursor, Series, style, unit_axis
from roc_core.charts.folds import fold_series, mean_series
from roc_core.charts.lineup import Entry, lineup
from roc_core.common.arrays import Array
from roc_core.common.formatting import fixed, share, shortened, span
from roc_core.stats.curve.partial_auc import PartialRange
from roc_core.stats.cutoffs.confusion import Confusion

MOST_INSIDE = 9  # A longer legend goes under the plot, with shorter names.


def roc_chart(analysis: Analysis, cutoffs: Array, *, resampled: bool = True, on_page: bool = False) -> Chart:
    """`cutoffs` are those that the cursor can take. Unless `resampled`, nothing waits for the bootstrap."""
    spec = analysis.spec
    reverse = spec.display.axis == "specificity"

    def across(specificity: Array) -> Array:
        return specificity if reverse else 1 - specificity

    entries = lineup(analysis, _shown(analysis), cutoffs, on_page=on_page)
    folds = folds_of(analysis.active)
    one_cutoff = len({(entry.result.score, entry.result.cutoff) for entry in entries}) == 1
    series, cursors = [Series(across(np.array([1.0, 0])), np.array([0.0, 1]), "guide")], []
    for entry in entries:
        result = entry.result
        specificity, sensitivity = _rates(entry.outline.table)
        hover = entry.hover(Sensitivity=sensitivity, Specificity=specificity)
        # The curve has both its ends, even where an infinite score leaves one without a cutoff.
        specificity, sensitivity = np.concatenate([[1], specificity, [0]]), np.concatenate([[0], sensitivity, [1]])
        if entry.is_main and spec.inference.band and resampled and (band := result.resampled.band):
            outline = np.concatenate([band.specificity, band.specificity[::-1]])
            series.insert(
                0, Series(across(outline), np.concatenate([band.high, band.low[::-1]]), "area", colour=entry.colour)
            )
        if entry.is_main and spec.inference.partial_range:
            x, y = _part_outline(spec.inference.partial_range, specificity, sensitivity)
            series.insert(0, Series(across(x), y, "area"))
        label = _label(entry, on_page)
        mark = f"{SIGNS[result.rule]} {result.text}" if spec.display.marks and not on_page else ""
        if mark and not one_cutoff:  # Several cutoffs written beside their dots would collide.
            label += f"; cutoff {mark}"
        series.append(
            Series(
                across(specificity),
                sensitivity,
                label=label if len(entries) > 1 or folds or not on_page else "",
                colour=entry.colour,
                dash=entry.dash,
                hover=["", *hover, ""],
                cutoffs=["", *entry.outline.texts, ""],
                score=result.score,
            )
        )
        x, y = _rates(entry.marked)
        cursors.append(
            Cursor(across(x), y, entry.colour, entry.is_main, label=mark if entry.is_main and one_cutoff else "")
        )
    if folds:
        main = next(entry for entry in entries if entry.is_main)
        series[1:1] = fold_series(folds, main.colour, reverse=reverse)
        series.append(
            mean_series(folds, shortened(main.result.name, 21), *style(len(entries)), reverse=reverse, on_page=on_page)
        )
    areas = ", ".join(fixed(entry.result.summary.auc) for entry in entries[:4]) + (", …" if len(entries) > 4 else "")
    x_axis = unit_axis("Specificity" if reverse else "1 − specificity", reverse=reverse)
    return Chart(
        f"Receiver Operating Characteristic Curve\nAUC = {areas}",
        x_axis,
        unit_axis("Sensitivity"),
        series,
        cursors,
        square=True,
        legend="below" if len(entries) > MOST_INSIDE else "lower right",
        legend_title=f"AUC ({share(spec.inference.confidence)} CI)",
    )


def _shown(analysis: Analysis) -> list[tuple[Result, str]]:
    """Every score or, with groups, the active score in each; and the active score on any held-out rows.

    Without groups, the active score is also shown at every horizon.
    """
    active, group = analysis.active, shortened(analysis.spec.study.group or "", 20)
    horizons = analysis.at_horizons(active)
    others = [result for result in horizons if result.horizon != active.horizon]
    # Scores come first, so that each keeps the colour that it has in other charts.
    shown = [*analysis.results, *others] if len(analysis.results) > 1 else horizons
    pooled = ", pooled" if analysis.spec.study.fold else ""
    named = [(result, result.name + result.at_horizon + pooled) for result in shown]
    if groups := [result for result in analysis.groups(active) if result.summary.has_both_classes]:
        prefix, whole = (f"{group} = ", f"{active.name}, all groups") if len(groups) < MOST_INSIDE else ("", "All")
        named = [(active, whole + active.at_horizon), *((result, prefix + result.name) for result in groups)]
    held = analysis.on_validation_set(active)
    return [*named, (held, f"{shortened(active.name, 21)}{active.at_horizon}, held out")] if held else named


def _rates(table: Confusion) -> tuple[Array, Array]:
    return 1 - table.fp / table.negatives, table.tp / table.positives


def _label(entry: Entry, on_page: bool) -> str:
    result = entry.result
    if on_page:
        return f"{entry.brief}: {fixed(result.summary.auc)}"
    ends = span(*map(fixed, result.auc.interval))
    return f"{entry.name}: {fixed(result.summary.auc)} ({ends})"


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

"""The ROC chart."""

from dataclasses import replace

import numpy as np

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.averages import folds_of
from roc_core.analysis.result import Result
from roc_core.analysis.scale import SIGNS
from roc_core.charts.chart import COLOURS, DASHES, Chart, Cursor, Series, capitalised, style, unit_axis
from roc_core.charts.folds import fold_series, mean_series
from roc_core.charts.lineup import Entry, lineup
from roc_core.charts.roc_series import binormal_series, curve_series, places, shaded_series, with_ends
from roc_core.common.arrays import Array
from roc_core.common.formatting import fixed, share

MOST_INSIDE = 9  # A longer legend goes under the plot, with shorter names.


def roc_chart(analysis: Analysis, cutoffs: Array, *, resampled: bool = True, on_page: bool = False) -> Chart:
    """`cutoffs` are those that the cursor can take. Unless `resampled`, nothing waits for the bootstrap.

    Both sets are overlaid, solid and dashed. For print there is also a panel for each.
    """
    spec = analysis.spec
    wanted = {"both": (False, True), "training": (False,), "validation": (True,)}[spec.display.sets]
    sides = wanted if spec.study.validation else (False,)
    sets = [lineup(analysis, _shown(analysis, side), cutoffs, on_page=on_page, sets=len(sides)) for side in sides]

    def chart(entries: list[Entry]) -> Chart:
        return _chart(analysis, entries, resampled=resampled, on_page=on_page)

    if len(sets) == 1:
        return chart(sets[0])
    overlaid = chart(_overlaid(*sets, in_black=spec.display.style == "classic" and not on_page))
    if on_page:
        return overlaid
    panels = [
        replace(
            chart(entries),
            heading=f"{letter}   {capitalised(spec.names.of_set(side))}",
            legend_title=overlaid.legend_title,
        )
        for letter, side, entries in zip("AB", sides, sets, strict=True)
    ]
    return replace(overlaid, panels=panels)


def _chart(analysis: Analysis, entries: list[Entry], *, resampled: bool, on_page: bool) -> Chart:
    spec = analysis.spec
    reverse, set_names = spec.display.axis == "specificity", {entry.result.set_name for entry in entries}
    one_cutoff = len({(entry.result.score, entry.result.cutoff) for entry in entries}) == 1
    chance = Series(np.array([1.0, 0] if reverse else [0.0, 1]), np.array([0.0, 1]), "guide")
    under, faint, curves, over, cursors = [], [], [], [], []
    for entry in entries:
        result = entry.result
        name = entry.brief if on_page else entry.name
        if result.set_name and (on_page or len(set_names) > 1):
            name += f", {result.set_name}"
        label = f"{name}: {fixed(result.summary.auc) if on_page else with_ends(result.auc)}"
        mark = ""
        if spec.display.marks and not on_page:
            mark = f"{SIGNS[result.rule]} {result.scale.with_unit(result.text)}"
        is_beside_dot = one_cutoff and len(mark) <= 20  # Several cutoffs would collide, and a long one leave the plot.
        if mark and not is_beside_dot:
            label += f"; cutoff {mark}"
        folds = folds_of(result) if entry.is_main and not result.is_validation else None
        smooth = binormal_series(entry, name if len(entries) > 1 else "", reverse=reverse, on_page=on_page)
        is_plain = on_page and len(entries) == 1 and not (folds or smooth or result.set_name)
        curves += [curve_series(entry, "" if is_plain else label, reverse=reverse), *smooth]
        written = mark if entry.is_main and is_beside_dot else ""
        cursors.append(Cursor(*places(entry.marked, reverse=reverse), entry.colour, entry.is_main, label=written))
        if entry.is_main:
            whose = f", {name}" if len(entries) > 1 else ""
            under += shaded_series(entry, whose, reverse=reverse, resampled=resampled, on_page=on_page)
        if folds:
            faint += fold_series(folds, entry.colour, reverse=reverse)
            whose = ", ".join(filter(None, [result.name, result.set_name]))
            over.append(mean_series(folds, whose, *style(len(entries)), reverse=reverse, on_page=on_page))
    areas = ", ".join(fixed(entry.result.summary.auc) for entry in entries[:4]) + (", …" if len(entries) > 4 else "")
    legend_title = f"AUC ({share(spec.inference.confidence)} CI)"
    if len(set_names) == 1 and (only := set_names.pop()):
        legend_title = f"{capitalised(only)}: {legend_title}"
    return Chart(
        f"Receiver Operating Characteristic Curve\nAUC = {areas}",
        unit_axis("Specificity" if reverse else "1 − specificity", reverse=reverse),
        unit_axis("Sensitivity"),
        [*under, chance, *faint, *curves, *over],
        cursors,
        square=True,
        legend="below" if len(entries) > MOST_INSIDE else "lower right",
        legend_title=legend_title,
    )


def _shown(analysis: Analysis, is_validation: bool) -> list[tuple[Result, str]]:
    """Every score or, with groups, the active score in each. Without groups, it is also shown at every horizon."""
    spec, active = analysis.spec, analysis.active
    horizons = analysis.at_horizons(active)
    others = [result for result in horizons if result.horizon != active.horizon]
    # Scores come first, so that each keeps the colour that it has in other charts.
    shown = [*analysis.results, *others] if len(analysis.results) > 1 else horizons
    pooled = ", pooled" if spec.study.fold else ""
    named = [(result, result.name + result.at_horizon + pooled) for result in shown]
    if groups := analysis.groups(active):
        named = [(active, f"{active.name}, all groups{active.at_horizon}")]
        for own in groups:
            is_few = len(groups) < MOST_INSIDE
            named.append((own, spec.names.stated(str(spec.study.group), (str(own.group),)) if is_few else own.name))
    if is_validation:
        return [(analysis.on_validation_set(result) or result, name) for result, name in named]
    return named


def _overlaid(training: list[Entry], validation: list[Entry], *, in_black: bool) -> list[Entry]:
    """A curve has one colour in both sets. The slider's dot is on the training set."""
    order = list(dict.fromkeys(entry.name for entry in (*training, *validation)))
    entries = []
    for entry in sorted([*training, *validation], key=lambda entry: order.index(entry.name)):
        # Once the colours run out, or without any, the next two dashes take over.
        pair = order.index(entry.name) // (1 if in_black else len(COLOURS))
        dash = DASHES[(2 * pair + entry.result.is_validation) % len(DASHES)]
        entries.append(replace(entry, dash=dash, is_main=entry.is_main and not entry.result.is_validation))
    return entries

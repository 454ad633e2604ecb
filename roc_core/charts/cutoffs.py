"""Sensitivity, specificity and the criterion against the cutoff."""

from dataclasses import replace

import numpy as np

from roc_core.analysis.analysis import Analysis
from roc_core.charts.chart import COLOURS, DASHES, NEGATIVE, POSITIVE, Axis, Chart, Cursor, Series, unit_axis
from roc_core.charts.rows import set_note
from roc_core.charts.score_axis import score_axis
from roc_core.charts.scores import cutoff_places
from roc_core.common.arrays import Array
from roc_core.common.formatting import fixed
from roc_core.stats.cutoffs.criteria import CRITERIA


def cutoffs_chart(analysis: Analysis, cutoffs: Array) -> Chart:
    result, goal = analysis.active, analysis.spec.cutoffs.goal
    axis, drawn = score_axis(result), np.union1d(result.spread_cutoffs(600), cutoffs[::4])
    series, lowest = [], 0.0
    if zones := result.zones:
        edges = cutoff_places(result, axis, np.array([zones.rule_out, zones.rule_in]))
        series.append(Series(edges.repeat(2), np.array([0, 1, 1, 0]), "area", "Grey zone"))
    places, texts = cutoff_places(result, axis, drawn), result.texts(drawn)
    points = result.curve.points_at(drawn, analysis.spec.cutoffs.strict)
    lines = {"sensitivity": (POSITIVE, DASHES[0]), "specificity": (NEGATIVE, DASHES[1])}
    for name, (colour, dash) in ({goal.criterion: (COLOURS[2], DASHES[2])} | lines).items():
        measure = CRITERIA[name]
        values, label = goal.value(measure, result.curve, points), measure.name[0].upper() + measure.name[1:]
        hover = [f"{label} {fixed(value)} at {text}" for value, text in zip(values.tolist(), texts, strict=True)]
        if name == "cost":
            values, label = values / values.max(), "Cost, as a share of the highest"
        lowest = min(lowest, values.min())
        series.append(
            Series(places, values, "line", label, colour, dash, hover=hover, cutoffs=texts, score=result.score)
        )
    y = unit_axis("Value at the cutoff") if lowest > -0.02 else Axis("Value at the cutoff", lowest, 1)
    cursor = Cursor(cutoff_places(result, axis, cutoffs))
    x = replace(axis.axis, title=f"Cutoff of {axis.title}")
    if axis.one_value_a_bar:  # Each value's tick goes where its cutoff is, not in the middle of its bar.
        shift = result.curve.sign * (-1 if analysis.spec.cutoffs.strict else 1) * axis.margin
        x = replace(x, ticks=[(place + shift, label) for place, label in x.ticks or ()])
    return Chart("Performance by cutoff", x, y, series, [cursor], legend="above", note=set_note(result))

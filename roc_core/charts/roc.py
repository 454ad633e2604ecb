"""The ROC chart."""

import numpy as np

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.result import Result
from roc_core.arrays import Array
from roc_core.charts.chart import Chart, Cursor, Series, style, unit_axis
from roc_core.printing import percent

POINTS = 1000


def roc_chart(analysis: Analysis, cutoffs: Array) -> Chart:
    """`cutoffs` are those of the active score that the cursor can take."""
    spec, active = analysis.spec, analysis.active
    reverse = spec.axis == "specificity"
    diagonal = Series(np.array([1.0, 0] if reverse else [0.0, 1]), np.array([0.0, 1]), "guide")
    return Chart(
        "ROC curve",
        unit_axis("Specificity" if reverse else "1 − specificity", reverse=reverse),
        unit_axis("Sensitivity"),
        [diagonal, _line(active, np.union1d(active.spread_cutoffs(POINTS), cutoffs))],
        [Cursor(*_places(active, active.curve.points_at(cutoffs, spec.strict)))],
        square=True,
    )


def _places(result: Result, points: Array) -> tuple[Array, Array]:
    curve = result.curve
    false_alarms = curve.fp[points] / curve.n_negative
    return 1 - false_alarms if result.spec.axis == "specificity" else false_alarms, curve.tp[points] / curve.n_positive


def _line(result: Result, cutoffs: Array) -> Series:
    curve = result.curve
    cutoffs = cutoffs[:: int(curve.sign)]
    texts, rates = result.texts(cutoffs), result.rates_at(cutoffs)
    hover = [
        f"{result.scale.condition(cutoff, text, result.rule)}\nSensitivity {percent(se)}\nSpecificity {percent(sp)}"
        for cutoff, text, se, sp in zip(
            cutoffs.tolist(),
            texts,
            rates["sensitivity"].estimate.tolist(),
            rates["specificity"].estimate.tolist(),
            strict=True,
        )
    ]
    # The curve has both its ends, even where an infinite score leaves one without a cutoff.
    points = np.concatenate([[0], curve.points_at(cutoffs, result.spec.strict), [len(curve.keys)]])
    colour, dash = style(0)
    return Series(
        *_places(result, points),
        colour=colour,
        dash=dash,
        hover=["", *hover, ""],
        cutoffs=["", *texts, ""],
        score=result.score,
    )

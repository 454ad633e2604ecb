"""The calibration plot and the decision curve, for scores that are probabilities."""

import numpy as np

from roc_core.analysis.comparisons import Comparisons
from roc_core.analysis.probabilities import as_probabilities
from roc_core.analysis.result import Result
from roc_core.charts.chart import DASHES, GUIDE, Axis, Chart, Cursor, Series, style
from roc_core.common.arrays import Array
from roc_core.common.formatting import fixed, percent, quoted, told_apart
from roc_core.problem import Problem
from roc_core.stats.curve.calibration import net_benefit


def calibration_chart(found: Comparisons) -> Chart:
    result = _probabilities(found)
    predicted, observed = result.calibration_bins
    colour, _ = style(found.scores.index(result))
    hover = [
        f"Predicted {percent(x)}\nObserved {percent(y)}" for x, y in zip(predicted, observed.estimate, strict=True)
    ]
    top = min(1.0, 1.15 * max(predicted.max(), observed.high.max()))
    series = [
        Series(np.array([0.0, 1]), np.array([0.0, 1]), "guide"),
        Series(predicted, observed.estimate, "points", "", colour, low=observed.low, high=observed.high, hover=hover),
    ]
    return Chart(
        "Calibration", Axis(f"Predicted by {result.name}", 0, top), Axis("Observed share", 0, top), series, square=True
    )


def decision_chart(found: Comparisons, cutoffs: Array) -> Chart:
    active, prevalence = _probabilities(found), found.analysis.spec.cutoffs.prevalence
    curve = as_probabilities(active.curve, active.scale.certainty)
    highest = float(np.clip(-1.05 * curve.keys[0], 1e-9, 0.99))
    thresholds = np.linspace(0, highest, 199)
    _, treat_all = net_benefit(curve, thresholds, prevalence)
    series = [
        Series(thresholds, treat_all.clip(-1), "guide", "Treat all", GUIDE, DASHES[1]),
        Series(thresholds[[0, -1]], np.zeros(2), "guide", "Treat none"),
    ]
    for index, (result, name) in enumerate(
        zip(found.scores, told_apart([r.name for r in found.scores], 28), strict=True)
    ):
        if result.not_probabilities is None:
            gain, _ = net_benefit(as_probabilities(result.curve, result.scale.certainty), thresholds, prevalence)
            hover = [f"{result.name}: {fixed(y)} at {percent(x)}" for x, y in zip(thresholds, gain, strict=True)]
            series.append(Series(thresholds, gain, "line", name, *style(index), hover=hover))
    y_axis = Axis("Net benefit", -0.15 * treat_all[0], 1.05 * treat_all[0])
    return Chart(
        "Decision curve",
        Axis("Threshold probability", 0, highest),
        y_axis,
        series,
        [Cursor(cutoffs / active.scale.certainty)],
        legend="upper right",
    )


def _probabilities(found: Comparisons) -> Result:
    if reason := found.active.not_probabilities:
        raise Problem(f"This chart needs probabilities, and {quoted(found.active.score)} is not one: {reason}.")
    return found.active

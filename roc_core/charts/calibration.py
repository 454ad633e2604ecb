"""The calibration plot and the decision curve, for the scores that are probabilities."""

import numpy as np

from roc_core.analysis.comparisons import Comparisons
from roc_core.analysis.probabilities import as_probabilities, calibration_bins_of, is_probability, why_not_probability
from roc_core.analysis.result import Result
from roc_core.charts.chart import DASHES, GUIDE, Axis, Chart, Cursor, Series, style
from roc_core.charts.rows import on_common_rows
from roc_core.common.arrays import Array
from roc_core.common.formatting import fixed, percent, quoted, share
from roc_core.problem import Problem
from roc_core.stats.curve.calibration import net_benefit


def calibration_chart(found: Comparisons) -> Chart:
    """Of several models, the bins are joined, so that each can be followed without its colour."""
    shown, spec = _probabilities(found), found.analysis.spec
    results, note = on_common_rows(found, shown)
    series, top = [Series(np.array([0.0, 1]), np.array([0.0, 1]), "guide")], 0.0
    for result, common in zip(shown, results, strict=True):
        predicted, observed = calibration_bins_of(common)
        (colour, dash), y = style(found.scores.index(result)), observed.estimate
        hover = [
            f"{result.name}\nPredicted {percent(p)}\nObserved {percent(o)}" for p, o in zip(predicted, y, strict=True)
        ]
        if len(results) > 1:
            series.append(Series(predicted, y, "line", result.name, colour, dash))
        series.append(Series(predicted, y, "points", "", colour, low=observed.low, high=observed.high, hover=hover))
        top = min(1.0, max(top, 1.15 * predicted.max(), 1.15 * observed.high.max()))
    x_title = "Predicted probability" if len(results) > 1 else f"Predicted by {results[0].name}"
    y_title = f"Observed share, with its {share(spec.inference.confidence)} CI"
    return Chart("Calibration", Axis(x_title, 0, top), Axis(y_title, 0, top), series, square=True, note=note)


def decision_chart(found: Comparisons, cutoffs: Array) -> Chart:
    spec, active, shown = found.analysis.spec, found.active, _probabilities(found)
    if spec.scores.classes:  # Each class has its own line for treating all.
        shown = [active] if active in shown else shown[:1]
    results, note = on_common_rows(found, shown)
    curves = [as_probabilities(result.curve, result.scale.certainty) for result in results]
    highest = float(np.clip(-1.05 * min(curve.keys[0] for curve in curves), 1e-9, 0.99))
    thresholds = np.linspace(0, highest, 199)
    _, treat_all = net_benefit(curves[0], thresholds, spec.cutoffs.prevalence)
    series = [
        Series(thresholds, treat_all.clip(-1), "guide", "Treat all", GUIDE, DASHES[1]),
        Series(thresholds[[0, -1]], np.zeros(2), "guide", "Treat none"),
    ]
    for result, curve in zip(shown, curves, strict=True):
        gain, _ = net_benefit(curve, thresholds, spec.cutoffs.prevalence)
        hover = [f"{result.name}: {fixed(y)} at {percent(x)}" for x, y in zip(thresholds, gain, strict=True)]
        series.append(Series(thresholds, gain, "line", result.name, *style(found.scores.index(result)), hover=hover))
    return Chart(
        "Decision curve",
        Axis("Threshold probability", 0, highest),
        Axis("Net benefit", -0.15 * treat_all[0], 1.05 * treat_all[0]),
        series,
        [Cursor(cutoffs / active.scale.certainty)] if active in shown else [],
        legend="upper right",
        note=note,
    )


def _probabilities(found: Comparisons) -> list[Result]:
    if results := [result for result in found.scores if is_probability(result)]:
        return results
    name = quoted(found.active.score)
    if reason := why_not_probability(found.active):
        raise Problem(f"This chart needs probabilities, and {name} is not one: {reason}.")
    raise Problem(f"This chart needs probabilities. If {name} is a predicted probability, declare it.", "probability")

"""Cumulative gains: the share of positives found, against the share of everybody flagged."""

import numpy as np

from roc_core.analysis.comparisons import Comparisons
from roc_core.charts.chart import DASHES, GUIDE, Chart, Series, percent_axis, style
from roc_core.charts.rows import set_note
from roc_core.common.formatting import percent
from roc_core.stats.curve.distributions import gains

STEPS = 200


def gains_chart(found: Comparisons) -> Chart:
    prevalence = found.analysis.spec.cutoffs.prevalence
    series = [Series(np.array([0.0, 1]), np.array([0.0, 1]), "guide", "At random")]
    if not found.analysis.spec.scores.classes:  # Each class would have a best line of its own.
        share = found.active.statistic(gains, STEPS, prevalence).prevalence
        series.append(Series(np.array([0, share, 1]), np.array([0.0, 1, 1]), "guide", "Perfect", GUIDE, DASHES[2]))
    for index, result in enumerate(found.scores):
        own = result.statistic(gains, STEPS, prevalence)
        hover = [
            f"{result.name}\nThe top {percent(x)} hold {percent(y)} of positives"
            for x, y in zip(own.flagged.tolist(), own.found.tolist(), strict=True)
        ]
        series.append(Series(own.flagged, own.found, "line", result.name, *style(index), hover=hover))
    return Chart(
        "Cumulative gains",
        percent_axis("Share of subjects flagged"),
        percent_axis("Share of positives found"),
        series,
        note=set_note(found.active),
    )

"""Both classes' scores, back to back."""

import numpy as np

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.result import Result
from roc_core.charts.chart import NEGATIVE, POSITIVE, Axis, Chart, Cursor, Series
from roc_core.charts.rows import set_note
from roc_core.charts.score_axis import ScoreAxis, score_axis
from roc_core.common.arrays import Array


def scores_chart(analysis: Analysis, cutoffs: Array) -> Chart:
    """Bars are shares of their own class, so that a rare class shows."""
    result = analysis.active
    curve, axis = result.curve, score_axis(result)
    higher = curve.direction == "higher"
    # A bar holds the scores from its left edge up to, but not including, the next.
    ends = [len(curve.keys), 0] if higher else [0, len(curve.keys)]
    points = np.concatenate([ends[:1], curve.points_at(axis.edges, strict=not higher), ends[1:]])
    if axis.one_value_a_bar:
        edges = np.linspace(0, 1, len(points))
    else:
        edges = np.concatenate([[0], axis.places(axis.edges), [1]])
    positives, negatives = (abs(np.diff(running[points])) / running[-1] for running in (curve.tp, curve.fp))
    tallest = 1.05 * max(positives.max(), negatives.max())

    def visible(shares: Array) -> Array:
        return np.where(shares > 0, np.maximum(shares, tallest / 50), 0)

    return Chart(
        "Scores of both classes",
        axis.axis,
        Axis("Share of the class", -tallest, tallest, _share_ticks(tallest)),
        [
            Series(edges, visible(positives), "bars", analysis.positive_of(result), POSITIVE),
            Series(
                edges,
                -visible(negatives),
                "bars",
                analysis.negative if result.positive_class is None else "The rest",
                NEGATIVE,
            ),
        ],
        [Cursor(cutoff_places(result, axis, cutoffs), fades="left" if higher else "right")],
        legend="above",
        note=set_note(result),
    )


def _share_ticks(tallest: float) -> list[tuple[float, str]]:
    step = next(step for step in (1, 2, 5, 10, 20, 50) if 100 * tallest < 4 * step)
    most = int(100 * tallest / step)
    return [(count * step / 100, f"{abs(count) * step}%") for count in range(-most, most + 1)]


def cutoff_places(result: Result, axis: ScoreAxis, cutoffs: Array) -> Array:
    """Where each bar is one value, the line passes between the bars."""
    if not axis.one_value_a_bar:
        return axis.places(cutoffs)
    flagged = result.curve.points_at(cutoffs, result.spec.cutoffs.strict) / len(result.curve.keys)
    return 1 - flagged if result.curve.direction == "higher" else flagged

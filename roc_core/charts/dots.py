"""Each class's scores as dots with a box, and the cutoff as a line."""

from dataclasses import replace

import numpy as np

from roc_core.analysis.analysis import Analysis
from roc_core.charts.chart import NEGATIVE, POSITIVE, Axis, Chart, Cursor, Series
from roc_core.charts.rows import set_note
from roc_core.charts.score_axis import score_axis
from roc_core.charts.scores import cutoff_places
from roc_core.common.arrays import Array
from roc_core.common.formatting import told_apart
from roc_core.stats.curve.counts import Counts
from roc_core.stats.curve.distributions import quantiles

MOST_DOTS = 400  # For a class
STACKS = 60
BOX, SWARM, GAP = 0.26, 0.38, 0.075  # Half the height of each, and the most between two dots. A class has 1.


def dots_chart(analysis: Analysis, cutoffs: Array) -> Chart:
    result = analysis.active
    curve, axis = result.curve, score_axis(result)
    if not axis.one_value_a_bar:  # Results beyond a limit are stacked at a tick of their own.
        axis = replace(axis, ticks=[*result.scale.names.items(), *axis.ticks])
    boxes = axis.places(quantiles(curve, (0, 0.25, 0.5, 0.75, 1)))
    series = []
    for row, (running, colour) in enumerate(((curve.tp, POSITIVE), (curve.fp, NEGATIVE))):
        places = axis.places(_dot_scores(curve, running))
        series.append(Series(places, 1 - row + _swarm(places), "dots", colour=colour))
        series += _box(boxes[row], 1 - row, colour)
    notes = [
        set_note(result),
        "Boxes: median and quartiles. Whiskers: minimum and maximum.",
        _about_dots(curve),
        "Dots at an edge lie beyond the scale." if np.isin(boxes, (0, 1)).any() else "",
    ]
    names = analysis.spec.names
    outcome = names.of_column(str(analysis.spec.study.outcome))
    positive, negative = analysis.class_names
    if analysis.spec.study.time:
        positive, negative = analysis.positive, analysis.negative
    elif result.positive_class is not None:
        positive, negative = names.of_value(str(analysis.spec.study.outcome), result.positive_class), "The rest"
    cursor = Cursor(cutoff_places(result, axis, cutoffs), legend=f"Cutoff: {result.condition}")
    return Chart(
        "Scores by class",
        axis.axis,
        Axis(outcome, -0.5, 1.5, [(0, negative), (1, positive)], told_apart([negative, positive], 24)),
        series,
        [cursor],
        legend="above",
        note=" ".join(filter(None, notes)),
    )


def _dot_scores(curve: Counts, running: Array) -> Array:
    """Every subject's score or, for too many or with weights, those at evenly spaced quantiles."""
    total = running[-1].item()
    count = 100 if curve.is_weighted else min(MOST_DOTS, total)
    ranks = (np.arange(count) + 0.5) * (total / count)
    # Whole counts are searched as such, so that a long curve is not converted.
    points = np.searchsorted(running, ranks if curve.is_weighted else np.ceil(ranks).astype(running.dtype))
    return np.sort(curve.sign * curve.keys[points - 1])


def _about_dots(curve: Counts) -> str:
    if curve.is_weighted:
        return "Dots: the weighted percentiles of each class."
    if max(curve.total_positive, curve.total_negative) > MOST_DOTS:
        return f"Dots: one for each subject, or {MOST_DOTS} evenly spaced quantiles of a larger class."
    return "Dots: one for each subject."


def _swarm(places: Array) -> Array:
    """Heights that set close dots apart. The places ascend."""
    _, firsts, stacks, sizes = np.unique(
        np.rint(places * STACKS), return_index=True, return_inverse=True, return_counts=True
    )
    # In order of score, the dots of a stack would form an arrow. The golden ratio shuffles them the same way each time.
    shuffled = np.lexsort((np.arange(len(places)) * 0.618034 % 1, stacks))
    order = shuffled - firsts[stacks]
    steps = np.where(order % 2, (order + 1) // 2, -(order // 2)) - np.where(sizes[stacks] % 2, 0, 0.5)
    return np.asarray(steps * min(GAP, 2 * SWARM / sizes.max()))


def _box(places: Array, level: int, colour: str) -> list[Series]:
    lowest, lower, median, upper, highest = places.tolist()
    gap = np.nan
    x = [lowest, lower, gap, lower, lower, upper, upper, lower, gap, upper, highest]
    y = [0, 0, gap, -BOX, BOX, BOX, -BOX, -BOX, gap, 0, 0]
    return [
        Series(np.array(x), level + np.array(y), "guide", colour=colour),
        Series(np.full(2, median), level + np.array([-BOX, BOX]), "line", colour=colour),
    ]

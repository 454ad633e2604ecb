"""Where a legend can stand without covering anything. Lengths are shares of the plot's width and height."""

from collections.abc import Iterator

import numpy as np

from roc_core.charts.chart import Axis, Chart, Series
from roc_core.common.arrays import Array

CORNERS = ("lower right", "upper right", "lower left", "upper left")
CLEARANCE = 0.035  # Between the frame and the legend, and again between it and a line


def free_corners(chart: Chart, width: float, height: float) -> Iterator[str]:
    """The chart's own choice comes first."""
    if chart.legend not in CORNERS or max(width, height) > 0.9:
        return
    size = np.array([width, height]) + CLEARANCE
    for corner in dict.fromkeys([chart.legend, *CORNERS]):
        # Lines along the frame, such as a curve at zero, pass outside the box.
        low = np.where(["right" in corner, "upper" in corner], 1 - size, 1e-3)
        high = low + size - 1e-3
        if not any(_meets(chart, series, low, high) for series in chart.series):
            yield corner


def _meets(chart: Chart, series: Series, low: Array, high: Array) -> bool:
    def placed(x: Array, y: Array) -> Array:
        return np.column_stack([_shares(chart.x, x), _shares(chart.y, y)])

    x, y = series.x, series.y
    if series.kind == "bars":
        x, y = x.repeat(2), np.concatenate([[0], y.repeat(2), [0]])
    if series.kind == "steps":
        x, y = x.repeat(2)[:-1], y.repeat(2)[1:]
    points = placed(x, y)
    if series.kind in ("points", "dots"):
        if series.errors_along == "y":
            starts, stops = (placed(x, end) for end in _ends(series, y))
        else:
            starts, stops = (placed(end, y) for end in _ends(series, x))
        return _crosses(starts, stops, low=low, high=high)
    if series.kind in ("area", "bars"):
        following = np.roll(points, -1, axis=0)
        return _crosses(points, following, low=low, high=high) or _encloses(points, following, (low + high) / 2)
    return _crosses(points[:-1], points[1:], low=low, high=high)


def _ends(series: Series, centre: Array) -> list[Array]:
    return [centre if end is None else np.where(np.isnan(end), centre, end) for end in (series.low, series.high)]


def _shares(axis: Axis, values: Array) -> Array:
    return np.asarray((values - axis.start) / (axis.end - axis.start))


@np.errstate(all="ignore")
def _crosses(starts: Array, stops: Array, *, low: Array, high: Array) -> bool:
    """Whether any of these segments enters the box (Liang and Barsky)."""
    steps = np.where(stops == starts, 1e-12, stops - starts)
    at_low, at_high = (low - starts) / steps, (high - starts) / steps
    enters, leaves = np.minimum(at_low, at_high).max(axis=1), np.maximum(at_low, at_high).min(axis=1)
    return bool((np.maximum(enters, 0) <= np.minimum(leaves, 1)).any())


@np.errstate(all="ignore")
def _encloses(starts: Array, stops: Array, point: Array) -> bool:
    """A ray from a point inside a shape crosses its outline an odd number of times."""
    (x0, y0), (x1, y1), (x, y) = starts.T, stops.T, point
    return bool((((y0 > y) != (y1 > y)) & (x < x0 + (y - y0) / (y1 - y0) * (x1 - x0))).sum() % 2)

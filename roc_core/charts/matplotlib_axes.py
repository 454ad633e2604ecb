"""A chart's series, cursors and scales on matplotlib axes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from roc_core.analysis.display import Display
from roc_core.charts.chart import GUIDE, NEGATIVE, Axis, Chart, CountRow, Cursor, Series

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def draw(axes: "Axes", chart: Chart, display: Display, line_width: float) -> None:
    if display.style == "classic":
        chart = _in_black(chart)
    else:
        axes.grid(color="#e6e6e6", linewidth=line_width / 3)
        axes.set_axisbelow(True)
    for series in chart.series:
        _series(axes, series, line_width)
    for cursor in printed_cursors(chart, display):
        _cursor(axes, cursor, line_width)
    _axis(axes.xaxis, chart.x)
    _axis(axes.yaxis, chart.y)
    axes.set(xlim=_limits(chart.x), ylim=_limits(chart.y))
    _count_rows(axes, chart.count_rows, line_width)


def printed_cursors(chart: Chart, display: Display) -> list[Cursor]:
    return [cursor for cursor in chart.cursors if display.marks or cursor.legend]


def legend_entries(axes: "Axes") -> tuple[list[Any], list[str]]:
    """Shaded areas come after the curves that they lie under."""
    from matplotlib.patches import Polygon

    pairs = sorted(zip(*axes.get_legend_handles_labels(), strict=True), key=lambda pair: isinstance(pair[0], Polygon))
    return [handle for handle, _ in pairs], [label.removeprefix(" ") for _, label in pairs]


def _in_black(chart: Chart) -> Chart:
    """Lines differ in their dashes already; the two classes' bars get two greys."""

    def ink(series: Series) -> str:
        if series.kind == "bars":
            return "#aaaaaa" if series.colour == NEGATIVE else "#333333"
        return "#777777" if series.kind in ("guide", "area") else "#000000"

    series = [replace(one, colour=ink(one)) for one in chart.series]
    cursors = [replace(cursor, colour="black") for cursor in chart.cursors]
    rows = [replace(row, colour="black") for row in chart.count_rows]
    return replace(chart, series=series, cursors=cursors, count_rows=rows)


def _limits(axis: Axis) -> tuple[float, float]:
    overhang = 0.015 * (axis.end - axis.start)
    return axis.start - overhang, axis.end + overhang


def _axis(drawn: Any, axis: Axis) -> None:
    drawn.set_label_text(axis.title)
    if axis.ticks is not None:
        drawn.set_ticks([place for place, _ in axis.ticks], [label for _, label in axis.ticks])


def _series(axes: "Axes", series: Series, width: float) -> None:
    # The label is set apart from the legend's text, since matplotlib hides any that starts with "_".
    shared: dict[str, Any] = {"color": series.colour, "label": f" {series.label}" if series.label else None}
    if series.kind == "area":
        axes.fill(series.x, series.y, alpha=0.2 if series.colour == GUIDE else 0.15, linewidth=0, **shared)
    elif series.kind == "bars":
        widths = np.diff(series.x)
        axes.bar(series.x[:-1] + widths / 2, series.y, 0.86 * widths, **shared)
    elif series.kind == "dots":
        axes.plot(series.x, series.y, "o", markersize=2 * width, alpha=0.55, mew=0, **shared)
    elif series.kind == "points":
        if series.low is not None and series.high is not None:
            centre = getattr(series, series.errors_along)
            shared[f"{series.errors_along}err"] = abs(np.array([centre - series.low, series.high - centre]))
        axes.errorbar(series.x, series.y, fmt="o", markersize=3 * width, linewidth=0.8 * width, **shared)
    else:
        axes.plot(
            series.x,
            series.y,
            linewidth=width * (0.5 if series.kind in ("guide", "faint") else 1),
            alpha=0.35 if series.kind == "faint" else None,
            dashes=series.dash or (None, None),
            drawstyle="steps-pre" if series.kind == "steps" else "default",
            **shared,
        )


def _cursor(axes: "Axes", cursor: Cursor, width: float) -> None:
    if cursor.y is None:
        label = f" {cursor.legend}" if cursor.legend else None
        axes.axvline(cursor.x[0], color="black", linewidth=0.7 * width, label=label)
        return
    x, y = cursor.x[0], cursor.y[0]
    axes.plot(x, y, "o", color=cursor.colour, markersize=4.2 * width, mec="white", mew=0.5 * width, zorder=5)
    if cursor.label:
        box = {"boxstyle": "round,pad=0.15", "facecolor": "white", "edgecolor": "none", "alpha": 0.8}
        axes.annotate(
            cursor.label, (x, y), (3, -3), textcoords="offset points", va="top", fontsize="small", bbox=box, zorder=4
        )


def _count_rows(axes: "Axes", rows: Sequence[CountRow], width: float) -> None:
    """They hang from the axis's title, however many lines that has."""
    above: Any = axes.xaxis.label
    for row in rows:
        looks: dict[str, Any] = {"textcoords": "offset points", "va": "top", "fontsize": "small", "color": row.colour}
        label = axes.annotate(row.label, (0, 0), (0, -3 * width), xycoords=("axes fraction", above), **looks)
        for x, text in zip(row.x.tolist(), row.texts, strict=True):
            above = axes.annotate(text, (x, 0), (0, -width), xycoords=("data", label), ha="center", **looks)

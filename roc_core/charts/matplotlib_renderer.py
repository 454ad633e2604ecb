"""A chart as a figure for print, drawn by matplotlib."""

import io
import textwrap
import threading
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from roc_core.analysis.spec import Spec
from roc_core.charts.chart import GUIDE, NEGATIVE, Axis, Chart, CountRow, Cursor, Series
from roc_core.common.formatting import shortened

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FORMATS = {"svg": "image/svg+xml", "pdf": "application/pdf", "png": "image/png", "tiff": "image/tiff"}
MM = 1 / 25.4
# Width and, where it is fixed, height in mm; and the size of the type in points.
SIZES = {"single": (85, None, 7.5), "double": (175, None, 10), "a6": (105, 148, 8.5), "slide": (338.67, 190.5, 20)}
# These ship with matplotlib, and have Greek letters, µ and ≥. The generic names are for viewers of SVG.
FONTS = {"colour": ["DejaVu Sans", "sans-serif"], "classic": ["STIXGeneral", "DejaVu Serif", "serif"]}
# With no date in it, the same view gives the same file.
SAVING: dict[str, dict[str, Any]] = {
    "svg": {"metadata": {"Date": None, "Creator": None}},
    "pdf": {"metadata": {"CreationDate": None}},
    "tiff": {"pil_kwargs": {"compression": "tiff_lzw"}},
}
COUNT_ROW = 2.6  # The height of a row of counts with its label, in sizes of the type.
# matplotlib's settings are global, so one figure is drawn at a time.
_DRAWING = threading.Lock()


def rendered(chart: Chart, spec: Spec, kind: str, *, dpi: int | None = None) -> bytes:
    import matplotlib.style
    from matplotlib.figure import Figure

    width, height, points = SIZES[spec.display.size]
    is_classic = spec.display.style == "classic"
    settings = {
        "font.family": FONTS[spec.display.style],
        "font.size": points * (1.12 if is_classic else 1),
        "text.parse_math": False,  # Names can hold $.
        "svg.fonttype": "none",
        "svg.hashsalt": "roc-explorer",
        "pdf.fonttype": 42,
        "figure.constrained_layout.h_pad": 0.07,
        "figure.constrained_layout.w_pad": 0.07,
        "axes.linewidth": 0.6,
        "xtick.major.width": 0.6,
        "ytick.major.width": 0.6,
        "lines.scale_dashes": True,
    }
    content = io.BytesIO()
    with _DRAWING, matplotlib.style.context(["default", settings]):
        figure = Figure(figsize=(width * MM, (height or width) * MM), layout="constrained")
        axes = figure.add_subplot()
        title = _draw(axes, _in_black(chart) if is_classic else chart, spec, points / 6)
        below = _legend(axes, chart)
        if not height:
            rows = len(chart.y.ticks or ()) if chart.y.start > chart.y.end else 0
            plot = (14 + 0.75 * points * rows) * MM if rows else width * MM * (1 if chart.square else 0.7)
            figure.set_figheight(plot + below + (1.5 * title + COUNT_ROW * len(chart.count_rows)) * points / 72)
        figure.savefig(content, format=kind, dpi=dpi or int(spec.display.dpi), **SAVING.get(kind, {}))
    return content.getvalue()


def draw_on(axes: "Axes | None", chart: Chart, spec: Spec) -> "Axes":
    """On a caller's axes, or on new ones. Their fonts and the rest of their figure are left as they are."""
    import matplotlib

    if axes is None:
        from matplotlib import pyplot

        axes = pyplot.subplots(layout="constrained")[1]
    with _DRAWING, matplotlib.rc_context({"text.parse_math": False}):
        _draw(axes, _in_black(chart) if spec.display.style == "classic" else chart, spec, 1.5)
        handles, labels = axes.get_legend_handles_labels()
        if handles:
            place: dict[str, Any] = {"loc": chart.legend}
            if chart.count_rows:  # They take the room under the axes.
                place = {"loc": "best"}
            elif chart.legend in ("above", "below"):
                place = {"loc": "upper center", "bbox_to_anchor": (0.5, -0.15), "ncols": 2}
            looks: dict[str, Any] = {"fontsize": "small", "title_fontsize": "small", "edgecolor": "none"}
            axes.legend(handles, [label.strip() for label in labels], title=chart.legend_title, **place, **looks)
    return axes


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


def _draw(axes: "Axes", chart: Chart, spec: Spec, line_width: float) -> int:
    """Gives the number of lines in the title."""
    for series in chart.series:
        _series(axes, series, line_width)
    for cursor in chart.cursors if spec.display.marks else ():
        _cursor(axes, cursor, line_width)
    _axis(axes.xaxis, chart.x)
    _axis(axes.yaxis, chart.y)
    axes.set(xlim=_limits(chart.x), ylim=_limits(chart.y))
    for position, row in enumerate(chart.count_rows):
        _count_row(axes, row, position)
    if chart.square:
        axes.set_box_aspect(1)
    if spec.display.style != "classic":
        axes.grid(color="#e6e6e6", linewidth=0.4)
        axes.set_axisbelow(True)
        return 0
    axes.set_title(chart.title, fontsize="medium" if spec.display.size == "single" else "large")
    return chart.title.count("\n") + 1


def _limits(axis: Axis) -> tuple[float, float]:
    overhang = 0.015 * (axis.end - axis.start)
    return axis.start - overhang, axis.end + overhang


def _axis(drawn: Any, axis: Axis) -> None:
    drawn.set_label_text(textwrap.fill(axis.title, 50))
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
        axes.axvline(cursor.x[0], color="black", linewidth=0.7 * width)
        return
    x, y = cursor.x[0], cursor.y[0]
    axes.plot(x, y, "o", color=cursor.colour, markersize=4.2 * width, mec="white", mew=0.5 * width, zorder=5)
    if cursor.label:
        box = {"boxstyle": "round,pad=0.15", "facecolor": "white", "edgecolor": "none", "alpha": 0.8}
        axes.annotate(
            cursor.label, (x, y), (3, -3), textcoords="offset points", va="top", fontsize="small", bbox=box, zorder=4
        )


def _count_row(axes: "Axes", row: CountRow, position: int) -> None:
    size = float(axes.xaxis.label.get_fontsize())
    top = -size * (4 + COUNT_ROW * position)
    looks: dict[str, Any] = {"textcoords": "offset points", "va": "top", "fontsize": "small", "color": row.colour}
    axes.annotate(shortened(row.label, 50), (0, 0), (0, top), xycoords="axes fraction", **looks)
    for x, text in zip(row.x.tolist(), row.texts, strict=True):
        axes.annotate(text, (x, 0), (0, top - 1.15 * size), xycoords=("data", "axes fraction"), ha="center", **looks)


def _legend(axes: "Axes", chart: Chart) -> float:
    """In the plot's corner if it is small enough, or else under it. Gives the inches that it takes there."""
    handles, labels = axes.get_legend_handles_labels()
    if not handles:
        return 0
    figure: Any = axes.figure
    looks = {"title": chart.legend_title or None, "fontsize": "small", "title_fontsize": "small", "handlelength": 2.6}
    letters = int(figure.get_figwidth() * 72 / (0.5 * float(axes.xaxis.label.get_fontsize()))) - 10
    labels = [textwrap.fill(label[1:], letters) for label in labels]
    if chart.legend not in ("above", "below"):
        legend = axes.legend(handles, labels, loc=chart.legend, edgecolor="none", framealpha=0.85, **looks)
        size = legend.get_window_extent()
        if size.width + size.height < 0.86 * figure.bbox.width:
            return 0
        legend.remove()
    legend = figure.legend(handles, labels, loc="outside lower center", frameon=False, **looks)
    columns = int(np.clip(figure.bbox.width // (1.1 * legend.get_window_extent().width), 1, len(labels)))
    legend.remove()
    legend = figure.legend(handles, labels, loc="outside lower center", frameon=False, ncols=columns, **looks)
    return float(legend.get_window_extent().height / figure.dpi)

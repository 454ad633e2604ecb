"""A chart as a Plotly figure. The style sheet colours its text and grid, for light and dark pages."""

import base64
import html
import textwrap
from typing import Any

import numpy as np

from roc_core.charts.chart import Axis, Chart, Series
from roc_core.charts.corners import free_corners
from roc_core.common.arrays import Array

Figure = dict[str, Any]
CLEAR = "rgba(0,0,0,0)"
LINE_WIDTH = 2.25
AXIS_HEIGHT, COUNT_ROW, NOTE_LINE = 42, 34, 17  # In pixels.
SMALL_PLOT = 330  # The side of a plot for which a legend must find a corner, in pixels
TALLEST_LEGEND = 290  # In pixels. A longer one scrolls.
# The characters that fit on a line of a small phone. A title and its note are centred on the plot, not on the screen.
LINE_LENGTH, TITLE_LENGTH, NOTE_LENGTH = 40, 31, 40
OVERHANG = 0.006  # Keeps a line that runs along the frame whole.


def figure(chart: Chart, *, bare: bool = False) -> Figure:
    """A `bare` figure is only its series over the ticks, from edge to edge."""
    x, y = _axis(chart.x), _axis(chart.y)
    place = "above" if bare else _place(chart)
    if chart.note:
        x["title"]["text"] += f'<br><span style="font-size:11px">{_text(textwrap.fill(chart.note, NOTE_LENGTH))}</span>'
    axis_height = AXIS_HEIGHT + NOTE_LINE * x["title"]["text"].count("<br>")
    layout = {
        "xaxis": x,
        "yaxis": y | ({"scaleanchor": "x"} if chart.square else {}),
        "margin": {
            "l": 48,
            "r": 12 if chart.square else 20,
            "t": 8,
            "b": axis_height + COUNT_ROW * len(chart.count_rows),
        },
        "paper_bgcolor": CLEAR,
        "plot_bgcolor": CLEAR,
        "font": {"family": "Inter, system-ui, sans-serif", "size": 12},
        "hovermode": "closest",
        "hoverdistance": 40,
        "hoverlabel": {
            "bgcolor": "#1c2333",
            "bordercolor": "#8a93a3",
            "font": {"color": "#fff"},
            "align": "left",
        },
        "uirevision": chart.x.title,  # A zoom outlasts the arrival of the band.
        "barmode": "overlay",
        "showlegend": not bare and any(series.label for series in chart.series),
        "legend": _legend(place),
    }
    if chart.count_rows:
        layout["annotations"] = _count_rows(chart, axis_height)
    if bare:
        plain = {"title": None, "showgrid": False, "fixedrange": True, "automargin": False}
        layout |= {
            "xaxis": x | plain | {"range": [chart.x.start, chart.x.end], "tickangle": 0},
            "yaxis": y | plain | {"tickvals": [], "ticktext": []},
            "margin": {"l": 10, "r": 10, "t": 0, "b": 18},
            "hovermode": False,
            "dragmode": False,
        }
    return {"data": [_trace(series) for series in chart.series], "layout": layout}


def legend_height(drawn: Figure) -> int:
    """About how many pixels a legend outside the plot takes, with one entry to a row."""
    if drawn["layout"]["legend"].get("orientation") != "h":
        return 0
    entries = [trace["name"] for trace in drawn["data"] if trace["showlegend"]]
    return min(TALLEST_LEGEND, sum(19 + 10 * entry.count("<br>") for entry in entries))


def cursors(chart: Chart) -> list[dict[str, Any]]:
    return [
        {
            "x": _packed(c.x),
            "y": None if c.y is None else _packed(c.y),
            "colour": None if c.is_main else c.colour,
            "fades": c.fades,
        }
        for c in chart.cursors
    ]


def _packed(values: Array) -> str:
    """With twenty groups there are 80,000 places, too many to write out as JSON numbers."""
    return base64.b64encode(values.clip(-1e30, 1e30).astype("<f4").tobytes()).decode()


def _text(plain: str) -> str:
    """Plotly reads tags, links and $formulas$ in any text."""
    return html.escape(plain, quote=False).replace("$", "&#36;").replace("\n", "<br>")


def _plain(values: Array) -> list[float | None]:
    """Rounded, to keep the answer small, to what no screen can tell apart."""
    largest = max(1e-12, abs(values).max(initial=0, where=np.isfinite(values)))
    digits = 5 - min(0, int(np.log10(largest)))
    return list(np.where(np.isfinite(values), np.round(values, digits), np.array(None)).tolist())


def _count_rows(chart: Chart, axis_height: int) -> list[Figure]:
    notes = []
    for position, row in enumerate(chart.count_rows):
        top = -axis_height - COUNT_ROW * position
        looks = {
            "y": 0,
            "yref": "paper",
            "yanchor": "top",
            "showarrow": False,
            "font": {"size": 11, "color": row.colour},
        }
        label = _text(_without_middle(row.label))
        notes.append(looks | {"text": label, "x": 0, "xref": "paper", "xanchor": "left", "yshift": top})
        for x, text in zip(row.x.tolist(), row.texts, strict=True):
            notes.append(looks | {"text": _text(text), "x": x, "xanchor": "center", "yshift": top - 15})
    return notes


def _without_middle(label: str) -> str:
    """Its end has the cutoff, which tells one row from the other."""
    half = LINE_LENGTH // 2 - 2
    return f"{label[:half]}…{label[-half:]}" if len(label) > LINE_LENGTH else label


def _wrapped(label: str) -> str:
    return textwrap.fill(label, LINE_LENGTH, max_lines=4, placeholder="…") if len(label) > LINE_LENGTH else label


def _place(chart: Chart) -> str:
    """Only the browser knows the legend's size, so it is estimated."""
    lines = [line for series in chart.series for line in _wrapped(series.label).splitlines()]
    if not lines or chart.legend in ("above", "below"):
        return chart.legend
    width, height = 50 + 5.8 * max(map(len, lines)), 10 + 19 * len(lines)
    across = SMALL_PLOT if chart.square else 1.3 * SMALL_PLOT
    return next(free_corners(chart, width / across, height / SMALL_PLOT), "below")


def _legend(place: str) -> Figure:
    legend: Figure = {"itemclick": False, "itemdoubleclick": False, "font": {"size": 11}, "bgcolor": CLEAR}
    legend["traceorder"] = "normal"  # A filled trace would reverse it.
    if place == "above":
        # Tied to the plot instead, it would slip into it when a resize gives it fewer rows.
        return legend | {"orientation": "h", "x": 0, "y": 1, "yref": "container", "yanchor": "top"}
    if place == "below":
        return legend | {
            "orientation": "h",
            "x": 0,
            "xref": "container",
            "y": 0,
            "yref": "container",
            "yanchor": "bottom",
            "font": {"size": 10},
        }
    vertical, horizontal = place.split()
    legend |= {"x": 0.985 if horizontal == "right" else 0.015, "xanchor": horizontal}
    return legend | ({"y": 0.015, "yanchor": "bottom"} if vertical == "lower" else {"y": 0.985, "yanchor": "top"})


def _axis(axis: Axis) -> Figure:
    overhang = OVERHANG * (axis.end - axis.start)
    ticks = (
        {}
        if axis.ticks is None
        else {
            "tickvals": [place for place, _ in axis.ticks],
            "ticktext": [_text(label) for label in axis.brief_ticks or [text for _, text in axis.ticks]],
        }
    )
    return {
        "title": {
            "text": _text(textwrap.fill(axis.title, TITLE_LENGTH, max_lines=4, placeholder="…")),
            "standoff": 8,
            "font": {"size": 13},
        },
        "range": [axis.start - overhang, axis.end + overhang],
        "constrain": "domain",
        "zeroline": False,
        "automargin": True,
        **ticks,
    }


def _trace(series: Series) -> Figure:
    trace: Figure = {
        "type": "scatter",
        "x": _plain(series.x),
        "y": _plain(series.y),
        "name": _text(_wrapped(series.label)),
        "legendrank": 2 if series.kind == "area" else 1,
        "showlegend": bool(series.label),
        "hoverinfo": "text" if series.hover else "skip",
        "hovertext": series.hover and [_text(text) for text in series.hover],
        "customdata": series.cutoffs,
        "meta": {"score": series.score},
    }
    if series.kind == "bars":
        widths = np.diff(series.x)
        bars = {"x": _plain(series.x[:-1] + widths / 2), "width": _plain(0.86 * widths)}
        return trace | bars | {"type": "bar", "marker": {"color": series.colour, "line": {"width": 0}}}
    if series.kind == "area":
        return trace | {"mode": "none", "fill": "toself", "fillcolor": series.colour + "2b"}
    if series.kind == "dots":
        return trace | {"mode": "markers", "marker": {"color": series.colour, "size": 5, "opacity": 0.55}}
    if series.kind == "points":
        trace |= {"mode": "markers", "marker": {"color": series.colour, "size": 8}, "cliponaxis": False}
        if series.low is not None and series.high is not None:
            centre = getattr(series, series.errors_along)
            lengths = {"array": _plain(series.high - centre), "arrayminus": _plain(centre - series.low)}
            trace[f"error_{series.errors_along}"] = lengths | {
                "color": series.colour,
                "width": 0,
                "thickness": 1.5,
            }
        return trace
    width = 1 if series.kind in ("guide", "faint") else LINE_WIDTH
    if series.kind == "faint":
        trace["opacity"] = 0.35
    dash = ",".join(f"{length * LINE_WIDTH:g}px" for length in series.dash) or "solid"
    return trace | {
        "mode": "lines",
        "line": {
            "color": series.colour,
            "width": width,
            "dash": dash,
            "shape": "vh" if series.kind == "steps" else "linear",
        },
    }

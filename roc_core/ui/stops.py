"""The slider's stops. The browser gets the readout at each once, and only looks it up."""

from itertools import repeat
from typing import Any

import numpy as np
from dash import dcc

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.result import Result
from roc_core.charts import plotly_renderer
from roc_core.charts.chart import Chart
from roc_core.charts.score_axis import score_axis
from roc_core.charts.scores import cutoff_places
from roc_core.common.arrays import Array
from roc_core.report.readout import readout
from roc_core.ui.view import Props

ALONG_THE_CURVE = 1700
ALONG_THE_AXIS = 300  # Where scores are sparse, the curve's stops alone would make the thumb jump.
TRACK = 1_000_000
FOLLOWING = "following"  # Not a component: assets/stops.js takes these props.
PLOTLY: Any = {
    "showSendToCloud": False,
    "displaylogo": False,
    "showTips": False,
    "modeBarButtons": [["resetScale2d"]],
    "doubleClick": "reset",
}


def stops_of(result: Result) -> Array:
    """Cutoffs, ascending: every attainable one, or about 2,000 exact ones; and the current one."""
    curve, strict = result.curve, result.spec.cutoffs.strict
    if len(curve.keys) <= ALONG_THE_CURVE + ALONG_THE_AXIS:
        return result.spread_cutoffs(2 * len(curve.keys))
    even = curve.cutoffs_at(curve.points_at(score_axis(result).even_scores(ALONG_THE_AXIS), strict), strict)
    return np.union1d(result.spread_cutoffs(ALONG_THE_CURVE), even)


def slider_props(analysis: Analysis, stops: Array) -> Props:
    result = analysis.active
    current = int(np.searchsorted(stops, result.cutoff))
    cutoffs = result.texts(stops)
    cutoffs[current] = result.text
    conditions = list(map(result.scale.condition, stops.tolist(), cutoffs, repeat(result.rule)))
    # Each stop needs a place of its own on the track, however close its neighbours are.
    places = np.rint(cutoff_places(result, score_axis(result), stops) * (TRACK - len(stops))) + np.arange(len(stops))
    worded = list(map(result.scale.worded, stops.tolist(), cutoffs))
    texts = readout(result, stops) | {"cutoff": cutoffs, "worded": worded, "condition": conditions}
    slider = {"places": np.maximum.accumulate(places).astype(int).tolist(), "current": current}
    return {FOLLOWING: {"slider": slider} | following_texts(texts)}


def following_texts(texts: dict[str, list[str]]) -> dict[str, Any]:
    """For each name in a `following` element, its text at every stop, one to a line."""
    return {f"text:{name}": "\n".join(column) for name, column in texts.items()}


def chart_props(id: str, chart: Chart, *, bare: bool = False) -> Props:
    config = PLOTLY | {"staticPlot": bare}
    figure: Any = plotly_renderer.figure(chart, bare=bare)
    graph = dcc.Graph(id=id, figure=figure, config=config, responsive=True, style={"height": "100%"})
    frame: dict[str, Any] = {"children": graph}
    if chart.square:  # It cannot give up height to a long legend, so its frame grows by that much.
        height = plotly_renderer.legend_height(figure)
        frame["style"] = {"--legend-min-height": f"{height}px"} if height else {}
    return {f"{id}-frame": frame, FOLLOWING: {f"cursors:{id}": plotly_renderer.cursors(chart)}}

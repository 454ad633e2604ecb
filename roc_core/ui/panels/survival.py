"""Beside the slider: what happens over time to those above and below the cutoff."""

from dataclasses import replace

from dash import html

from roc_core.analysis.analysis import Analysis
from roc_core.charts.catalogue import chart_of
from roc_core.charts.chart import Axis
from roc_core.ui.controls import Layout, graph
from roc_core.ui.stops import chart_props
from roc_core.ui.view import Props


def layout() -> Layout:
    chart = graph("survival-beside", "Kaplan-Meier curves above and below the cutoff, with numbers at risk")
    return html.Section([html.H2(id="survival-title"), chart], id="survival-card", className="card", hidden=True)


def props(analysis: Analysis) -> Props:
    return {"survival-card": {"hidden": not analysis.spec.study.time}}


def rested_props(analysis: Analysis) -> Props:
    if not analysis.spec.study.time:
        return {}
    # Like the slider and its readout, this is of the rows that the cutoff is chosen on.
    chart = chart_of(replace(analysis, spec=analysis.spec.with_options(judge_on="choosing")), "survival")
    # The card is low. Its heading names the vertical axis, and the numbers at risk name the curves.
    compact = replace(
        chart,
        y=Axis("", 0, 1, [(0, "0%"), (0.5, "50%"), (1, "100%")]),
        series=[replace(series, label="") for series in chart.series],
        legend="lower right",
    )
    return chart_props("survival-beside", compact) | {"survival-title": {"children": f"{chart.y.title}, by the cutoff"}}

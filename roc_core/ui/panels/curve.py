"""The Curve tab."""

from dash import html

from roc_core.analysis.analysis import Analysis
from roc_core.arrays import Array
from roc_core.charts.roc import roc_chart
from roc_core.printing import fixed
from roc_core.report.readout import AUC, interval
from roc_core.ui.controls import Layout, choice, folded, graph
from roc_core.ui.panels import primer
from roc_core.ui.stops import chart_props
from roc_core.ui.view import Props


def layout() -> Layout:
    auc = [
        html.Abbr("AUC", title=AUC.meaning),
        html.B(id="auc"),
        html.Span(id="auc-range", className="small"),
    ]
    return [
        html.Header([html.H2("ROC curve"), html.P(auc, className="auc")]),
        graph("roc-chart", "ROC curve, with a marker at the cutoff", "square"),
        html.P("Click the curve to move the cutoff.", id="roc-caption", className="small caption"),
        primer.layout(),
    ]


def settings() -> Layout:
    return folded("Chart", choice("axis"))


def props(analysis: Analysis, stops: Array) -> Props:
    result = analysis.active
    return chart_props("roc-chart", roc_chart(analysis, stops)) | {
        "auc": {"children": fixed(result.curve.auc)},
        "auc-range": {"children": f"95% CI {interval(result.auc)}"},
    }

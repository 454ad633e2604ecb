"""The Curve tab."""

from dash import html

from roc_core.analysis.analysis import Analysis
from roc_core.charts.roc import roc_chart
from roc_core.common.arrays import Array
from roc_core.common.formatting import fixed, share
from roc_core.report.readout import AUC, interval
from roc_core.report.sections.partial_auc import partial_words
from roc_core.ui.controls import Layout, graph
from roc_core.ui.panels import primer
from roc_core.ui.stops import chart_props
from roc_core.ui.view import Props


def layout() -> Layout:
    auc = [html.Abbr("AUC", title=AUC.meaning), html.B(id="auc"), html.Span(id="auc-range", className="small")]
    return [
        html.Header([html.H2("ROC curve", id="roc-title"), html.P(auc, className="auc")]),
        graph("roc-chart", "ROC curve, with a marker at the cutoff", "square"),
        html.P(id="partial-auc", className="note caption"),
        html.P(id="roc-caption", className="small caption"),
        primer.layout(),
    ]


def props(analysis: Analysis, stops: Array, *, resampled: bool) -> Props:
    """First without what needs resampling, so that the curve never waits for it; then again with."""
    result, spec = analysis.active, analysis.spec
    level = share(spec.inference.confidence)
    ends = interval(result.auc) if resampled or spec.inference.auc_interval != "bootstrap" else "…"
    shaded = f" Shaded: {level} pointwise band." if spec.inference.band else ""
    title = result.name if len(spec.scores.columns) > 1 else "ROC curve"
    if spec.study.validation:
        title += ", choosing rows"
    return chart_props("roc-chart", roc_chart(analysis, stops, resampled=resampled, on_page=True)) | {
        "roc-title": {"children": title},
        "auc": {"children": fixed(result.curve.auc)},
        "auc-range": {"children": f"{level} CI {ends}"},
        "partial-auc": {"children": partial_words(result, with_intervals=resampled)},
        "roc-caption": {"children": f"Click the curve to move the cutoff.{shaded}"},
    }

"""The Precision and calibration tab."""

from dash import html

from roc_core.analysis.comparisons import Comparisons
from roc_core.charts.calibration import calibration_chart, decision_chart
from roc_core.charts.precision import precision_chart
from roc_core.report import calibrating
from roc_core.ui.controls import Layout, graph, table
from roc_core.ui.panels.rows import judged_switch
from roc_core.ui.state import PageState
from roc_core.ui.stops import chart_props
from roc_core.ui.view import Props, merged


def layout() -> Layout:
    probabilities = [
        html.H2("Calibration"),
        graph("calibration-chart", "Observed against predicted shares", "tall"),
        html.H2("Decision curve"),
        graph("decision-chart", "Net benefit by threshold", "wide"),
    ]
    return [
        judged_switch("precision"),
        html.H2("Precision and recall"),
        graph("precision-chart", "Precision-recall curve, with a marker at the cutoff", "tall"),
        html.P(
            "The grey line is the prevalence: the precision of calling everybody positive.", className="small caption"
        ),
        table("precision-figures", "Precision and calibration"),
        html.P(id="calibration-note", className="note"),
        html.Div(probabilities, id="probabilities", className="part", hidden=True),
    ]


def tab_props(state: PageState) -> Props:
    found = Comparisons.shown(state.as_drawn.analysis)
    result = found.active
    groups = [
        [f"{name}, {own.name}", text]
        for own in found.analysis.groups(result)
        if own.curve.has_both_classes
        for name, text in calibrating.figures(own)
    ]
    props: Props = chart_props("precision-chart", precision_chart(found, state.stops, on_page=True)) | {
        "precision-figures": {"header": ["Figure", result.name], "rows": calibrating.figures(result) + groups},
        "calibration-note": {"children": calibrating.remarks(result)},
        "probabilities": {"hidden": result.calibration is None},
    }
    if result.calibration is None:
        return props
    charts = {"calibration-chart": calibration_chart(found), "decision-chart": decision_chart(found, state.stops)}
    return merged(props, *(chart_props(id, chart) for id, chart in charts.items()))

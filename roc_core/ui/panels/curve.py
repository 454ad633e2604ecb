"""The Curve tab."""

from dash import html

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.averages import multiclass_of
from roc_core.analysis.comparisons import Comparisons
from roc_core.analysis.result import Result
from roc_core.charts.roc import roc_chart
from roc_core.common.arrays import Array
from roc_core.common.formatting import fixed, listed, share
from roc_core.report.readout import AUC, interval, with_interval
from roc_core.report.sections.models import ModelsSection
from roc_core.report.sections.partial_auc import partial_words
from roc_core.report.sets import which_rows
from roc_core.ui.controls import Layout, button, choice, graph, options
from roc_core.ui.panels import primer
from roc_core.ui.set_names import set_choices, set_heading
from roc_core.ui.stops import chart_props
from roc_core.ui.view import Props


def layout() -> Layout:
    auc = [
        html.Span(id="auc-set", className="small"),
        html.Abbr("AUC", id="auc-name", title=AUC.meaning),
        html.B(id="auc"),
        html.Span(id="auc-range", className="small"),
    ]
    return [
        html.Header([html.H2("ROC curve", id="roc-title"), html.P(auc, className="auc")]),
        choice("sets", "Sets shown", {}),
        html.P(id="auc-note", className="note"),
        graph("roc-chart", "ROC curve, with a marker at the cutoff", "square"),
        html.P(id="partial-auc", className="note caption"),
        html.P(id="binormal-auc", className="note caption"),
        html.P(id="roc-caption", className="small caption"),
        primer.layout(),
    ]


def props(analysis: Analysis, stops: Array, *, resampled: bool) -> Props:
    """First without what needs resampling, so that the curve never waits for it; then again with."""
    result, spec = analysis.active, analysis.spec
    has_both = bool(spec.study.validation) and spec.display.sets == "both"
    if spec.display.sets == "validation":
        result = analysis.on_validation_set(result) or result
    level = share(spec.inference.confidence)
    ends = interval(result.auc) if resampled or spec.inference.auc_interval != "bootstrap" else "…"
    shaded = f" Shaded: {level} pointwise band." if spec.inference.band else ""
    title = result.name if len(spec.scores.columns) > 1 else "ROC curve"
    if spec.names.title and len(spec.scores.columns) == 1:
        title = spec.names.title
    if result.positive_class is not None:
        title = f"{spec.names.of_value(str(spec.study.outcome), result.positive_class)} against the rest"
    if spec.study.validation and not has_both:
        title += f", {result.set_name}"
    chart = chart_props("roc-chart", roc_chart(analysis, stops, resampled=resampled, on_page=True))
    return chart | {
        "roc-title": {"children": title},
        "sets": {"options": options(set_choices(spec, "Both")), "value": spec.display.sets},
        "sets-field": {"hidden": not spec.study.validation},
        "auc-set": {"children": f"{set_heading(spec, is_validation=False)}:" if has_both else ""},
        "auc-name": {"children": _auc_name(result)},
        "binormal-auc": {"children": _about_binormal(analysis, result, has_both=has_both)},
        "auc-note": {"children": _about_model(analysis) or _about_classes(analysis)},
        "auc": {"children": fixed(result.curve.auc)},
        "auc-range": {"children": f"{level} CI {ends}"},
        "partial-auc": {"children": partial_words(result, with_intervals=resampled)},
        "roc-caption": {"children": f"Click the curve to move the cutoff.{shaded}"},
    }


def _about_binormal(analysis: Analysis, result: Result, *, has_both: bool) -> str:
    """Where there is no fit, a caution says why."""
    shown = [result, analysis.on_validation_set(result) if has_both else None]
    areas = [with_interval(fit.auc) + own.in_set for own in shown if own and (fit := own.binormal)]
    return f"Binormal AUC {listed(areas)}" if areas else ""


def _auc_name(result: Result) -> str:
    if not result.is_model or result.is_validation:
        return "AUC"
    return "Apparent AUC" if result.spec.study.validation else "Cross-validated AUC"


def _about_model(analysis: Analysis) -> list[Layout]:
    result = analysis.active
    if not result.is_model:
        return []
    parts: list[Layout] = [*ModelsSection().curve_results(analysis, result), " "]
    if held := analysis.on_validation_set(result):
        parts += [f"In the {held.set_name} it is ", html.B(fixed(held.summary.auc)), ". "]
    return [*parts, button("See the model", ("tab", "model"))]


def _about_classes(analysis: Analysis) -> list[Layout]:
    if (found := multiclass_of(shown := Comparisons.shown(analysis))) is None:
        return []
    macro, weighted, pairs = (html.B(fixed(a.estimate)) for a in (found.macro, found.weighted, found.hand_till))
    averages = [f"Average AUC{which_rows(shown)}: macro ", macro, ", weighted ", weighted, ", Hand-Till ", pairs]
    return [*averages, ". ", button("See the confusion matrix", ("tab", "compare"))]

"""The cutoff: its rule, its box, and the slider under the picture of the scores."""

from dataclasses import replace

from dash import html

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.cached import description_of
from roc_core.analysis.scale import SIGNS
from roc_core.analysis.spec import Spec
from roc_core.analysis.spec_check import with_table_names
from roc_core.analysis.spec_format import changed
from roc_core.analysis.subject_ids import with_default_clusters
from roc_core.charts.scores import scores_chart
from roc_core.common.arrays import Array
from roc_core.stats.cutoffs.criteria import CONSTRAINTS
from roc_core.stats.cutoffs.goal import Goal
from roc_core.ui.controls import Layout, aria, following, graph, native, options
from roc_core.ui.panels.readout import class_headings
from roc_core.ui.score_edits import for_active
from roc_core.ui.state import Editor, PageState
from roc_core.ui.stops import TRACK, chart_props
from roc_core.ui.view import Props, Value

GOALS = {
    "Highest Youden index": Goal(),
    "Minimum sensitivity 90%": Goal("specificity", min_sensitivity=0.9),
    "Minimum sensitivity 95%": Goal("specificity", min_sensitivity=0.95),
    "Minimum specificity 90%": Goal("sensitivity", min_specificity=0.9),
    "Minimum specificity 95%": Goal("sensitivity", min_specificity=0.95),
    "Maximum 10% flagged": Goal("sensitivity", max_flagged=0.1),
    "Maximum 2% flagged": Goal("sensitivity", max_flagged=0.02),
    "Closest to top left": Goal("topleft"),
    "Equal error rates": Goal("equal"),
    "Highest F1 score": Goal("f1"),
    "Highest Matthews correlation": Goal("mcc"),
    "Highest accuracy": Goal("accuracy"),
}
CUSTOM = "As on the Cutoff tab"


def layout() -> Layout:
    controls = [
        native("Select", "strict", options=[], **aria(label="Rule")),
        native("Input", "cutoff", autoComplete="off", **aria(label="Cutoff")),
        native(
            "Select",
            "goal",
            options=[],
            prompt="Your own cutoff",
            **aria(label="Choose the cutoff for"),
        ),
    ]
    key = [
        html.Span(id="key-positive", className="positive"),
        html.Span(id="key-negative", className="negative"),
        html.Span(id="key-scale"),
    ]
    slider = native(
        "Input", "cutoff-slider", type="range", min=0, max=TRACK, manual=True, **aria(label="Cutoff slider")
    )
    beside = [
        following("worded", html.B),
        html.Span(["sensitivity ", following("sensitivity")]),
        html.Span(["specificity ", following("specificity")]),
        html.Small(id="slider-set"),
    ]
    return html.Section(
        [
            html.Header([html.H2("Cutoff"), *controls]),
            html.Div(key, className="key small"),
            graph("scores-chart", "Scores of both classes", "scores"),
            html.Div([html.P(beside, className="narrow-only"), slider], className="slider-bar"),
        ],
        id="cutoff-card",
        className="card",
    )


def props(analysis: Analysis, stops: Array) -> Props:
    result, chart = analysis.active, scores_chart(analysis, stops)
    rules = {str(strict).lower(): SIGNS[result.curve.rule(strict)] for strict in (False, True)}
    own = replace(analysis.spec.cutoffs.goal, cost_ratio=1.0, prevalence=None)
    goal = next((name for name, preset in GOALS.items() if preset == own), CUSTOM)
    offered = dict.fromkeys([*GOALS, goal])
    positive, negative = class_headings(analysis)
    return chart_props("scores-chart", chart, bare=True) | {
        "strict": {"options": options(rules), "value": str(analysis.spec.cutoffs.strict).lower()},
        "goal": {"options": options({name: name for name in offered}), "value": goal if result.choice else ""},
        "key-positive": {"children": f"▲ {positive}"},
        "key-negative": {"children": f"▼ {negative}"},
        "slider-set": {"children": result.in_set},
        "key-scale": {"children": chart.x.title},
    }


def _cutoff(state: PageState, value: Value) -> Spec:
    """An emptied box gives the choice back to the criterion. Text that is no cutoff is not kept."""
    spec, text = state.spec, str(value or "").strip()
    if text:
        named = with_default_clusters(state.table, with_table_names(spec, state.table))
        _, scales = description_of(state.table, named.study, named.scores)
        scales[str(named.active_score)].value_of(text)
    return changed(spec, cutoff=for_active(spec, spec.cutoffs.given, [text] if text else []))


def _goal(state: PageState, value: Value) -> Spec:
    spec = _cutoff(state, None)
    if (preset := GOALS.get(str(value))) is None:
        return spec
    return changed(
        spec, criterion=preset.criterion, cost_ratio=1.0, **{name: getattr(preset, name) for name in CONSTRAINTS}
    )


EDITORS: dict[str, Editor] = {
    "cutoff": _cutoff,
    "goal": _goal,
}

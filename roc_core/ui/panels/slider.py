"""The cutoff: its rule, its box, and the slider under the picture of the scores."""

from dash import html

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.naming import with_table_names
from roc_core.analysis.rows import rows_of
from roc_core.analysis.scale import SIGNS
from roc_core.analysis.spec import Spec
from roc_core.arrays import Array
from roc_core.charts.scores import scores_chart
from roc_core.ui.controls import Layout, aria, graph, native, options
from roc_core.ui.panels.columns import for_active
from roc_core.ui.scene import Editor, Scene
from roc_core.ui.stops import TRACK, chart_props
from roc_core.ui.view import Props, Value, changed

GOALS = {"youden": "Best Youden index"}


def layout() -> Layout:
    controls = [
        native("Select", "strict", options=[], **aria(label="Rule")),
        native("Input", "cutoff", autoComplete="off", **aria(label="Cutoff")),
        native(
            "Select",
            "goal",
            options=options(GOALS),
            prompt="Your own cutoff",
            **aria(label="Choose the cutoff for"),
        ),
    ]
    key = [
        html.Span(id="key-positive", className="positive"),
        html.Span(id="key-negative", className="negative"),
        html.Span(id="key-scale"),
    ]
    return html.Section(
        [
            html.Header([html.H2("Cutoff"), html.Div(controls, className="cutoff-controls")]),
            html.Div(key, className="key small"),
            graph("scores-chart", "Scores of both classes", "scores"),
            native(
                "Input",
                "cutoff-slider",
                type="range",
                min=0,
                max=TRACK,
                manual=True,
                **aria(label="Cutoff slider"),
            ),
        ],
        className="card",
    )


def props(analysis: Analysis, stops: Array) -> Props:
    result, chart = analysis.active, scores_chart(analysis, stops)
    rules = {str(strict).lower(): SIGNS[result.curve.rule(strict)] for strict in (False, True)}
    return chart_props("scores-chart", chart, bare=True) | {
        "strict": {"options": options(rules), "value": str(analysis.spec.strict).lower()},
        "goal": {"value": "youden" if result.choice else ""},
        "key-positive": {"children": f"▲ {analysis.positive}"},
        "key-negative": {"children": f"▼ {analysis.negative}"},
        "key-scale": {"children": chart.x.title},
    }


def _cutoff(scene: Scene, value: Value) -> Spec:
    """An emptied box gives the choice back to the criterion. Text that is no cutoff is not kept."""
    spec, text = scene.spec, str(value or "").strip()
    if text:
        named = with_table_names(spec, scene.table)
        rows_of(scene.table, named).scores[str(named.active_score)].scale.value_of(text)
    return changed(spec, cutoff=for_active(spec, spec.cutoff, [text] if text else []))


EDITORS: dict[str, Editor] = {
    "cutoff": _cutoff,
    "goal": lambda scene, _: _cutoff(scene, None),
}

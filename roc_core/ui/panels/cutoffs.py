"""The Cutoff tab: the goal, performance by cutoff, the grey zone, the validation set and every cutoff."""

from dataclasses import replace

import numpy as np
from dash import html

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.result import Result
from roc_core.analysis.spec import Spec
from roc_core.analysis.spec_format import changed
from roc_core.charts.cutoffs import cutoffs_chart
from roc_core.charts.dots import dots_chart
from roc_core.common.arrays import Array
from roc_core.common.formatting import fixed, shortened
from roc_core.report.goal import broken_limits, verdicts
from roc_core.report.readout import CELLS, TERMS, interval, readout
from roc_core.report.sections.cutoff import per_thousand
from roc_core.report.sections.grey_zone import ZONE_HEADER, zone_note, zone_rows
from roc_core.stats.cutoffs.criteria import CONSTRAINTS
from roc_core.ui.controls import (
    Layout,
    as_percent,
    box,
    button,
    data,
    following,
    graph,
    parsed,
    select,
    shown,
    table,
    typed_number,
)
from roc_core.ui.paging import page_of, pager
from roc_core.ui.panels import moved_cutoff
from roc_core.ui.score_edits import without_typed_cutoff
from roc_core.ui.set_names import set_heading
from roc_core.ui.state import Editor, PageState
from roc_core.ui.stops import FOLLOWING, chart_props, following_texts
from roc_core.ui.view import Props, Value, merged

GOAL_OPTIONS = ("criterion", "cost_ratio", *CONSTRAINTS)
MOVING_OPTIONS = ("prevalence", "cost_ratio", *CONSTRAINTS)  # They move the cutoff as a side effect.
ZONE_BOXES = {"rule-out": "Rule out with sensitivity", "rule-in": "Rule in with specificity"}
ROWS_A_PAGE = 12


def layout() -> Layout:
    goal = [
        select("criterion"),
        box(
            "cost_ratio",
            "Cost of a miss, in false alarms",
            "Not used",
            title="How many false alarms are as bad as one miss",
        ),
        box("prevalence", placeholder="As here"),
        *(box(name, placeholder="Any") for name in CONSTRAINTS),
    ]
    zone = [box(id, label, "Off", percent=True) for id, label in ZONE_BOXES.items()]
    own = ["The cutoff is your own. ", button("Choose it for this goal", ("cutoff", ""), id="use-goal")]
    return [
        html.Div(goal, className="fields goal"),
        moved_cutoff.layout(),
        html.P(own, className="note of-own"),
        following("broken_limits", html.P, id="broken-limits", className="caution note"),
        graph("cutoffs-chart", "Sensitivity, specificity and the criterion by cutoff", "wide"),
        following("per_thousand", html.P, className="note"),
        html.H2("Scores by class"),
        graph("dots-chart", "Each class's scores as dots and a box, with a line at the cutoff", "wide"),
        html.P(id="dots-note", className="small caption"),
        html.H2(id="held-title", hidden=True),
        table("held-table", "Training and validation sets", "wrapped"),
        html.H2("Rule out and rule in"),
        html.Div(zone, className="fields", id="grey_zone-field"),
        table("zones", "Zones", "wrapped"),
        html.Header([html.H2("Every cutoff"), pager("all-cutoffs")], **data(refreshed="when the slider rests")),
        table("all-cutoffs", "Every cutoff"),
    ]


def control_props(spec: Spec) -> Props:
    limits = [as_percent(limit) for limit in spec.cutoffs.grey_zone] if spec.cutoffs.grey_zone else ["", ""]
    zone = {id: {"value": text} for id, text in zip(ZONE_BOXES, limits, strict=True)}
    unused = {} if spec.cutoffs.criterion == "cost" else {"cost_ratio": {"value": ""}}
    return shown(spec, *GOAL_OPTIONS, "prevalence") | zone | unused


def tab_props(state: PageState) -> Props:
    analysis, stops = state.as_drawn.analysis, state.stops
    result = analysis.active
    texts = {"per_thousand": per_thousand(result, stops), "broken_limits": broken_limits(result, stops)}
    return merged(
        chart_props("cutoffs-chart", cutoffs_chart(analysis, stops)),
        {FOLLOWING: following_texts(texts)},
        _zones(analysis),
        _dots(analysis, stops),
        _both_sets(analysis, stops),
        _every_cutoff(state, state.analysis.active),
    )


def _zones(analysis: Analysis) -> Props:
    """The rules leave out the score's name, which would push the figures out of sight."""
    result = analysis.active
    rows = zone_rows(result, with_name=False)
    if held := analysis.on_validation_set(result):
        in_set = held.set_name.removesuffix(" set")
        rows += [[f"{name}, {in_set}", *rest] for name, *rest in zone_rows(held, with_name=False)]
    return {"zones": {"header": ZONE_HEADER, "rows": rows, "footnotes": [zone_note(result)] if rows else []}}


def _dots(analysis: Analysis, stops: Array) -> Props:
    """A legend would not follow the slider, and a note within the chart would not wrap."""
    chart = dots_chart(analysis, stops)
    cursors = [replace(cursor, legend="") for cursor in chart.cursors]
    plain = replace(chart, note="", cursors=cursors, y=replace(chart.y, title=shortened(chart.y.title, 28)))
    note = ["Line: ", following("condition"), f". {chart.note}"]
    return chart_props("dots-chart", plain) | {"dots-note": {"children": note}}


def _both_sets(analysis: Analysis, stops: Array) -> Props:
    if (held := analysis.on_validation_set(analysis.active)) is None:
        return {"held-title": {"hidden": True}, "held-table": {"rows": []}}
    both, texts = (analysis.active, held), {}
    rows: list[list[Layout]] = [
        ["Positive", *(f"{r.curve.n_positive:,}" for r in both)],
        ["Negative", *(f"{r.curve.n_negative:,}" for r in both)],
        ["AUC", *(f"{fixed(r.curve.auc)} ({interval(r.auc)})" for r in both)],
    ]
    figures = [readout(result, stops) for result in both]
    for name, term in TERMS.items():
        rows.append([term.name, *({"follows": f"side{side}_{name}"} for side in (0, 1))])
        for side, own in enumerate(figures):
            texts[f"side{side}_{name}"] = list(map("{} ({})".format, own[name], own[f"{name}_interval"]))
    goal = analysis.spec.cutoffs.goal
    for name in goal.constraints:
        rows.append([f"Limit: {goal.worded(name)}", *({"follows": f"side{side}_{name}"} for side in (0, 1))])
        for side, result in enumerate(both):
            texts[f"side{side}_{name}"] = verdicts(result, name, stops, holds="✓ holds", broken="✗ broken")
    return {
        "held-title": {"hidden": False, "children": f"In the {held.set_name}"},
        "held-table": {
            "header": ["Figure", *(set_heading(analysis.spec, r.is_validation) for r in both)],
            "rows": rows,
        },
        FOLLOWING: following_texts(texts),
    }


def _every_cutoff(state: PageState, result: Result) -> Props:
    curve, strict = result.curve, result.spec.cutoffs.strict
    ascending = curve.attainable(strict)[:: int(curve.sign)]
    point = int(curve.points_at(result.cutoff, strict))
    here = ascending.index(point) if point in ascending else 0
    part, paging = page_of(state, "all-cutoffs", len(ascending), ROWS_A_PAGE, "Cutoffs", start_at=here)
    cutoffs = curve.cutoffs_at(np.array(ascending[part]), strict)
    figures, names = readout(result, cutoffs), ["sensitivity", "specificity", "ppv", "npv", *CELLS]
    rows = [
        [
            {
                "text": _cutoff_cell(result, cutoffs[row], text),
                "edits": [("cutoff", text)],
                "marked": part.start + row == here,
            },
            *(figures[name][row] for name in names),
        ]
        for row, text in enumerate(result.texts(cutoffs))
    ]
    header = [
        f"Cutoff ({unit})" if (unit := result.scale.unit) else "Cutoff",
        "Sens.",
        "Spec.",
        *(name.upper() for name in names[2:]),
    ]
    return paging | {"all-cutoffs": {"header": header, "rows": rows}}


def _cutoff_cell(result: Result, cutoff: float, text: str) -> str:
    """The heading has the unit."""
    return result.scale.worded(cutoff, text) if np.isinf(cutoff) else text


def _goal_editor(name: str) -> Editor:
    """A new goal takes over from a typed cutoff, and a cost asks for the criterion that uses it."""

    def edit(state: PageState, value: Value) -> Spec:
        implied: dict[str, object] = {"cost_ratio": 1.0} if name == "criterion" else {}
        if name == "cost_ratio":
            implied = {"criterion": "cost" if value else "youden"}
        return changed(without_typed_cutoff(state.spec), **implied, **{name: parsed(name, value)})

    return edit


def _zone_editor(position: int, label: str) -> Editor:
    def edit(state: PageState, value: Value) -> Spec:
        if not value:
            return changed(state.spec, grey_zone=None)
        limit = typed_number(value, "grey_zone", label, percent=True)
        limits = list(state.spec.cutoffs.grey_zone or (limit, limit))
        limits[position] = limit
        return changed(state.spec, grey_zone=limits)

    return edit


EDITORS = {name: _goal_editor(name) for name in GOAL_OPTIONS} | {
    id: _zone_editor(position, label) for position, (id, label) in enumerate(ZONE_BOXES.items())
}

"""The scores in the side bar: a row for each, with its colour, its direction and any caution."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from dash import html

from roc_core.analysis.options import MOST_SCORES, values_for
from roc_core.analysis.result import Result
from roc_core.analysis.scores import levels_of
from roc_core.analysis.spec import Spec
from roc_core.analysis.spec_format import changed
from roc_core.charts.chart import style
from roc_core.common.formatting import told_apart
from roc_core.common.labels import Label
from roc_core.problem import Problem
from roc_core.ui.controls import (
    Layout,
    aria,
    button,
    column_list,
    dropdown,
    label_options,
    labelled,
    native,
    parsed,
    remover,
)
from roc_core.ui.score_edits import for_active, with_scores, without_typed_cutoff
from roc_core.ui.state import Editor, PageState
from roc_core.ui.view import Props, Value


def layout(*beneath: Layout) -> list[Layout]:
    suggestion = ["Suggested. Another replaces it. ", button("Keep", ("keep-score", ""))]
    content = [
        html.Div([native("ScoreRows", "column-rows", rows=[]), html.Ul(id="other-rows")], id="score-rows"),
        html.P(suggestion, id="score-suggested", className="small", hidden=True),
        html.Div(column_list("score", placeholder="+ Add a score", clearable=False), id="add-score", className="adder"),
        *beneath,
    ]
    return [
        labelled("score", "Scores", html.Div(content)),
        dropdown("levels", multi=True, closeOnSelect=False, placeholder="Pick the lowest first"),
    ]


def props(state: PageState) -> Props:
    names, is_suggested = state.spec.scores.columns, state.draft.is_score_suggested
    rows, models = _rows(state), dict(state.spec.scores.models)
    is_multiclass = bool(state.spec.scores.classes) or state.draft.is_matching
    return {
        "score": {"value": None, "placeholder": "Pick another score" if names and is_suggested else "+ Add a score"},
        "add-score": {"hidden": len(names) >= MOST_SCORES or is_multiclass},
        "score-suggested": {"hidden": not (names and is_suggested) or is_multiclass},
        "column-rows": {"rows": [row for row in rows if row["name"] not in models]},
        "other-rows": {"children": _model_rows(state, [row for row in rows if row["name"] in models])},
        **_levels(state),
    }


def _rows(state: PageState) -> list[dict[str, Any]]:
    spec, cautions = state.spec, {}
    with suppress(Problem):
        cautions = {result.score: _caution(result) for result in state.analysis.results}
    rows = []
    names = spec.scores.columns
    briefs = told_apart(list(map(spec.names.of_column, names)), 24)
    for index, (name, brief) in enumerate(zip(names, briefs, strict=True)):
        is_active = name == spec.active_score
        colour: str | None = style(index)[0]
        if spec.study.group:  # The chart then shows the active score alone.
            colour = style(0)[0] if is_active else None
        rows.append(
            {
                "name": name,
                "brief": brief if (label := spec.scores.class_of(name)) is None else _class_brief(spec, label, name),
                "colour": colour,
                "isActive": is_active,
                "direction": spec.scores.direction(name),
                "caution": cautions.get(name, ""),
            }
        )
    return rows


def _class_brief(spec: Spec, label: str, column: str) -> str:
    """A column that does not name its class gets it in front."""
    label, column = spec.names.of_value(str(spec.study.outcome), label), spec.names.of_column(column)
    return column if label.casefold() in column.casefold() else f"{label}: {column}"


def _model_rows(state: PageState, rows: list[dict[str, Any]]) -> list[Layout]:
    """A new model has its row before it has a column, so that the editor does not move under the pointer."""
    if state.draft.model and state.draft.model not in state.spec.scores.columns:
        rows = [*rows, {"name": state.draft.model, "colour": None, "isActive": False}]
    return [_model_row(state, row["name"], row["colour"], is_active=row["isActive"]) for row in rows]


def _model_row(state: PageState, name: str, colour: str | None, *, is_active: bool) -> Layout:
    named = state.spec.names.of_column
    used = " + ".join(map(named, values_for(state.spec.scores.models, name)))
    title = [html.I(style={"background": colour}), html.Span(named(name))]
    shows = [("active", name)] if used else []
    is_open = state.draft.model == name
    parts = [
        button(title, *shows, className="name", title=name, **aria(pressed=str(is_active).lower())),
        button("Edit", ("edit-model", name), className="direction", hidden=is_open, **aria(label=f"Edit {name}")),
        remover(name, ("remove-score", name)),
        html.Small(used or "No columns yet", className="terms", title=used),
    ]
    return html.Li(parts, className="active" if is_active else "")


def _caution(result: Result) -> str:
    """A few words. The active score's cautions are given in full beside the chart."""
    summary = result.summary
    if summary.n_distinct == 1:
        return "The same value in every row"
    if summary.auc < 0.5:
        return "AUC below 0.5: check the direction"
    return "Only two values" if summary.n_distinct == 2 else ""


def _levels(state: PageState) -> Props:
    score = state.spec.active_score or ""
    labels: list[Label] = []
    order = values_for(state.spec.scores.levels, score)
    with suppress(Problem):
        if score in state.spec.scores.measured and (order or state.numbers(score, "score").is_mostly_words):
            labels = words.labels if (words := levels_of(state.table, score)) else []
    return {
        "levels": {"options": label_options(labels), "value": order},
        "levels-field": {"hidden": not labels},
    }


def _remove(state: PageState, name: Value) -> PageState:
    spec = with_scores(state.spec, [score for score in state.spec.scores.columns if score != name])
    return replace(state, spec=spec).with_draft(model=None if state.draft.model == name else state.draft.model)


def _kept(state: PageState) -> PageState:
    return state.with_draft(is_score_suggested=False)


def pick(state: PageState, value: Value) -> PageState:
    """One name joins the scores, or replaces one that was merely suggested. A list replaces them all."""
    if not isinstance(value, str):
        return _kept(replace(state, spec=with_scores(state.spec, parsed("score", value))))
    if state.spec.scores.classes and value not in state.spec.scores.columns:
        raise Problem("Each class has one score. Use “Match columns” to change it, or go back to two classes.")
    is_replaced = state.draft.is_score_suggested and not state.spec.scores.classes
    kept = () if is_replaced else state.spec.scores.columns
    spec = with_scores(state.spec, list(dict.fromkeys([*kept, value])))
    if value == spec.study.outcome:
        spec = changed(spec, outcome=None, positive=(), negative=())
    return _kept(replace(state, spec=changed(spec, active=value)))


def _direction(state: PageState, value: Value) -> PageState:
    spec, score = state.spec, state.spec.active_score
    others = [name for name in spec.scores.lower if name != score]
    lower = [*others, score] if value == "lower" and score else others
    return _kept(replace(state, spec=changed(without_typed_cutoff(spec), lower=lower)))


def _order(state: PageState, value: Value) -> PageState:
    spec = state.spec
    levels = for_active(spec, spec.scores.levels, value if isinstance(value, list) else [])
    return _kept(replace(state, spec=changed(without_typed_cutoff(spec), levels=levels)))


EDITORS: dict[str, Editor] = {
    "score": pick,
    "add-score": lambda state, name: pick(_kept(state), str(name)),
    "keep-score": lambda state, _: _kept(state),
    "remove-score": _remove,
    "levels": _order,
    "direction": _direction,
}

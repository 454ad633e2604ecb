"""Asks where to split a column of measurements that was picked as the outcome, a group or a filter."""

import json
from contextlib import suppress
from dataclasses import replace

import numpy as np
from dash import html

from roc_core.common.formatting import number, quoted, shortened
from roc_core.problem import Problem
from roc_core.ui.controls import Layout, aria, button, data, native, options, texts, typed_number
from roc_core.ui.panels import derived
from roc_core.ui.score_edits import without_score
from roc_core.ui.state import Editor, PageState
from roc_core.ui.view import Props, Value

SIGNS = {">=": "≥", ">": ">", "<=": "≤", "<": "<"}
QUESTIONS = {
    "outcome": "Which values mean that the condition is present?",
    "where": "Which rows should be kept?",
    "test": "Which rows are the validation set?",
}


def layout() -> Layout:
    controls = [
        *(native("Input", f"split-{part}", type="hidden", manual=True) for part in ("use", "column")),
        html.Span(id="split-name"),
        native("Select", "split-sign", options=options(SIGNS), manual=True, **aria(label="Comparison")),
        native("Input", "split-at", manual=True, inputMode="decimal", autoComplete="off", **aria(label="Split at")),
        html.Button("Split here", type="submit", className="primary"),
        button("Use its values as they are", id="split-not", type="button"),
        button("Cancel", ("cancel", ""), type="button"),
    ]
    parts = [
        html.H3(id="split-text"),
        html.Div(controls, className="buttons"),
        html.P(id="split-range", className="small"),
    ]
    return html.Form(parts, id="split-form", className="card question", hidden=True, **data(submits="split"))


def props(state: PageState) -> Props:
    if not state.draft.splitting:
        return {"split-form": {"hidden": True}}
    use, column = state.draft.splitting
    median = spread = ""
    with suppress(Problem):
        values = state.numbers(column, use).values
        if len(values := values[np.isfinite(values)]):
            low, median, high = (number(float(f"{value:.6g}")) for value in np.quantile(values, [0, 0.5, 1]))
            spread = (
                f"It runs from {low} to {high}, and its median is {median}. Prefer a limit that was set beforehand."
            )
    return {
        "split-form": {"hidden": False},
        "split-text": {
            "children": f"{shortened(column)} is a measurement. {QUESTIONS.get(use, 'Where should it be split?')}"
        },
        "split-use": {"value": use},
        "split-column": {"value": column},
        "split-name": {"children": shortened(column, 30)},
        "split-at": {"value": median},
        "split-range": {"children": spread},
        "split-not": {"data-edits": json.dumps([("use-column", [use, column])])},
    }


def _split(state: PageState, value: Value) -> PageState:
    use, column, sign, text = texts(value, 4)
    limit = number(typed_number(text, "derive", "The limit", percent=False))
    name, formula = f"{column} {SIGNS.get(sign, sign)} {limit}", f"{derived.spelled(column)} {sign} {limit}"
    if (name, formula) not in state.spec.preparation.derive:
        state = derived.with_formula(state, name, formula)
    if sum(label.rows > 0 for label in state.labels(name, "derive")) < 2:
        raise Problem(f"All values of {quoted(column)} are on one side of {limit}. Choose a limit within its range.")
    if use == "outcome":  # The measurement would predict its own split perfectly.
        state = replace(state, spec=without_score(state.spec, column))
    return derived.used_as(state, use, name, "true")


def _unsplit(state: PageState, value: Value) -> PageState:
    use, column = texts(value, 2)
    return derived.used_as(state, use, column)


EDITORS: dict[str, Editor] = {"split": _split, "use-column": _unsplit}

"""“Combine…” under the scores, and the editor of a model's columns and name."""

from dataclasses import replace
from itertools import count

from dash import html

from roc_core.analysis.models import MOST_CATEGORIES
from roc_core.analysis.options import MOST_MODELS, values_for
from roc_core.analysis.spec import Spec
from roc_core.analysis.spec_check import with_table_names
from roc_core.analysis.spec_format import changed
from roc_core.analysis.suggestions import is_identifier
from roc_core.common.formatting import quoted, shortened
from roc_core.problem import Problem
from roc_core.tables.table import Table
from roc_core.ui.controls import Layout, aria, box, button, column_list, parsed
from roc_core.ui.measurements import holds_numbers
from roc_core.ui.score_edits import with_model, with_model_renamed
from roc_core.ui.state import Editor, PageState
from roc_core.ui.view import Props, Value

MOST_BUTTONS = 24
LONGEST_NAME = 60


def layout() -> list[Layout]:
    search = html.Div(column_list("model-add", placeholder="+ Another column", clearable=False), className="adder")
    editor = [
        html.Header(
            [
                html.Span(id="model-add-label"),
                button("Use all", ("model-all", ""), id="model-all"),
            ]
        ),
        html.Div(id="model-columns", className="toggles"),
        html.Div(search, id="model-search"),
        html.Div(
            [box("model-name", "Name", inputMode="text"), button("Done", ("edit-model", None), className="")],
            className="row",
        ),
    ]
    title = ["Combine… ", html.Small("columns into a model")]
    return [
        html.Div(editor, id="model-field", className="editor", role="group", hidden=True, **aria(label="Model")),
        button(title, ("combine", ""), id="combine", className="link starter"),
    ]


def props(state: PageState) -> Props:
    spec, name = state.spec, state.draft.model
    if not (name and state.is_readable):
        is_offered = state.is_readable and spec.study.outcome and not (spec.scores.classes or state.draft.is_matching)
        return {"model-field": {"hidden": True}, "combine": {"hidden": not is_offered}}
    used, offered = values_for(spec.scores.models, name), _offered(state)
    is_wide = len(state.table.names) > MOST_BUTTONS
    shown = {*offered, *used}
    return {
        "model-field": {"hidden": False},
        "combine": {"hidden": True},
        "model-columns": {"children": [_toggle(own, is_on=own in used) for own in state.table.names if own in shown]},
        "model-add-label": {"children": f"Columns of {shortened(name, 20)}"},
        "model-all": {"hidden": is_wide or set(offered) <= set(used)},
        "model-search": {"hidden": not is_wide},
        "model-add": {"value": None},
        "model-name": {"value": name},
    }


def _toggle(column: str, *, is_on: bool) -> Layout:
    edit = ("model-drop" if is_on else "model-add", column)
    return button(shortened(column, 28), edit, className="", title=column, **aria(pressed=str(is_on).lower()))


def _taken(state: PageState) -> set[str]:
    """The outcome and the design's columns, with any that were assumed."""
    study = (state.spec if state.problem else state.analysis.spec).study
    return {*study.label_columns, *study.number_columns, *study.cluster}


def _offered(state: PageState) -> list[str]:
    """By names and first rows. The scores are among them, even in a wide table."""
    table, taken = state.table, _taken(state)
    names = dict.fromkeys([*table.names[:MOST_BUTTONS], *state.spec.scores.measured, *state.spec.scores.predictors])
    return [
        name
        for name in names
        if name in table.positions
        and name not in taken
        and not is_identifier(table, name)
        and (holds_numbers(table, name) or _holds_categories(table, name))
    ]


def _holds_categories(table: Table, name: str) -> bool:
    """Words that repeat, unlike names or remarks."""
    cells = [cell for row in table.head if (cell := row[table.positions[name]]) != ""]
    return 0 < len(set(cells)) <= min(MOST_CATEGORIES, len(cells) - 1)


def _combine(state: PageState, _: Value) -> PageState:
    spec, table = state.spec, state.table
    if len(dict(spec.scores.models)) >= MOST_MODELS:
        raise Problem(f"Up to {MOST_MODELS} models can be fitted at once. Edit one, or remove one first.")
    if not (offered := _offered(state)):
        raise Problem("This table has no column to combine, besides the outcome, IDs and those of the study design.")
    names = (f"Model {number}" for number in count(1))
    name = next(name for name in names if name not in spec.scores.columns and not table.column_named(name))
    with_table_names(with_model(spec, name, offered[:1]), table)  # A design that allows no model is refused at once.
    return state.with_draft(model=name, is_score_suggested=False)


def _edit(state: PageState, name: Value) -> PageState:
    if name not in state.spec.scores.columns:
        return state.with_draft(model=None)
    return replace(state, spec=changed(state.spec, active=name)).with_draft(model=name)


def _with_columns(state: PageState, added: list[str], dropped: Value = None) -> Spec:
    if (name := state.draft.model) is None:
        return state.spec
    used = [own for own in dict.fromkeys([*values_for(state.spec.scores.models, name), *added]) if own != dropped]
    spec = with_model(state.spec, name, used)
    return changed(spec, active=name) if used else spec


def _add(state: PageState, value: Value) -> Spec:
    names = [state.table.require(name, "model") for name in parsed("score", value)]
    if taken := _taken(state).intersection(names):
        raise Problem(f"{quoted(min(taken))} is the outcome or part of the study design, so a model cannot use it.")
    return _with_columns(state, names)


def _rename(state: PageState, value: Value) -> PageState:
    spec, old, new = state.spec, state.draft.model, " ".join(str(value or "").split())[:LONGEST_NAME]
    if not (old and new) or new == old:
        return state
    if new in spec.scores.columns or state.table.column_named(new):
        raise Problem(f"A column or another model is already called {quoted(new)}. Give the model another name.")
    return replace(state, spec=with_model_renamed(spec, old, new)).with_draft(model=new)


EDITORS: dict[str, Editor] = {
    "combine": _combine,
    "edit-model": _edit,
    "model-add": _add,
    "model-all": lambda state, _: _with_columns(state, _offered(state)),
    "model-drop": lambda state, name: _with_columns(state, [], name),
    "model-name": _rename,
}

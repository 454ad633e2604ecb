"""Derived columns: the dialog that makes one, and a removable row for each in the side bar."""

from contextlib import suppress
from dataclasses import replace
from keyword import iskeyword

from dash import html

from roc_core.analysis.formulas import FUNCTIONS
from roc_core.analysis.spec import OPTIONS
from roc_core.analysis.spec_format import changed
from roc_core.common.formatting import listed, quoted, shortened
from roc_core.problem import Problem
from roc_core.ui import leftovers
from roc_core.ui.controls import Layout, box, data, form_dialog, remover, select, texts
from roc_core.ui.measurements import is_measurement
from roc_core.ui.panels import design, design_edits, outcome, scores
from roc_core.ui.score_edits import without_score
from roc_core.ui.state import Editor, PageState
from roc_core.ui.view import Props, Value

MOST_OFFERED = 24
USES = {"score": "A score", "outcome": "The outcome", "group": "Groups", "where": "A filter", "": "Just a column"}


def layout() -> Layout:
    about = f"Use + − * / ^, comparisons, and, or, not, and the functions {listed(FUNCTIONS, most=20)}. "
    about += "A missing input gives a missing value."
    return form_dialog(
        "derive",
        "Derive a column",
        box("derive-name", "Name", "Ratio", inputMode="text", manual=True),
        box("derive-formula", "Formula", "neutrophils / lymphocytes", inputMode="text", manual=True, spellCheck=False),
        html.Div(id="derive-columns", className="buttons"),
        html.P(about, className="small"),
        select("derive-use", "Use it as", USES, manual=True),
        submit="Add the column",
    )


def props(state: PageState) -> Props:
    rows = [
        html.Div(
            [
                html.Span(
                    [name, html.Small(" derived" if _spells_out(name, formula) else f" = {formula}")],
                    title=f"{name} = {formula}",
                ),
                remover(f"the column {name}", ("remove-derived", name)),
            ],
            className="added formula",
        )
        for name, formula in state.spec.preparation.derive
    ]
    return {"derived-rows": {"children": rows}}


def _spells_out(name: str, formula: str) -> bool:
    return name.replace("≥", ">=").replace("≤", "<=") == formula.replace("`", "")


def column_buttons(names: list[str]) -> Props:
    """They put a column's name into the formula."""
    buttons = [
        html.Button(shortened(name, 24), type="button", **data(inserts=spelled(name))) for name in names[:MOST_OFFERED]
    ]
    return {"derive-columns": {"children": buttons}}


def spelled(column: str) -> str:
    """A column's name as a formula needs it."""
    is_keyword = iskeyword(column) or iskeyword(column.lower())
    return column if column.isascii() and column.isidentifier() and not is_keyword else f"`{column}`"


def with_formula(state: PageState, name: str, formula: str) -> PageState:
    derived = replace(state, spec=changed(state.spec, derive=[*state.spec.preparation.derive, (name, formula)]))
    try:
        _ = derived.table
    except Problem as problem:
        if not problem.questions:  # Those are about its inputs, and the set-up screen asks them.
            raise
    return derived


def used_as(state: PageState, use: str, column: str, value: str | None = None) -> PageState:
    if use == "score":
        return scores.pick(state, column)
    if use == "outcome":
        return replace(state, spec=outcome.with_outcome(state.spec, column))
    if any(entry.option == use for entry in design.ENTRIES):
        return replace(state, spec=design_edits.with_column(state, use, column, value))
    return state


def _derive(state: PageState, value: Value) -> PageState:
    name, formula, use = (" ".join(text.split()) for text in texts(value, 3))
    if not formula:
        raise Problem("Type a formula, such as a / b or age >= 65.")
    name = name or formula.replace("`", "")
    state = with_formula(state, name, formula)
    is_condition = False
    with suppress(Problem):
        if use not in ("", "score") and is_measurement(state.table, name):
            return state.with_draft(splitting=(use, name))
        is_condition = use == "where" and any(label.name == "true" for label in state.labels(name, "derive"))
    return used_as(state, use, name, "true" if is_condition else None)


def _remove(state: PageState, value: Value) -> PageState:
    """Whatever used the column is cleared with it."""
    name = str(value)
    spec = design_edits.without_column(without_score(state.spec, name), name)
    if spec.study.outcome == name:
        spec = outcome.with_outcome(spec, None)
    pairs = (option for option, own in OPTIONS.items() if own.takes == "pairs")
    spec = changed(spec, **{option: [pair for pair in spec.value_of(option) if pair[0] != name] for option in pairs})
    removed = replace(state, spec=leftovers.forgotten(spec, name))
    if state.is_readable and not removed.is_readable:
        raise Problem(f"Another formula uses {quoted(name)}. Remove that one first.")
    return removed


EDITORS: dict[str, Editor] = {"derive": _derive, "remove-derived": _remove}

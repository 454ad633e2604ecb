"""Tables that do not have a row for each subject: a column for each class, or subjects in columns."""

from contextlib import suppress
from dataclasses import replace

from dash import html

from roc_core.analysis.spec_format import changed
from roc_core.common.formatting import shortened
from roc_core.problem import Problem
from roc_core.ui.controls import Layout, button, data
from roc_core.ui.panels.questions import answer_button, card
from roc_core.ui.state import Editor, PageState
from roc_core.ui.view import Props, Value

MOST_OFFERED = 40


def choices() -> Layout:
    def option(title: str, hint: str) -> list[Layout]:
        return [title, html.Small(hint)]

    buttons = [
        button(option("A column for each class", "As in Prism"), ("pick-classes", ""), className=""),
        button(option("Subjects in columns", "Names in the first column"), ("transpose", True), className=""),
        html.Button(option("A table of counts", "Type a 2×2, or grades"), **data(form="counts")),
    ]
    return html.Div(buttons, className="buttons layouts")


def likely(state: PageState) -> list[Layout]:
    """A button for each other layout that the table seems to have."""
    with suppress(Problem):
        return [answer_button(answer) for answer in state.source.likely_layouts]
    return []


def props(state: PageState) -> Props:
    """While results are shown, the side bar makes the offer."""
    offers = [] if state.problem else likely(state)
    return {"likely-layouts": {"children": offers and [html.Small("Is your table laid out like this?"), *offers]}}


def question(state: PageState) -> Layout | None:
    """Asks for the positive class's column, and then for the negative one's."""
    if (picked := state.draft.class_columns) is None:
        return None
    names: list[str] = []
    with suppress(Problem):
        names = state.dataset.table(changed(state.spec, class_columns=None).reading).names
    buttons = [
        button(shortened(name, 40), ("class-column", [*picked, name]), className="")
        for name in names[:MOST_OFFERED]
        if name not in picked
    ]
    text = f"Which column holds the scores of those {'without' if picked else 'with'} the condition?"
    return card(text, *buttons, button("Cancel", ("cancel", "")))


def _class_column(state: PageState, names: Value) -> PageState:
    if isinstance(names, list) and len(names) == 1:
        return state.with_draft(class_columns=tuple(names))
    return replace(state, spec=changed(state.spec, class_columns=names))


EDITORS: dict[str, Editor] = {
    "pick-classes": lambda state, _: state.with_draft(class_columns=()),
    "class-column": _class_column,
}

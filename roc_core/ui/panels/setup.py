"""The set-up screen. It replaces the results while the open data has a question, or has had no analysis yet."""

from dash import html

from roc_core.analysis.spec import OPTIONS
from roc_core.common.formatting import shortened
from roc_core.ui.controls import Layout, aria, button
from roc_core.ui.datasets import FRESH
from roc_core.ui.measurements import holds_classes, holds_numbers
from roc_core.ui.panels import classes, follow_up_questions, layouts, questions, reading, sheet, splitting
from roc_core.ui.state import Editor, PageState
from roc_core.ui.view import Props, merged

PREFIX = "setup-"
MOST_BUTTONS = 10
NUMBER_WORDS = ("One", "Two", "Three", "Four", "Five", "Six")


def heading() -> Layout:
    parts = [
        html.H2(id="setup-title", tabIndex=-1, **aria(live="polite")),
        html.Button("Back to the last result", id="setup-back", className="link"),
        button("Show the curve", ("review", False), id="setup-done", className="primary", hidden=True),
    ]
    return html.Header(parts, id="setup-heading")


def layout() -> Layout:
    header = [
        html.H3("Your table"),
        *reading.controls(PREFIX, "sheet", "encoding"),
        html.Button("Laid out differently?", id="setup-more", className="link", **aria(controls="setup-options")),
    ]
    controls = html.Div(reading.controls(PREFIX, "header_row", "delimiter", "decimal"), className="fields")
    table = [
        html.Header(header),
        html.Div([layouts.choices(), controls], id="setup-options", hidden=True),
        *sheet.layout(),
    ]
    answers = [html.H3("Your answers"), html.Ul(id="setup-given")]
    return html.Div(
        [
            splitting.layout(),
            html.Div(id="questions"),
            html.Section(table, id="setup-table", className="card"),
            html.Section(answers, id="setup-answers", className="card", hidden=True),
        ],
        id="setup",
    )


def is_done(state: PageState) -> bool:
    """Limits that conflict are no fault of the set-up, and are relaxed on the Cutoff tab."""
    return state.problem is None or state.problem.option in state.spec.cutoffs.goal.constraints


def is_asking(state: PageState) -> bool:
    """Whether the screen is shown even if the data has had an analysis."""
    return state.draft.is_reviewing or stands_in_for_message(state)


def stands_in_for_message(state: PageState) -> bool:
    """Whether a card with buttons says what to do next, so that the problem's own text is not needed."""
    draft, problem = state.draft, state.problem
    if draft.splitting or draft.class_columns is not None or classes.is_asking(state):
        return True
    return problem is not None and bool(problem.questions or _lacks_column(state) or follow_up_questions.is_open(state))


def _lacks_column(state: PageState) -> bool:
    return state.is_readable and not (state.spec.study.outcome and state.spec.scores.columns)


def props(state: PageState) -> Props:
    if not (state.problem or is_asking(state)):
        return {"remedies": {"children": []}}
    cards = _cards(state)
    count, name = len(cards) + bool(state.draft.splitting), shortened(state.dataset.name, 60)
    title = f"Set up {name}"
    if count:
        number = NUMBER_WORDS[count - 1] if count <= len(NUMBER_WORDS) else count
        title = f"{number} question{'s' if count > 1 else ''} about {name}"
    given = questions.given(state.spec)
    own: Props = {
        "setup-title": {"children": title},
        "questions": {"children": [*cards, *classes.offer(state)]},
        "remedies": {"children": _remedies(state)},
        "setup-done": {"hidden": bool(state.problem or count)},
        "setup-more": {"hidden": state.dataset.kind == "link"},
        "setup-given": {"children": given},
        "setup-answers": {"hidden": not given},
    }
    return merged(own, splitting.props(state), sheet.props(state), reading.control_props(state, PREFIX))


def _cards(state: PageState) -> list[Layout]:
    """What the user has just started is settled first, since it can make the other questions void."""
    if state.draft.splitting:
        return []
    if (started := layouts.question(state)) is not None:
        return [started]
    if classes.is_asking(state):
        return [classes.question(state)]
    cards = questions.cards(state.problem.questions if state.problem else ())
    if follow_up_questions.is_open(state):
        is_about_status = state.problem and state.problem.option in follow_up_questions.SIDES
        cards = [*follow_up_questions.cards(state), *([] if is_about_status else cards)]
    offers = layouts.likely(state)
    if _lacks_column(state) and not offers:
        cards = [_column_card(state)]
    if offers:
        cards.insert(0, questions.card("This may not have a row for each subject. Is it laid out like this?", *offers))
    return cards


def _column_card(state: PageState) -> Layout:
    """Asks for the outcome, and then for a score."""
    table, outcome = state.table, state.spec.study.outcome
    if outcome:
        id, text, fits = "score", "Which column is the test or prediction?", holds_numbers
    else:
        id, text, fits = "outcome", "Which column says who has the condition?", holds_classes
    names = [name for name in table.names[: sheet.MOST_COLUMNS] if name != outcome and fits(table, name)]
    buttons = [button(shortened(name, 40), (id, name), className="") for name in names[:MOST_BUTTONS]]
    return questions.card(text, *buttons, html.Small("Click any column below, or pick one in the side bar."))


def _remedies(state: PageState) -> list[Layout]:
    """A way out of a setting that fails, since its control may be on a tab that the screen hides."""
    name = state.problem.option if state.problem else None
    if name not in OPTIONS or name in ("outcome", "score", "positive", "negative", "levels"):
        return []
    if name == "time":
        return [button("Ignore the follow-up", ("time", None), className="")]
    if name == "model":
        models = dict(state.spec.scores.models)
        return [button(f"Remove {shortened(model)}", ("remove-score", model), className="") for model in models]
    if name == "class_score":
        return [button("Go back to two classes", ("two-classes", ""), className="")]
    if state.spec.value_of(name) == FRESH.value_of(name):
        return []
    return [button(f"Clear “{OPTIONS[name].label}”", ("reset", name), className="")]


EDITORS: dict[str, Editor] = {
    "review": lambda state, is_on: state.with_draft(is_reviewing=is_on is True),
    "cancel": lambda state, _: state,  # Any edit drops what was half done.
    **reading.editors(PREFIX),
}

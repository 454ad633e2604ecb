"""The lesson on how the curve comes from the counts. One answer holds every step, and assets/lesson.js shows one."""

import json

from dash import html

from roc_core.common.formatting import fixed, percent
from roc_core.report.readout import CELLS
from roc_core.ui.controls import Layout, aria, data, following, plain_dialog
from roc_core.ui.panels import lesson_pictures
from roc_core.ui.panels.lesson_code import BY_LOOP, BY_SCIKIT_LEARN
from roc_core.ui.panels.lesson_steps import NEGATIVES, PAIRS, POSITIVES, STEPS, SUBJECTS, Step, sentence, with_half
from roc_core.ui.view import Props

TITLE = "How the curve comes from the counts"
GRID_KEY = (
    "Each cell of the grid pairs a positive with a negative. It lies under the curve if the positive has the higher "
    "score, and a tie counts as half. So the area is the share of pairs that the score ranks the right way."
)


def opener() -> Layout:
    return html.Button(TITLE, id="lesson-open", className="link", **data(opens="lesson"))


def layout() -> Layout:
    """Not a `dialog`, which describes the view and so waits for it: the lesson opens whatever the view's state."""
    retry = html.Button("The server did not answer. Try again", id="lesson-retry", className="retry")
    return plain_dialog("lesson", TITLE, retry, html.Div(id="lesson-content"), waiting="Loading…")


def props() -> Props:
    return {"lesson-content": {"children": [_board(), _own_cutoff(), _programs()]}}


def _texts(step: Step) -> dict[str, str]:
    table = step.table
    texts = {cell: str(getattr(table, cell)) for cell in CELLS} | {
        "rule": f"score ≥ {step.passed[0].score}" if step.passed else "nobody",
        "sensitivity": f"{table.tp}/{table.positives} = {percent(step.sensitivity)}",
        "specificity": f"{table.tn}/{table.negatives} = {percent(step.specificity)}",
        "pairs": f"{with_half(step.pairs)} of {PAIRS}",
        "area-name": "AUC" if step.is_last else "Area so far",
        "area": fixed(step.pairs / PAIRS),
    }
    texts["spoken"] = (
        f"Step {step.number} of {STEPS[-1].number}. {sentence(step)} Sensitivity {percent(step.sensitivity)}, "
        f"specificity {percent(step.specificity)}, {step.pairs:g} of {PAIRS} pairs counted."
    )
    return texts


def _stepping(name: str, tag: type = html.Span, **props: str) -> Layout:
    """An element whose text follows the step."""
    return tag(id=f"lesson-{name}", **props, **data(says=name))


def _board() -> Layout:
    about: list[Layout] = [
        f"{len(SUBJECTS)} made-up subjects in order of score: ",
        html.B(f"{len(POSITIVES)} positive (+)", className="positive"),
        " and ",
        html.B(f"{len(NEGATIVES)} negative (−)", className="negative"),
        ".",
    ]
    called = html.P([html.Span(["Called positive: ", _stepping("rule", html.B)]), html.Span("Called negative")])
    # All the sentences lie in one place, so that the longest sets its height and nothing moves.
    sentences = [html.P(sentence(step), **data(step=str(step.number))) for step in STEPS]
    parts = [
        html.P(about, className="about"),
        html.Div([called, lesson_pictures.subject_row()], className="lineup"),
        lesson_pictures.grid(),
        _buttons(),
        html.Div(sentences, id="lesson-sentences"),
        html.Div([_table(), _figures(), html.P(GRID_KEY, className="small")], className="tallies"),
        _stepping("spoken", html.P, role="status", className="unseen"),
    ]
    steps = [{"texts": _texts(step), "places": lesson_pictures.places(step)} for step in STEPS]
    return html.Div(parts, id="lesson-board", **data(steps=json.dumps(steps, ensure_ascii=False)))


def _buttons() -> Layout:
    buttons = [
        html.Button("Back", id="lesson-back", title="Left arrow key"),
        html.Button("Step", id="lesson-step", title="Right arrow key", className="primary"),
        html.Button("Start again", id="lesson-restart", className="link"),
    ]
    return html.Div(buttons, className="stepper")


def _table() -> Layout:
    def row(side: str, *names: str) -> Layout:
        cells = [html.Td([_stepping(name, html.B), html.Small(CELLS[name].name)], className=name) for name in names]
        return html.Tr([html.Th(f"Called {side}", scope="row"), *cells])

    header = html.Tr([html.Td(className="corner"), html.Th("Positive (+)"), html.Th("Negative (−)")])
    rows = [row("positive", "tp", "fp"), row("negative", "fn", "tn")]
    return html.Table([html.Thead(header), html.Tbody(rows)], className="cells")


def _figures() -> Layout:
    return html.Dl(
        [
            html.Dt("Sensitivity"),
            _stepping("sensitivity", html.Dd, className="positive"),
            html.Dt("Specificity"),
            _stepping("specificity", html.Dd, className="negative"),
            html.Dt("Pairs counted"),
            _stepping("pairs", html.Dd),
            _stepping("area-name", html.Dt),
            _stepping("area", html.Dd),
        ]
    )


def _own_cutoff() -> Layout:
    def worked(rate: str, hits: str, misses: str) -> Layout:
        parts = [following(hits), " / (", following(hits), " + ", following(misses), ") = ", following(rate, html.B)]
        return html.Span(parts, className="worked")

    words = [
        "Each cutoff gives one 2×2 table, and each table one point. Where the slider is now, at ",
        following("condition", html.B),
        ", sensitivity is ",
        worked("sensitivity", "tp", "fn"),
        " and specificity is ",
        worked("specificity", "tn", "fp"),
        ".",
    ]
    return html.Section([html.H3("With the data on the page"), html.P(words)], id="lesson-own")


def _programs() -> Layout:
    programs = [
        _program("loop", "In Python, by a loop", BY_LOOP),
        _program("scikit-learn", "With scikit-learn", BY_SCIKIT_LEARN),
    ]
    return html.Div(programs, className="programs")


def _program(name: str, title: str, code: str) -> Layout:
    id = f"lesson-{name}"
    copy = html.Button("Copy", id=f"{id}-copy", className="link", **aria(description=title), **data(program=id))
    return html.Section([html.Header([html.H3(title), copy]), html.Pre(code, id=id, className="quoted")])

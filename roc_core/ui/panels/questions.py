"""Open questions, with a button for each answer, and the answers that were given."""

import json
from collections.abc import Sequence
from typing import Any

from dash import html
from pydantic import TypeAdapter, ValidationError

from roc_core.analysis.spec import OPTIONS, PLACES, Spec
from roc_core.analysis.spec_format import changed
from roc_core.common.formatting import listed, quoted, shortened
from roc_core.problem import Answer, Problem, Question
from roc_core.ui.controls import Layout, aria, button
from roc_core.ui.datasets import FRESH
from roc_core.ui.panels import reading
from roc_core.ui.state import Editor, PageState
from roc_core.ui.view import Edit, Value

MEANINGS = {
    "missing": "is missing, so those rows are left out",
    "measured": "is a real measurement",
    "below": "lies below every measured value",
    "above": "lies above every measured value",
}
_OPTION_VALUES = TypeAdapter(list[tuple[str, Any]])


def card(text: str, *content: Layout) -> Layout:
    parts = [html.H3(text), html.Div(list(content), className="buttons")]
    return html.Div(parts, className="card question", role="group", **aria(label=text))


def cards(questions: Sequence[Question]) -> list[Layout]:
    return [card(question.text, *map(answer_button, question.answers)) for question in questions]


def answer_button(answer: Answer) -> Layout:
    return button(answer.label, ("answer", json.dumps(answer.options)), className="")


def given(spec: Spec) -> list[Layout]:
    """Each answer in words. Taking one back opens its question again."""
    lines: list[tuple[str, Edit]] = []
    for name, meaning in MEANINGS.items():
        for column, value in spec.value_of(name):
            where = f" in {quoted(column)}" if column else ""
            lines.append((f"{quoted(value)}{where} {meaning}.", ("take-back", [name, column, value])))
    for name, (part, _) in PLACES.items():
        value = spec.value_of(name)
        if (
            part in ("reading", "preparation")
            and name not in (*reading.NAMES, *MEANINGS, "derive", "test_file")
            and value != FRESH.value_of(name)
        ):
            lines.append((_stated(name, value), ("reset", name)))
    return [html.Li([text, " ", button("Change", edit, **aria(label=f"Change: {text}"))]) for text, edit in lines]


def _stated(name: str, value: Any) -> str:
    label = OPTIONS[name].label
    if value is True:
        return f"{label}."
    if isinstance(value, tuple):
        return f"{label}: {listed(quoted(str(item)) for item in value)}."
    return f"{label}: {shortened(str(value))}."


def _answer(state: PageState, value: Value) -> Spec:
    try:
        options = _OPTION_VALUES.validate_json(str(value))
    except ValidationError:
        raise Problem("The page sent an answer that is not valid. Open the data again.") from None
    spec = state.spec
    for name, new in options:
        answered = changed(spec, **{name: new})
        # An answer on the two sets names them whole.
        if OPTIONS[name].takes in ("texts", "pairs") and name not in ("test", "train"):
            answered = changed(spec, **{name: list(dict.fromkeys([*spec.value_of(name), *answered.value_of(name)]))})
        spec = answered
    return spec


def _take_back(state: PageState, value: Value) -> Spec:
    if not isinstance(value, list) or not value or value[0] not in MEANINGS:
        return state.spec
    name, *item = value
    return changed(state.spec, **{name: [pair for pair in state.spec.value_of(name) if list(pair) != item]})


def _reset(state: PageState, name: Value) -> Spec:
    if name == "test":  # The training set is named in the same column.
        return state.spec.with_options(test=(), train=())
    return state.spec.with_options(**{str(name): FRESH.value_of(str(name))}) if str(name) in OPTIONS else state.spec


EDITORS: dict[str, Editor] = {"answer": _answer, "take-back": _take_back, "reset": _reset}

"""What the set-up screen asks about follow-up: the horizon, and what each status means."""

from contextlib import suppress

import numpy as np
from dash import html

from roc_core.analysis.class_questions import MOST_BUTTONS
from roc_core.analysis.classes import sides
from roc_core.common.formatting import counted, listed, number, quoted, shortened
from roc_core.common.labels import Label
from roc_core.problem import Answer, Problem, Question
from roc_core.ui.controls import Layout, aria, button, data, native
from roc_core.ui.follow_up_columns import round_times
from roc_core.ui.panels import questions
from roc_core.ui.state import PageState

SIDES = ("positive", "negative")


def is_open(state: PageState) -> bool:
    study, problem = state.spec.study, state.problem
    if not (study.time and problem and state.is_readable):
        return False
    return not study.horizons or (problem.option in SIDES and _status_question(state) is not None)


def cards(state: PageState) -> list[Layout]:
    found = questions.cards(list(filter(None, [_status_question(state)])))
    return found if state.spec.study.horizons else [_horizon_card(state), *found]


def _horizon_card(state: PageState) -> Layout:
    name, times, extent = str(state.spec.study.time), [], ""
    with suppress(Problem):
        times = round_times(state.table, state.table.require(name, "time"))
        if times:
            extent = f" The longest follow-up is {number(np.nanmax(state.numbers(name, 'time').values))}."
    text = f"Subjects were followed over time. By what value of {quoted(name)} should the event count?"
    box = native(
        "Input",
        "other-horizon",
        manual=True,
        placeholder="Another",
        inputMode="decimal",
        autoComplete="off",
        **aria(label="Another horizon"),
    )
    card = questions.card(
        text,
        *(button(number(time), ("add-horizon", number(time)), className="") for time in times),
        html.Form([box, html.Button("Use", type="submit")], className="row", **data(submits="add-horizon")),
        button("Ignore the follow-up", ("time", None)),
    )
    why = f"This is the horizon. Those who left earlier without the event are censored, not negative.{extent}"
    card.children.append(html.P(why, className="small"))
    return card


def _status_question(state: PageState) -> Question | None:
    study = state.spec.study
    if not study.outcome:
        return None
    try:
        labels = state.labels(study.outcome, "outcome")
    except Problem:
        return None
    try:
        sides(study.outcome, labels, study.positive, study.negative, study.competing, has_follow_up=True)
    except Problem as problem:
        free = [one for one in labels if one.name not in (*study.positive, *study.negative, *study.competing)]
        if problem.questions and 0 < len(free) <= MOST_BUTTONS:
            return (_about_others if study.positive else _about_event)(shortened(study.outcome), free)
    return None


def _about_event(column: str, labels: list[Label]) -> Question:
    answers = (
        Answer(f"{shortened(one.name)} ({counted(one.rows, 'row')})", (("positive", [one.name]),)) for one in labels
    )
    return Question(f"Which value of {column} is the event?", tuple(answers))


def _about_others(column: str, labels: list[Label]) -> Question:
    """One answer settles them all, since leaving a status out would bias the curve."""
    names = [label.name for label in labels]
    answers = []
    for name in names:
        rivals = [other for other in names if other != name]
        rest = "is a competing event" if len(rivals) == 1 else "are competing events"
        text = f"{shortened(name)} is censored; {listed(map(shortened, rivals))} {rest}"
        answers.append(Answer(text, (("negative", [name]), ("competing", rivals))))
    answers.append(Answer(f"{listed(map(shortened, names))} are censored", (("negative", names),)))
    return Question(
        f"What do the other values of {column} mean? A competing event rules the event out.", tuple(answers)
    )

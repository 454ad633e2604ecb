"""The server's side of the page: each request is answered with props for components."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from roc_core.analysis.analysis import Analysis
from roc_core.problem import Problem
from roc_core.ui.datasets import Datasets
from roc_core.ui.editing import apply_edits
from roc_core.ui.panels import cutoffs, derived, design, extras, moved_cutoff, second_file, setup, source
from roc_core.ui.registry import CONTROLS, DIALOGS, EDITORS, RESAMPLED, RESTED, RESULTS, TABS, WHOLE_TABLES
from roc_core.ui.state import PageState
from roc_core.ui.stops import slider_props, stops_of
from roc_core.ui.view import Props, Request, merged

Answer = dict[str, Any]
Answerer = Callable[[Request, Datasets], Answer]

VIEW_STORE = "view"  # A dcc.Store with the confirmed view, for ordinary Dash callbacks.


def view(request: Request, datasets: Datasets) -> Answer:
    """The controls always; the curve, the slider and the readout if the analysis can be made."""
    state, refusal = apply_edits(request, datasets, EDITORS)
    analysis = None if state.problem else state.analysis
    problem, is_asking = refusal or design.in_page_words(state), setup.is_asking(state)
    names: list[str] = []
    with suppress(Problem):
        names = (state.table if state.is_readable else state.source).names
    # The lists of columns and of uploads can be long, so they are sent only when their signature is new.
    signature = hashlib.sha256(repr([state.dataset.key, state.spec.reading.test_file, names]).encode()).hexdigest()[:16]
    is_new = signature != request.columns
    with_links = replace(datasets, visited=(state.dataset.key, *request.links))
    offered = source.offered(with_links) | derived.column_buttons(names) if is_new else {}
    controls = [props(state) for props in CONTROLS]
    controls.append(moved_cutoff.props(_before_new_goal(request, datasets), state))
    confirmed = state.view.as_sent()
    store = {VIEW_STORE: {"data": confirmed}}
    return {
        "view": confirmed,
        "columns": signature,
        "names": names if is_new else None,
        "drawn": analysis is not None,
        "asks": is_asking,
        "isSetUp": setup.is_done(state),
        "isQuestion": not refusal and setup.stands_in_for_message(state),
        "focus": design.awaited_control(state),
        "own": analysis and analysis.active.is_typed,
        "resamples": analysis and analysis.uses_resampling,
        "rests": analysis and bool(analysis.spec.study.time),
        "tabs": [name for name, own in TABS.items() if own.applies(state.spec)],
        "active": state.spec.active_score,
        "props": merged(*controls, offered, _results(analysis) if analysis else {}, store),
        **(failure(problem) if problem else {}),
    }


def _before_new_goal(request: Request, datasets: Datasets) -> PageState | None:
    """The state before the request's last edits, if those changed what the cutoff is chosen for."""
    edits = [edit for edit in request.edits if edit[0] != "tab"]
    earlier = list(edits)
    while earlier and earlier[-1][0] in cutoffs.MOVING_OPTIONS:
        earlier.pop()
    return None if earlier == edits else apply_edits(replace(request, edits=earlier), datasets, EDITORS)[0]


def _results(analysis: Analysis) -> Props:
    stops = stops_of(analysis.active)
    return merged(slider_props(analysis, stops), *(props(analysis, stops) for props in RESULTS))


def resampled(request: Request, datasets: Datasets) -> Answer:
    state = state_of(request, datasets)
    analysis = state.as_drawn.analysis
    return {"props": merged(*(props(analysis, state.stops) for props in RESAMPLED))}


def rested(request: Request, datasets: Datasets) -> Answer:
    analysis = state_of(request, datasets).analysis
    return {"props": merged(*(props(analysis) for props in RESTED))}


def further_figures(request: Request, datasets: Datasets) -> Answer:
    return {"props": extras.props(state_of(request, datasets))}


def state_of(request: Request, datasets: Datasets) -> PageState:
    state, refusal = apply_edits(request, datasets, EDITORS)
    if refusal:
        raise refusal
    return state


def tab(request: Request, datasets: Datasets) -> Answer:
    state = state_of(request, datasets)
    props = TABS[state.spec.display.tab].props
    return {"props": props(state) if props else {}}


def check(request: Request, datasets: Datasets) -> Answer:
    """Nothing, if the edits can be made. A form asks before it closes."""
    state_of(request, datasets)
    return {}


def offer(request: Request, datasets: Datasets) -> Answer:
    """What can be done with a new upload, if anything but opening it."""
    state = state_of(request, datasets)
    props = second_file.offer_props(state, state.local("second-file"))
    return {"props": props} if props else {}


def dialog(name: str, request: Request, datasets: Datasets) -> Answer:
    """`later` names the channel to ask next."""
    answer: Answer = {"props": DIALOGS[name].props(state_of(request, datasets), datasets)}
    if DIALOGS[name].later_props:
        answer["later"] = f"{name}-later"
    return answer


def later_parts(props: Callable[[PageState], Props], request: Request, datasets: Datasets) -> Answer:
    return {"props": props(state_of(request, datasets))}


def whole_table(request: Request, datasets: Datasets) -> Answer:
    """Every row of a table that the page shows in part, for the clipboard."""
    state = state_of(request, datasets)
    if state.local("table") not in WHOLE_TABLES:
        raise Problem("The page asked for a table that does not exist. Reload it and try again.")
    table = WHOLE_TABLES[state.local("table")](state)
    return {"lines": table.lines, "footnotes": " ".join(table.footnotes)}


def failure(problem: Problem) -> Answer:
    return {"problem": str(problem), "option": problem.option}


def channels() -> dict[str, Answerer]:
    """The page can wait for one answer on each channel at the same time."""
    return {
        "view": view,
        "resampled": resampled,
        "rested": rested,
        "extras": further_figures,
        "tab": tab,
        "check": check,
        "offer": offer,
        "whole-table": whole_table,
        **{name: partial(dialog, name) for name in DIALOGS},
        **{f"{name}-later": partial(later_parts, own.later_props) for name, own in DIALOGS.items() if own.later_props},
    }

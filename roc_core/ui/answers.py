"""The server's side of the page: each request is answered with props for components."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from roc_core.analysis.analysis import Analysis
from roc_core.problem import Problem
from roc_core.ui.datasets import Datasets
from roc_core.ui.panels import (
    advice,
    columns,
    compare,
    curve,
    cutoffs,
    data,
    export,
    precision,
    ranking,
    reading,
    readout,
    rows,
    settings,
    share,
    slider,
    source,
)
from roc_core.ui.state import PageState, follow
from roc_core.ui.stops import slider_props, stops_of
from roc_core.ui.view import Props, Request, merged

Answer = dict[str, Any]
Answerer = Callable[[Request, Datasets], Answer]

EDITORS = (
    columns.EDITORS
    | rows.EDITORS
    | slider.EDITORS
    | cutoffs.EDITORS
    | settings.EDITORS
    | ranking.EDITORS
    | export.EDITORS
)
FILLED_TABS = {
    "cutoff": cutoffs.tab_props,
    "compare": compare.tab_props,
    "precision": precision.tab_props,
    "data": data.tab_props,
}
COLUMN_LISTS = ("outcome", "score", "count", "group", "where-column", "test-column")
DROPDOWNS = (*COLUMN_LISTS, "positive", "negative", "levels", "where-value", "test-value")


def view(request: Request, datasets: Datasets) -> Answer:
    """The controls always; the curve, the slider and the readout if the analysis can be made."""
    state, refusal = follow(request, datasets, EDITORS)
    analysis = None
    try:
        analysis = state.analysis
    except Problem as problem:
        refusal = refusal or problem
    names: list[str] = []
    with suppress(Problem):
        names = state.table.names
    # The lists of columns and of uploads can be long, so they are sent only when their signature is new.
    signature = hashlib.sha256(repr([state.dataset.key, names]).encode()).hexdigest()[:16]
    is_new = signature != request.columns
    offered = source.offered(datasets) if is_new else {}
    return {
        "view": state.view.as_sent(),
        "columns": signature,
        "names": names if is_new else None,
        "lists": COLUMN_LISTS,
        "drawn": analysis is not None,
        "own": analysis and analysis.active.is_typed,
        "resamples": analysis and analysis.uses_resampling,
        "active": state.spec.active_score,
        "props": merged(_controls(state), offered, _results(analysis) if analysis else {}),
        **(failure(refusal) if refusal else {}),
    }


def _results(analysis: Analysis) -> Props:
    stops = stops_of(analysis.active)
    return merged(
        slider_props(analysis, stops),
        curve.props(analysis, stops, resampled=False),
        slider.props(analysis, stops),
        readout.props(analysis),
        advice.props(analysis, stops),
    )


def _controls(state: PageState) -> Props:
    return merged(
        source.props(state),
        reading.props(state),
        columns.props(state),
        rows.props(state),
        settings.props(state.spec),
        cutoffs.control_props(state.spec),
        export.control_props(state.spec),
    )


def resampled(request: Request, datasets: Datasets) -> Answer:
    state = state_of(request, datasets)
    analysis = state.as_drawn.analysis
    return {"props": merged(curve.props(analysis, state.stops, resampled=True), advice.resampled_props(analysis))}


def state_of(request: Request, datasets: Datasets) -> PageState:
    state, refusal = follow(request, datasets, EDITORS)
    if refusal:
        raise refusal
    return state


def sharing(request: Request, datasets: Datasets) -> Answer:
    return {"props": share.props(state_of(request, datasets), datasets.links.listed(datasets.owner))}


def exporting(request: Request, datasets: Datasets) -> Answer:
    return {"props": export.props(state_of(request, datasets))}


def tab(request: Request, datasets: Datasets) -> Answer:
    state = state_of(request, datasets)
    return {"props": FILLED_TABS[state.spec.display.tab](state) if state.spec.display.tab in FILLED_TABS else {}}


def failure(problem: Problem) -> Answer:
    return {"problem": str(problem), "option": problem.option}


ANSWERS: dict[str, Answerer] = {"view": view, "resampled": resampled, "tab": tab, "share": sharing, "export": exporting}

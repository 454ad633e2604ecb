"""The server's side of the page: each request is answered with props for components."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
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
from roc_core.ui.scene import Scene, follow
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
    scene, refusal = follow(request, datasets, EDITORS)
    analysis = None
    try:
        analysis = scene.analysis
    except Problem as problem:
        refusal = refusal or problem
    names: list[str] = []
    with suppress(Problem):
        names = scene.table.names
    # The lists of columns and of uploads can be long, so they are sent only when their signature is new.
    signature = hashlib.sha256(repr([scene.dataset.key, names]).encode()).hexdigest()[:16]
    is_new = signature != request.columns
    offered = source.offered(datasets) if is_new else {}
    return {
        "view": asdict(scene.view),
        "columns": signature,
        "names": names if is_new else None,
        "lists": COLUMN_LISTS,
        "drawn": analysis is not None,
        "own": analysis and analysis.active.is_typed,
        "resamples": analysis and analysis.uses_resampling,
        "active": scene.spec.active_score,
        "props": merged(_controls(scene), offered, _results(analysis) if analysis else {}),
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


def _controls(scene: Scene) -> Props:
    return merged(
        source.props(scene),
        reading.props(scene),
        columns.props(scene),
        rows.props(scene),
        settings.props(scene.spec),
        cutoffs.control_props(scene.spec),
        export.control_props(scene.spec),
    )


def resampled(request: Request, datasets: Datasets) -> Answer:
    scene = scene_of(request, datasets)
    analysis = scene.as_drawn.analysis
    return {"props": merged(curve.props(analysis, scene.stops, resampled=True), advice.resampled_props(analysis))}


def scene_of(request: Request, datasets: Datasets) -> Scene:
    scene, refusal = follow(request, datasets, EDITORS)
    if refusal:
        raise refusal
    return scene


def sharing(request: Request, datasets: Datasets) -> Answer:
    return {"props": share.props(scene_of(request, datasets), datasets.links.listed(datasets.owner))}


def exporting(request: Request, datasets: Datasets) -> Answer:
    return {"props": export.props(scene_of(request, datasets))}


def tab(request: Request, datasets: Datasets) -> Answer:
    scene = scene_of(request, datasets)
    return {"props": FILLED_TABS[scene.spec.tab](scene) if scene.spec.tab in FILLED_TABS else {}}


def failure(problem: Problem) -> Answer:
    return {"problem": str(problem), "option": problem.option}


ANSWERS: dict[str, Answerer] = {"view": view, "resampled": resampled, "tab": tab, "share": sharing, "export": exporting}

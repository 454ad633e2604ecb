"""The server's side of the page: each request is answered with props for components."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from roc_core.problem import Problem
from roc_core.ui.controls import shown
from roc_core.ui.datasets import Datasets
from roc_core.ui.panels import advice, columns, curve, data, reading, readout, rows, share, slider, source
from roc_core.ui.scene import Scene, follow
from roc_core.ui.stops import slider_props, stops_of
from roc_core.ui.view import Props, Request, merged

Answer = dict[str, Any]
Answerer = Callable[[Request, Datasets], Answer]

EDITORS = columns.EDITORS | rows.EDITORS | slider.EDITORS
COLUMN_LISTS = ("outcome", "score", "count", "where-column")
DROPDOWNS = (*COLUMN_LISTS, "positive", "negative", "levels", "where-value")


def view(request: Request, datasets: Datasets) -> Answer:
    """The controls always; the curve, the slider and the readout if the analysis can be made."""
    scene, refusal = follow(request, datasets, EDITORS)
    results: Props = {}
    try:
        analysis = scene.analysis
    except Problem as problem:
        refusal = refusal or problem
    else:
        stops = stops_of(analysis.active)
        results = merged(
            slider_props(analysis, stops),
            curve.props(analysis, stops),
            slider.props(analysis, stops),
            readout.props(analysis),
            advice.props(analysis),
        )
    controls = merged(
        source.props(scene), reading.props(scene), columns.props(scene), rows.props(scene), shown(scene.spec, "axis")
    )
    names: list[str] = []
    with suppress(Problem):
        names = scene.table.names
        controls = merged(controls, source.table_props(scene, len(analysis.rows.wanted) if results else None))
    signature = hashlib.sha256(repr([scene.dataset.key, names]).encode()).hexdigest()[:16]
    if signature != request.columns:
        controls = merged(controls, {id: {"options": names} for id in COLUMN_LISTS}, source.offered(datasets))
    return {
        "view": asdict(scene.view),
        "columns": signature,
        "drawn": bool(results),
        "active": scene.spec.active_score,
        "props": merged(controls, results),
        **(failure(refusal) if refusal else {}),
    }


def scene_of(request: Request, datasets: Datasets) -> Scene:
    scene, refusal = follow(request, datasets, EDITORS)
    if refusal:
        raise refusal
    return scene


def sharing(request: Request, datasets: Datasets) -> Answer:
    return {"props": share.props(scene_of(request, datasets), datasets.links.listed(datasets.owner))}


def tab(request: Request, datasets: Datasets) -> Answer:
    scene = scene_of(request, datasets)
    return {"props": data.tab_props(scene) if scene.spec.tab == "data" else {}}


def failure(problem: Problem) -> Answer:
    return {"problem": str(problem), "option": problem.option}


ANSWERS: dict[str, Answerer] = {"view": view, "tab": tab, "share": sharing}

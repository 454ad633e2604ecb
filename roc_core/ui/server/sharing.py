"""Making links, and deleting what a browser has stored."""

from collections.abc import Callable

from flask import Blueprint, request

from roc_core.analysis.snapshot import snapshot
from roc_core.common.concurrency import heavy_turn
from roc_core.problem import Problem
from roc_core.ui.answers import state_of
from roc_core.ui.datasets import Datasets
from roc_core.ui.panels.share import EXPIRIES, further_chosen, link_title
from roc_core.ui.view import request_from

Reply = dict[str, str]


def routes(current: Callable[[], Datasets]) -> Blueprint:
    blueprint = Blueprint("sharing", __name__)

    @blueprint.post("/share")
    def share() -> Reply:
        datasets = current()
        state = state_of(request_from(request.get_json()), datasets)
        if (expiry := state.local("share-expiry", "never")) not in EXPIRIES:
            raise Problem("Choose when the link expires.")
        further = further_chosen(state)
        title = link_title(state.analysis.spec, further)
        with heavy_turn(state.table.heavy):
            view, content = snapshot(state.analysis, further)
        days = None if expiry == "never" else int(expiry)
        return {"key": datasets.links.add(datasets.owner, title, days, view, content).key}

    @blueprint.post("/delete")
    def delete() -> Reply:
        datasets = current()
        kind, _, key = request.get_data(as_text=True).partition(":")
        if kind == "upload":
            datasets.uploads.get(key)
            datasets.uploads.delete(key)
        elif (link := datasets.links.get(key)).maker == datasets.owner:
            datasets.links.delete(link)
        else:
            raise Problem("Only the browser that made a link can delete it.")
        return {"data": datasets.first}

    return blueprint

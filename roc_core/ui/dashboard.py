"""The Dash app: its HTML, its layout and its callbacks."""

import json
from collections.abc import Callable, Iterator

from dash import ClientsideFunction, Dash, Input, State, dcc
from dash.development.base_component import Component
from flask import Blueprint, Response, abort, request

from roc_core.problem import Problem
from roc_core.ui import answers, frame
from roc_core.ui.controls import Layout
from roc_core.ui.datasets import Datasets
from roc_core.ui.server import static
from roc_core.ui.view import request_from

INDEX = """<!DOCTYPE html>
<html lang="en" data-root="{prefix}">
<head>
{{%metas%}}<title>{{%title%}}</title>
<link rel="icon" href="{prefix}assets/icon.svg">
{{%css%}}
{modules}
</head>
<body class="empty">
{{%app_entry%}}{{%config%}}{{%scripts%}}<script src="{plotly}"></script>{{%renderer%}}
</body>
</html>"""
# Modules run just before this event, and Dash needs their components for its first render.
START_DASH = 'addEventListener("DOMContentLoaded", () => new DashRenderer());'


def create_dashboard(prefix: str, current: Callable[[], Datasets]) -> Dash:
    app = Dash(
        __name__,
        title="ROC Explorer",
        update_title=None,
        assets_folder=str(static.bundled("assets")),
        assets_ignore=r"\.js$",  # They are modules, which `static.serve_modules` adds.
        requests_pathname_prefix=prefix,
        routes_pathname_prefix="/",
        health_endpoint="healthz",
        compress=False,
        enable_mcp=False,
        shared_storage=None,
        add_log_handler=False,
    )
    app.layout = frame.layout()
    app.index_string = INDEX.format(prefix=prefix, plotly=static.plotly_url(app), modules=static.serve_modules(app))
    app.renderer = START_DASH
    _add_callbacks(app)
    app.server.register_blueprint(_answer_routes(current))
    return app


def _add_callbacks(app: Dash) -> None:
    """Their functions are in assets/main.js."""
    dropdowns = [found.to_plotly_json()["props"] for found in _dropdowns(app.layout)]
    values = [Input(props["id"], "value") for props in dropdowns]
    app.clientside_callback(ClientsideFunction("roc", "picked"), *values, prevent_initial_call=True)
    lists = [props["id"] for props in dropdowns if props.get("className") == "column-list"]
    searches = [*(Input(id, "search_value") for id in lists), *(State(id, "value") for id in lists)]
    app.clientside_callback(ClientsideFunction("roc", "searched"), *searches, prevent_initial_call=True)
    app.layout.children.append(dcc.Store("column-lists", data=lists))
    app.clientside_callback(ClientsideFunction("roc", "start"), Input("column-lists", "data"))


def _dropdowns(layout: Layout) -> Iterator[dcc.Dropdown]:
    if isinstance(layout, dcc.Dropdown):
        yield layout
    elif isinstance(layout, list | tuple):
        for child in layout:
            yield from _dropdowns(child)
    elif isinstance(layout, Component):
        yield from _dropdowns(getattr(layout, "children", None))


def _answer_routes(current: Callable[[], Datasets]) -> Blueprint:
    """A route rather than a callback, because assets/channels.js must see a request fail in order to repeat it."""
    blueprint = Blueprint("answers", __name__)
    channels = answers.channels()

    @blueprint.post("/answer/<channel>")
    def answer(channel: str) -> Response:
        if channel not in channels:
            abort(404)
        try:
            found = channels[channel](request_from(request.get_json()), current())
        except Problem as problem:
            found = answers.failure(problem)
        text = json.dumps(
            found, default=Component.to_plotly_json, allow_nan=False, ensure_ascii=False, separators=(",", ":")
        )
        return Response(text, mimetype="application/json")

    return blueprint

"""The Dash app: its HTML, its layout and its callbacks."""

from collections.abc import Callable

from dash import ClientsideFunction, Dash, Input, State, dcc
from flask import Blueprint, Response, abort

from roc_core.ui import answers, frame
from roc_core.ui.datasets import Datasets
from roc_core.ui.server import embedding, static
from roc_core.ui.server.responses import respond
from roc_core.ui.tree import components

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
    app.server.register_blueprint(embedding.routes(app, current))
    return app


def _add_callbacks(app: Dash) -> None:
    """Their functions are in assets/main.js."""
    dropdowns = [found.to_plotly_json()["props"] for found in components(app.layout) if isinstance(found, dcc.Dropdown)]
    values = [Input(props["id"], "value") for props in dropdowns]
    app.clientside_callback(ClientsideFunction("roc", "picked"), *values, prevent_initial_call=True)
    lists = [props["id"] for props in dropdowns if props.get("className") == "column-list"]
    searches = [*(Input(id, "search_value") for id in lists), *(State(id, "value") for id in lists)]
    app.clientside_callback(ClientsideFunction("roc", "searched"), *searches, prevent_initial_call=True)
    app.layout.children.append(dcc.Store("column-lists", data=lists))
    app.clientside_callback(ClientsideFunction("roc", "start"), Input("column-lists", "data"))


def _answer_routes(current: Callable[[], Datasets]) -> Blueprint:
    """A route rather than a callback, because assets/channels.js must see a request fail in order to repeat it."""
    blueprint = Blueprint("answers", __name__)
    channels = answers.channels()

    @blueprint.post("/answer/<channel>")
    def answer(channel: str) -> Response:
        if channel not in channels:
            abort(404)
        return respond(channels[channel], current())

    return blueprint

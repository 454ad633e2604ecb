"""The Dash app: its HTML, its layout and its callbacks."""

import json
from collections.abc import Callable
from typing import Any

from dash import ClientsideFunction, Dash, Input, Output, State
from dash.development.base_component import Component

from roc_core.problem import Problem
from roc_core.ui import answers, frame
from roc_core.ui.datasets import Datasets
from roc_core.ui.server import static
from roc_core.ui.view import request_from

INDEX = """<!DOCTYPE html>
<html lang="en" data-root="{prefix}">
<head>
{{%metas%}}<title>{{%title%}}</title>
<link rel="icon" href="{prefix}assets/icon.svg">
{{%css%}}
</head>
<body class="empty">
{{%app_entry%}}{{%config%}}{{%scripts%}}<script src="{plotly}"></script>{{%renderer%}}
</body>
</html>"""


def create_dashboard(prefix: str, current: Callable[[], Datasets]) -> Dash:
    app = Dash(
        __name__,
        title="ROC Explorer",
        update_title=None,
        assets_folder=str(static.bundled("assets")),
        requests_pathname_prefix=prefix,
        routes_pathname_prefix="/",
        health_endpoint="healthz",
        compress=False,
        enable_mcp=False,
        shared_storage=None,
        add_log_handler=False,
    )
    app.layout = frame.layout()
    app.index_string = INDEX.format(prefix=prefix, plotly=static.plotly_url(app))
    for channel, answer in answers.ANSWERS.items():
        _connect(app, channel, answer, current)
    picked = [Input(id, "value") for id in answers.DROPDOWNS]
    app.clientside_callback(ClientsideFunction("roc", "picked"), *picked, prevent_initial_call=True)
    searches = [
        kind(id, prop) for kind, prop in ((Input, "search_value"), (State, "value")) for id in answers.COLUMN_LISTS
    ]
    app.clientside_callback(ClientsideFunction("roc", "searched"), *searches, prevent_initial_call=True)
    app.clientside_callback(ClientsideFunction("roc", "start"), Input("page", "id"))
    return app


def _connect(app: Dash, channel: str, answer: answers.Answerer, current: Callable[[], Datasets]) -> None:
    """assets/channels.js puts a request in one store, and takes the answer from the other."""

    def respond(sent: dict[str, Any]) -> str:
        try:
            found = answer(request_from(sent.get("request")), current())
        except Problem as problem:
            found = answers.failure(problem)
        ticket = {"channel": channel, "serial": sent.get("serial")}
        return json.dumps(
            ticket | found, default=Component.to_plotly_json, allow_nan=False, ensure_ascii=False, separators=(",", ":")
        )

    asked, answered = f"{channel}-request", f"{channel}-response"
    app.callback(Output(answered, "data"), Input(asked, "data"), prevent_initial_call=True)(respond)
    app.clientside_callback(ClientsideFunction("roc", "answered"), Input(answered, "data"), prevent_initial_call=True)

"""The Dash app."""

import json
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from dash import ClientsideFunction, Dash, Input, Output, State
from dash.development.base_component import Component
from flask import Flask

from roc_core import settings
from roc_core.problem import Problem
from roc_core.store.records import configured_store
from roc_core.store.sweeping import sweep
from roc_core.ui import answers, frame, origins
from roc_core.ui.datasets import Datasets
from roc_core.ui.server import downloads, guard, pages, sharing, static, transfers
from roc_core.ui.view import Request, request_from

SWEEP_SECONDS = 1800
RELEASE_SECONDS = 10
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


def create_app(file: Path | None = None) -> Dash:
    """`file` is opened in place of the first example."""
    store, prefix = configured_store(), settings.path_prefix()
    store.on_delete = origins.release_deleted

    def current() -> Datasets:
        return Datasets(store, guard.owner(), file)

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

    server: Flask = app.server
    static.compress(server)
    guard.protect(server, prefix, app.csp_hashes())
    for part in (transfers, sharing, downloads):
        server.register_blueprint(part.routes(current))
    server.register_blueprint(pages.routes(app, current))
    server.register_error_handler(Problem, lambda problem: (answers.failure(problem), 400))
    server.wsgi_app = guard.without_prefix(server.wsgi_app, prefix)  # type: ignore[method-assign,assignment]

    # The first analysis pays for imports, so it is made before the first visitor comes.
    answers.view(Request(), Datasets(store, "nobody"))
    for task, seconds in ((lambda: sweep(store), SWEEP_SECONDS), (origins.release_outdated, RELEASE_SECONDS)):
        threading.Thread(target=_repeat, args=[task, seconds], daemon=True).start()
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


def _repeat(task: Callable[[], None], seconds: float) -> None:
    while True:
        try:
            task()
        except Exception as error:
            guard.log_failure(error)
        time.sleep(seconds)

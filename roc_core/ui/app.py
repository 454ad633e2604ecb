"""The Dash app."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from dash import ClientsideFunction, Dash, Input, Output
from flask import Flask

from roc_core import settings
from roc_core.problem import Problem
from roc_core.store.objects import Objects
from roc_core.store.uploads import Uploads
from roc_core.ui import answers, page, scripts, transfers
from roc_core.ui.datasets import Datasets
from roc_core.ui.view import Request, request_from

PACKAGE = Path(__file__).parents[1]
# A wheel carries the assets inside the package; a checkout has them beside it.
ASSETS = PACKAGE / "assets" if (PACKAGE / "assets").is_dir() else PACKAGE.parent / "assets"

INDEX = """<!DOCTYPE html>
<html lang="en" data-root="{prefix}" data-most-bytes="{most_bytes}">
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
    datasets = Datasets(Uploads(Objects(settings.store())), file)
    app = Dash(
        __name__,
        title="ROC Explorer",
        update_title=None,
        assets_folder=str(ASSETS),
        health_endpoint="healthz",
        compress=False,
        enable_mcp=False,
        shared_storage=None,
        add_log_handler=False,
    )
    server: Flask = app.server
    app.layout = page.layout()
    app.index_string = INDEX.format(prefix="/", plotly=scripts.plotly_url(app), most_bytes=settings.most_file_bytes())
    scripts.compress(server)
    server.register_blueprint(transfers.routes(datasets))
    server.register_error_handler(Problem, lambda problem: (answers.failure(problem), 400))
    for channel, answer in answers.ANSWERS.items():
        _connect(app, channel, answer, datasets)
    picked = [Input(id, "value") for id in answers.DROPDOWNS]
    app.clientside_callback(ClientsideFunction("roc", "picked"), *picked, prevent_initial_call=True)
    app.clientside_callback(ClientsideFunction("roc", "start"), Input("page", "id"))
    # The first analysis pays for imports, so it is made before the first visitor comes.
    answers.view(Request(edits=[("data", "example:titanic")]), datasets)
    return app


def _connect(
    app: Dash, channel: str, answer: Callable[[Request, Datasets], answers.Answer], datasets: Datasets
) -> None:
    """assets/channels.js puts a request in one store, and takes the answer from the other."""

    def respond(sent: dict[str, Any]) -> answers.Answer:
        ticket = {"channel": channel, "serial": sent.get("serial")}
        try:
            return ticket | answer(request_from(sent.get("request")), datasets)
        except Problem as problem:
            return ticket | answers.failure(problem)

    asked, answered = f"{channel}-request", f"{channel}-response"
    app.callback(Output(answered, "data"), Input(asked, "data"), prevent_initial_call=True)(respond)
    app.clientside_callback(ClientsideFunction("roc", "answered"), Input(answered, "data"), prevent_initial_call=True)

"""The Dash app."""

import threading
import time
from collections.abc import Callable
from pathlib import Path

from dash import Dash
from flask import Flask

from roc_core import settings
from roc_core.problem import Problem
from roc_core.store.records import configured_store
from roc_core.store.sweeping import sweep
from roc_core.ui import answers, origins
from roc_core.ui.dashboard import create_dashboard
from roc_core.ui.datasets import Datasets
from roc_core.ui.server import downloads, guard, pages, password, planning, sharing, static, transfers
from roc_core.ui.view import Request

SWEEP_SECONDS = 1800
RELEASE_SECONDS = 10


def create_app(file: Path | None = None) -> Dash:
    """`file` is opened in place of the first example."""
    store, prefix = configured_store(settings.most_browser_bytes()), settings.path_prefix()
    store.on_delete = origins.release_deleted

    def current() -> Datasets:
        return Datasets(store, guard.owner(), file)

    app = assemble(prefix, current)
    if required := settings.password():
        password.require(app, prefix, required, store.objects)
    # The first analysis pays for imports, so it is made before the first visitor comes.
    answers.view(Request(), Datasets(store, "nobody"))
    for task, seconds in ((lambda: sweep(store), SWEEP_SECONDS), (origins.release_outdated, RELEASE_SECONDS)):
        threading.Thread(target=_repeat, args=[task, seconds], daemon=True).start()
    return app


def assemble(prefix: str, current: Callable[[], Datasets], *, is_private: bool = False) -> Dash:
    """The page with its routes and guards. `current` gives what the visitor may open."""
    app = create_dashboard(prefix, current)
    server: Flask = app.server
    static.compress(server)
    guard.protect(server, prefix, app.csp_hashes(), is_private=is_private)
    for part in (transfers, sharing, downloads):
        server.register_blueprint(part.routes(current))
    server.register_blueprint(pages.routes(app, current))
    server.register_blueprint(planning.routes(app))
    server.register_error_handler(Problem, lambda problem: (answers.failure(problem), 400))
    server.wsgi_app = guard.without_prefix(server.wsgi_app, prefix)  # type: ignore[method-assign,assignment]
    return app


def _repeat(task: Callable[[], None], seconds: float) -> None:
    while True:
        try:
            task()
        except Exception as error:
            guard.log_failure(error)
        time.sleep(seconds)

"""A link in another site's frame. Its page asks only for addresses under its own, and none of those stores anything."""

import re
from collections.abc import Callable
from dataclasses import replace
from html import escape

from dash import Dash
from flask import Blueprint, Response, abort

from roc_core import settings
from roc_core.problem import Problem
from roc_core.ui import answers, compact
from roc_core.ui.datasets import Datasets
from roc_core.ui.server.guard import EMBEDDED
from roc_core.ui.server.responses import as_json, respond

CHANNELS = {"view": answers.view, "resampled": answers.resampled}
NOBODY = "nobody"  # An owner with no uploads.
DEAD_LINK = """<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>ROC Explorer</title><link rel="stylesheet" href="{root}assets/style.css">
<link rel="stylesheet" href="{root}assets/style_embed.css"></head>
<body><main id="embed-gone"><h1>No such link</h1><p id="message">{reason}</p></main></body></html>"""


def routes(app: Dash, current: Callable[[], Datasets]) -> Blueprint:
    blueprint = Blueprint(EMBEDDED, __name__, url_prefix="/embed/<key>")
    root, is_allowed, shown = app.config.requests_pathname_prefix, bool(settings.embed_from()), compact.shown_ids()

    @blueprint.before_request
    def admit() -> None:
        if not is_allowed:
            abort(404, "This server lets no site embed its links. Its host can name some in ROC_EMBED_FROM.")

    @blueprint.get("/", strict_slashes=False)
    def page(key: str) -> tuple[str, int]:
        try:
            current().links.get(key)
        except Problem as problem:
            return DEAD_LINK.format(root=root, reason=escape(str(problem))), 404
        return _rooted_at(app.index(), f"{root}embed/{key}/"), 200

    @blueprint.get("/_dash-layout")
    def layout(key: str) -> Response:
        return as_json(compact.layout(f"{root}s/{key}"))

    @blueprint.get("/_dash-dependencies")
    def callbacks(key: str) -> Response:
        return as_json([])

    @blueprint.post("/answer/<channel>")
    def answer(key: str, channel: str) -> Response:
        if channel not in CHANNELS:
            abort(404)
        datasets = replace(current(), owner=NOBODY, only=f"link:{key}")
        return respond(lambda *asked: compact.cut_down(CHANNELS[channel](*asked), shown), datasets)

    return blueprint


def _rooted_at(index: str, root: str) -> str:
    """The dashboard's HTML, with another address for the requests of its scripts and of Dash."""
    index = re.sub(r'data-root="[^"]*"', f'data-root="{root}" data-embedded', index, count=1)
    return re.sub(r'(?<="requests_pathname_prefix":)\s*"[^"]*"', f'"{root}"', index, count=1)

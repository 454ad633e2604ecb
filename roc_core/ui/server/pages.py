"""Pages other than the dashboard: the manual, and what a dead link shows."""

import re
from collections.abc import Callable
from functools import cache
from html import escape
from itertools import pairwise

from dash import Dash
from flask import Blueprint, Response, abort, send_from_directory

from roc_core import settings
from roc_core.problem import Problem
from roc_core.ui.datasets import Datasets
from roc_core.ui.server.static import bundled

PAGE = """<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>ROC Explorer</title><link rel="icon" href="{root}assets/icon.svg">
<link rel="stylesheet" href="{root}assets/style.css">
<link rel="stylesheet" href="{root}assets/style_manual.css"></head>
<body><main class="prose"><nav><a href="{root}">ROC Explorer</a>{more}</nav>{content}</main></body></html>"""


def routes(app: Dash, current: Callable[[], Datasets]) -> Blueprint:
    blueprint = Blueprint("pages", __name__)

    @blueprint.get("/s/<path:key>")
    def link(key: str) -> tuple[str, int]:
        try:
            current().links.get(key)
        except Problem as problem:
            content = f'<h1>No such link</h1><p id="message">{escape(str(problem))} Ask its maker for a new one.</p>'
            return PAGE.format(root=settings.path_prefix(), more="", content=content), 404
        return app.index(), 200

    @blueprint.get("/manual/<name>")
    def manual(name: str) -> str:
        return _manual().get(name) or abort(404)

    @blueprint.get("/manual/pictures/<name>.png")
    def picture(name: str) -> Response:
        return send_from_directory(bundled("docs") / "pictures", f"{name}.png", mimetype="image/png")

    return blueprint


@cache
def _manual() -> dict[str, str]:
    texts = {path.name: path.read_text("utf-8") for path in sorted(bundled("docs").glob("*.md"))}
    titles = {name: escape(text.partition("\n")[0].lstrip("# ")) for name, text in texts.items()}
    more = "".join(f'<a href="{name}">{title}</a>' for name, title in titles.items())
    return {
        name: PAGE.format(root=settings.path_prefix(), more=more, content=_html(text)) for name, text in texts.items()
    }


def _html(text: str) -> str:
    """Headings get the ids that GitHub gives them, so that the same links work in both places."""
    from markdown_it import MarkdownIt

    markdown = MarkdownIt("js-default")
    tokens = markdown.parse(text)
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            token.attrSet("id", re.sub(r"[^\w -]", "", following.content).lower().replace(" ", "-"))
    return str(markdown.renderer.render(tokens, markdown.options, {}))

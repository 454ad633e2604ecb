"""Folded parts of a tab. The server knows which are open, so a closed one costs nothing."""

import json

from dash import html

from roc_core.ui.controls import Layout, aria, button, data
from roc_core.ui.state import PageState
from roc_core.ui.view import Edit, Props


def layout(name: str, title: str, *content: Layout) -> Layout:
    opener = button(title, _edit(name, is_open=False), id=f"{name}-opener", className="", **aria(expanded="false"))
    body = html.Div(list(content), id=f"{name}-body", hidden=True)
    return html.Div([opener, body], id=f"{name}-fold", className="fold", hidden=True)


def is_open(state: PageState, name: str, *, at_first: bool = False) -> bool:
    return state.local(f"fold-{name}", "open" if at_first else "closed") == "open"


def props(name: str, *, applies: bool, is_open: bool) -> Props:
    edits = json.dumps([_edit(name, is_open=is_open)])
    return {
        f"{name}-fold": {"hidden": not applies},
        f"{name}-opener": aria(expanded=str(is_open).lower()) | data(edits=edits),
        f"{name}-body": {"hidden": not is_open},
    }


def link(name: str, title: str, *, is_open: bool) -> Layout:
    """An opener for a heading's row."""
    return button(title, _edit(name, is_open=is_open), id=f"{name}-opener", **aria(expanded=str(is_open).lower()))


def _edit(name: str, *, is_open: bool) -> Edit:
    return f"local:fold-{name}", "closed" if is_open else "open"

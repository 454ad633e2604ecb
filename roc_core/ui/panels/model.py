"""The Model tab."""

from dash import html

from roc_core.ui.controls import Layout
from roc_core.ui.panels import blocks
from roc_core.ui.state import PageState
from roc_core.ui.view import Props


def layout() -> Layout:
    return [blocks.layout("model"), html.Ul(id="model-notes", className="note")]


def tab_props(state: PageState) -> Props:
    analysis = state.analysis
    notes = dict.fromkeys(analysis.with_names(note) for fitted in analysis.models for note in fitted.scores.notes)
    return blocks.props("model", analysis, state.stops) | {"model-notes": {"children": list(map(html.Li, notes))}}

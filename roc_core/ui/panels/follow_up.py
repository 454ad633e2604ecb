"""The Follow-up tab."""

from dash import html

from roc_core.ui.controls import Layout, data
from roc_core.ui.panels import blocks, judged_set
from roc_core.ui.state import PageState
from roc_core.ui.view import Props


def layout() -> Layout:
    return [
        judged_set.switch("follow-up"),
        html.Div(blocks.layout("follow-up"), **data(refreshed="when the slider rests")),
    ]


def tab_props(state: PageState) -> Props:
    # The training set's survival curves are already beside the slider.
    without = () if state.spec.judges_validation else ("survival",)
    return blocks.props("follow-up", state.analysis, state.stops, without)

"""The Precision and calibration tab."""

from roc_core.ui.controls import Layout
from roc_core.ui.panels import blocks
from roc_core.ui.panels.design import judged_switch
from roc_core.ui.state import PageState
from roc_core.ui.view import Props


def layout() -> Layout:
    return [judged_switch("precision"), blocks.layout("precision")]


def tab_props(state: PageState) -> Props:
    return blocks.props("precision", state.as_drawn.analysis, state.stops)

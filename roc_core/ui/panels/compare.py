"""The Compare tab: scores against each other, groups against each other, and all columns ranked."""

from roc_core.ui.controls import Layout
from roc_core.ui.panels import blocks, ranking
from roc_core.ui.panels.design import judged_switch
from roc_core.ui.state import PageState
from roc_core.ui.view import Props, merged


def layout() -> Layout:
    return [judged_switch("compare"), blocks.layout("compare"), *ranking.layout()]


def tab_props(state: PageState) -> Props:
    return merged(blocks.props("compare", state.analysis, state.stops), ranking.props(state))

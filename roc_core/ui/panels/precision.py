"""The Precision and calibration tab."""

from dash import html

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.probabilities import is_probability
from roc_core.report.sections.precision import probability_offer
from roc_core.ui.controls import Layout, button
from roc_core.ui.panels import blocks, judged_set
from roc_core.ui.state import PageState
from roc_core.ui.view import Props


def layout() -> Layout:
    return [judged_set.switch("precision"), html.P(id="probability-line", className="note"), blocks.layout("precision")]


def tab_props(state: PageState) -> Props:
    analysis = state.as_drawn.analysis
    return blocks.props("precision", analysis, state.stops) | {"probability-line": {"children": _declaration(analysis)}}


def _declaration(analysis: Analysis) -> list[Layout]:
    """The offer to take the score as a probability, or to take that back."""
    result, declared = analysis.active, analysis.spec.display.probabilities
    name = analysis.spec.names.quoted(result.score)
    if offer := probability_offer(result):
        declare = button(offer.remedy, ("probability", [*declared, result.score]), className="")
        return [f"{name} lies from 0 to 1. For calibration and net benefit: ", declare]
    if result.score in declared and is_probability(result):
        others = [score for score in declared if score != result.score]
        return [f"{name} is taken as a predicted probability. ", button("Undo", ("probability", others))]
    return []

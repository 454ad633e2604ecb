"""The horizons: their list in the side bar, and the switch for the one that the slider works at."""

from dataclasses import replace

from dash import html

from roc_core.analysis.options import MOST_HORIZONS
from roc_core.analysis.spec import Spec
from roc_core.analysis.spec_format import changed
from roc_core.common.formatting import number
from roc_core.ui.controls import Layout, aria, choice, native, options, remover, typed_number
from roc_core.ui.state import Editor, PageState
from roc_core.ui.view import Props, Value


def layout() -> Layout:
    box = native(
        "Input",
        "add-horizon",
        placeholder="+ Add",
        inputMode="decimal",
        autoComplete="off",
        **aria(label="Add a horizon"),
    )
    content = [html.Label("Horizons", htmlFor="add-horizon"), html.Div([html.Span(id="horizon-list"), box])]
    return html.Div(content, id="horizon-field")


def switch() -> Layout:
    return choice("active_horizon", "Horizon", {})


def props(spec: Spec) -> Props:
    horizons = spec.study.horizons
    chips = [
        html.Span([number(time), remover(f"the horizon {number(time)}", ("remove-horizon", repr(time)))])
        for time in horizons
    ]
    return {
        "horizon-field": {"hidden": not spec.study.time},
        "horizon-list": {"children": chips},
        "add-horizon": {"value": "", "hidden": len(horizons) >= MOST_HORIZONS},
        "active_horizon": {
            "options": options({repr(time): number(time) for time in horizons}),
            "value": repr(spec.active_horizon),
        },
        "active_horizon-field": {"hidden": len(horizons) < 2},
    }


def _add(state: PageState, value: Value) -> PageState:
    """A horizon that cannot be used is refused, so the others stay drawn."""
    text = "".join(value) if isinstance(value, list) else value
    time = typed_number(text, "horizon", "A horizon", percent=False)
    horizons = sorted({*state.spec.study.horizons, time})
    added = replace(state, spec=changed(state.spec, horizon=horizons, active_horizon=state.spec.active_horizon))
    if added.problem and added.problem.option == "horizon":
        raise added.problem
    return added


def _remove(state: PageState, value: Value) -> Spec:
    return changed(state.spec, horizon=[time for time in state.spec.study.horizons if repr(time) != value])


EDITORS: dict[str, Editor] = {
    "add-horizon": lambda state, value: _add(state, value) if value else state,
    "remove-horizon": _remove,
    "active_horizon": lambda state, value: changed(state.spec, active_horizon=value),
}

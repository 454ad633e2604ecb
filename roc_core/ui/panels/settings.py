"""The folded sections on intervals and on the chart."""

from dash import html

from roc_core.analysis.spec import Spec
from roc_core.analysis.spec_format import changed
from roc_core.ui.controls import Layout, as_percent, box, checkbox, choice, folded, select, shown, typed_number
from roc_core.ui.panels import names
from roc_core.ui.state import Editor, PageState
from roc_core.ui.view import Props, Value

PLAIN = (
    "auc_interval",
    "band_interval",
    "proportion_interval",
    "confidence",
    "resamples",
    "seed",
    "validate",
    "axis",
    "band",
    "smooth",
)
ENDS = {"partial-low": "From", "partial-high": "To"}
USUAL_RANGE = (0.8, 1.0)


def layout() -> list[Layout]:
    numbers = html.Div([box("confidence"), box("resamples"), box("seed")], className="fields three")
    focus = select(
        "partial", choices={"": "Off", "specificity": "A range of specificity", "sensitivity": "A range of sensitivity"}
    )
    ends = html.Div([box(id, label, percent=True) for id, label in ENDS.items()], id="partial-ends", className="fields")
    smooth = checkbox("smooth", "Smooth (binormal) curve")
    return [
        folded(
            "Intervals",
            select("auc_interval"),
            select("band_interval"),
            select("proportion_interval"),
            numbers,
            checkbox("validate"),
        ),
        folded("Chart", choice("axis"), checkbox("band"), smooth, focus, ends, names.opener("open-names")),
    ]


def props(spec: Spec) -> Props:
    focus, *ends = spec.inference.partial or ("", *USUAL_RANGE)
    boxes = {id: {"value": as_percent(float(end))} for id, end in zip(ENDS, ends, strict=True)}
    return shown(spec, *PLAIN) | boxes | {"partial": {"value": focus}, "partial-ends": {"hidden": not focus}}


def _focus(state: PageState, value: Value) -> Spec:
    _, low, high = state.spec.inference.partial or ("", *USUAL_RANGE)
    return changed(state.spec, partial=(value, low, high) if value else None)


def _end(position: int) -> Editor:
    def edit(state: PageState, value: Value) -> Spec:
        part = list(state.spec.inference.partial or ("specificity", *USUAL_RANGE))
        part[position] = typed_number(value, "partial", "The range's end", percent=True)
        return changed(state.spec, partial=part)

    return edit


EDITORS = {"partial": _focus, "partial-low": _end(1), "partial-high": _end(2)}

"""The compact view that other sites embed: the page's own curve, slider and readout, and nothing else."""

from dash import html

from roc_core.ui.answers import Answer
from roc_core.ui.controls import Layout, aria
from roc_core.ui.panels import curve, horizons, readout, slider
from roc_core.ui.stops import FOLLOWING
from roc_core.ui.tree import components, ids


def layout(full_address: str) -> Layout:
    notice = [
        html.Span(id="message", role="alert"),
        html.Button("Go back", id="go-back", className="link"),
        html.Button("Try again", id="retry", className="link"),
        html.Button("×", id="dismiss", className="remove", **aria(label="Dismiss the message")),
        html.Span(id="to-control", hidden=True),  # The scripts set it, though nothing here is out of sight.
    ]
    footer = [html.A("Open in ROC Explorer", id="open-full", href=full_address, target="_blank")]
    return html.Div(
        [
            html.Div(notice, id="notice"),
            html.Div([readout.sentence(), horizons.switch()], id="embed-lead", className="result"),
            html.Section(curve.layout(), id="embed-curve", className="result"),
            html.Div(slider.layout(), id="embed-slider", className="result"),
            html.Div(_with_plain_cells(readout.layout()), id="embed-readout", className="result"),
            html.Footer(footer),
        ],
        id="embed",
    )


def _with_plain_cells(layout: Layout) -> Layout:
    """On the page, a cell of the 2x2 table is a button that opens a tab."""
    for cell in components(layout):
        if isinstance(cell, html.Td) and isinstance(button := getattr(cell, "children", None), html.Button):
            vars(cell).update(children=vars(button)["children"], title=None)
    return layout


def cut_down(answer: Answer, shown: set[str]) -> Answer:
    """The page's answer, for the components with these ids. The survival curves are not among them."""
    props = {id: own for id, own in answer["props"].items() if id in shown}
    return answer | {"props": props, "names": None, "rests": False}


def shown_ids() -> set[str]:
    return ids(layout("")) | {FOLLOWING}

"""Where the data comes from. assets/upload.js sends files and addresses."""

from contextlib import suppress

from dash import html

from roc_core.common.formatting import counted, shortened
from roc_core.examples import EXAMPLE_TITLES
from roc_core.problem import Problem
from roc_core.store.uploads import KEPT_DAYS
from roc_core.ui.controls import Layout, aria, data, native, options
from roc_core.ui.datasets import Datasets
from roc_core.ui.state import PageState
from roc_core.ui.view import Props

EXAMPLE_URL = "https://web.stanford.edu/class/archive/cs/cs109/cs109.1166/stuff/titanic.csv"


def layout() -> Layout:
    drop = [
        native("Input", "upload", type="file", manual=True, className="unseen"),
        html.Span([html.B("Drop a file"), ", browse or paste cells"]),
        html.Small("CSV, Excel, SPSS, Stata, Parquet…"),
    ]
    progress = [
        html.Span(id="transfer-text"),
        html.Progress(id="transfer-bar", max="1", **aria(labelledby="transfer-text")),
        html.Button("Cancel", id="transfer-cancel", className="link"),
    ]
    address = native(
        "Input", "url", type="url", manual=True, placeholder="https://…", **aria(label="Address of a file")
    )
    starters = [
        html.Button(
            "Try an example address", id="example-url", className="link", title=EXAMPLE_URL, **data(url=EXAMPLE_URL)
        ),
        html.Button("Type counts", id="type-counts", className="link", **data(form="counts")),
    ]
    kept: list[Layout] = [
        f"Private to this browser, and removed after {KEPT_DAYS} days without use. ",
        html.Button("Delete now", id="delete-upload", className="link"),
    ]
    return html.Section(
        [
            html.H2("Data"),
            html.Label(drop, id="drop", className="drop"),
            html.Div(progress, id="transfer", className="drop", role="status"),
            html.Div([address, html.Button("Fetch", id="fetch", className="link")], className="address"),
            html.Div(starters, className="starters"),
            native(
                "Select",
                "data",
                options=options(EXAMPLE_TITLES),
                prompt="Choose an example",
                **aria(label="Examples and your uploads"),
            ),
            html.P(id="dataset", className="small"),
            html.P(kept, id="kept", className="small", hidden=True),
        ]
    )


def props(state: PageState) -> Props:
    key, sizes = state.dataset.key, []
    with suppress(Problem):
        sizes.append(counted(len(state.source.names) - bool(state.source.validation_file), "column"))
        sizes.append(counted(state.analysis.flow.n_total, "row"))
    title = shortened(state.dataset.name, 40) + state.dataset.suffix
    with suppress(Problem):
        if second := state.validation_file:
            title += f" and {shortened(second.name, 40)}{second.suffix}"
    return {
        "data": {"value": key},
        "kept": {"hidden": state.dataset.kind != "upload"},
        "delete-upload": {"data-deletes": key},
        "dataset": {"children": " · ".join([title, *reversed(sizes)])},
    }


def offered(datasets: Datasets) -> Props:
    return {"data": {"options": options(datasets.offered())}}

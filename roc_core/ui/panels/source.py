"""Where the data comes from. assets/upload.js sends files and addresses."""

from dash import html

from roc_core.examples import EXAMPLES
from roc_core.printing import counted, shortened
from roc_core.ui.controls import Layout, aria, data, native, options
from roc_core.ui.scene import Scene
from roc_core.ui.view import Props

EXAMPLE_URL = "https://web.stanford.edu/class/archive/cs/cs109/cs109.1166/stuff/titanic.csv"


def layout() -> Layout:
    examples = {f"example:{name}": f"Example: {example.title}" for name, example in EXAMPLES.items()}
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
    return html.Section(
        [
            html.H2("Data"),
            html.Label(drop, id="drop", className="drop"),
            html.Div(progress, id="transfer", className="drop", role="status"),
            html.Div([address, html.Button("Fetch", id="fetch", className="link")], className="address"),
            html.Button(
                "Try an example address",
                id="example-url",
                className="link small",
                title=EXAMPLE_URL,
                **data(url=EXAMPLE_URL),
            ),
            native(
                "Select",
                "data",
                options=options(examples),
                prompt="Choose an example",
                **aria(label="Example data"),
            ),
            html.P(id="dataset", className="small"),
        ]
    )


def props(scene: Scene) -> Props:
    key = scene.dataset.key
    return {
        "data": {"value": key if key.startswith("example:") else ""},
        "dataset": {"children": shortened(scene.dataset.name, 40)},
    }


def table_props(scene: Scene, n_rows: int | None) -> Props:
    sizes = [*([counted(n_rows, "row")] if n_rows else []), counted(len(scene.table.names), "column")]
    return {"dataset": {"children": " · ".join([shortened(scene.dataset.name, 40), *sizes])}}

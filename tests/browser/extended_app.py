"""The dashboard with a tab, a dialog and ordinary Dash callbacks added, as docs/architecture.md describes."""

import os

from dash import Input, Output, html

from roc_core.ui import registry
from roc_core.ui.app import create_app
from roc_core.ui.controls import button, column_dropdown, data, dialog, following, table


def tab_layout():
    return [
        column_dropdown("local:peek", "Column"),
        table("peeked", "The chosen column"),
        following("tp", id="extra-tp"),
        button("Use Age", ("score", ["Age"])),
        html.Button("Plan", **data(opens="plan")),
        html.Button("Count", id="counter"),
        *(html.P(id=id) for id in ("clicks", "echo")),
    ]


def tab_props(state):
    return {"peeked": {"header": ["Column"], "rows": [[state.local("peek", "none")]]}}


registry.TABS["extra"] = registry.Tab("Extra", tab_layout, tab_props)
registry.DIALOGS["plan"] = registry.Dialog(
    lambda: dialog("plan", "Plan a study", html.P(id="planned")),
    lambda state, _: {"planned": {"children": state.spec.active_score}},
)
app = create_app()


@app.callback(Output("clicks", "children"), Input("counter", "n_clicks"))
def count(clicks):
    return f"{clicks or 0} clicks"


@app.callback(Output("echo", "children"), Input("view", "data"), Input("auc", "children"), prevent_initial_call=True)
def echo(view, auc):
    return f"{view['spec']['score'][0]} {auc}"


app.run(host="127.0.0.1", port=int(os.environ["PORT"]))

"""The page's frame, into which the panels go."""

from types import ModuleType

from dash import dcc, html

from roc_core.ui.controls import Layout, aria, data, to_manual
from roc_core.ui.panels import (
    advice,
    columns,
    compare,
    curve,
    cutoffs,
    export,
    precision,
    readout,
    rows,
    settings,
    share,
    slider,
    source,
)
from roc_core.ui.panels import data as data_tab

TABS: dict[str, tuple[Layout, ModuleType]] = {
    "curve": ("Curve", curve),
    "cutoff": ("Cutoff", cutoffs),
    "compare": ("Compare", compare),
    "precision": (["Precision", html.Span(" and calibration", className="wide-only")], precision),
    "data": ("Data", data_tab),
}
CHANNELS = ("view", "resampled", "tab", "share", "export")


def layout() -> Layout:
    tabs = [
        html.Button(title, id=f"tab-{name}", role="tab", **aria(controls=f"pane-{name}"), **data(tab=name))
        for name, (title, _) in TABS.items()
    ]
    panes = [
        html.Section(
            panel.layout(),
            id=f"pane-{name}",
            className="card pane" + ("" if name == "data" else " result"),
            role="tabpanel",
            hidden=name != "curve",
            tabIndex=0,
            **aria(labelledby=f"tab-{name}"),
        )
        for name, (_, panel) in TABS.items()
    ]
    stale = [
        html.Span("The figures shown are from before this change. "),
        html.Button("Go back to them", id="go-back", className="link"),
    ]
    notice = [
        html.Span(id="message", role="alert"),
        html.Span(id="remedies", className="buttons"),
        html.Button("Show me where", id="to-control", className="link", hidden=True),
        html.Span(stale, id="stale"),
        html.Button("Try again", id="retry", className="link"),
    ]
    main = [
        html.Div(tabs, role="tablist", **aria(label="Views")),
        html.Div(notice, id="notice"),
        readout.sentence(),
        html.Div(id="urgent", className="result note"),
        html.Div(
            [
                *panes,
                html.Div([slider.layout(), readout.layout(), advice.layout()], id="beside", className="result"),
            ],
            className="panes",
        ),
    ]
    sidebar = [
        source.layout(),
        columns.layout(),
        html.Div([rows.layout(), *settings.layout()], className="more"),
    ]
    top = [
        html.H1("ROC Explorer"),
        to_manual("Help", "guide"),
        html.Button("Options", id="to-options"),
        html.Button("Export", id="export"),
        html.Button("Share", id="share", className="primary"),
    ]
    return html.Div(
        [
            html.Header(top, className="top"),
            html.Aside(sidebar, **aria(label="Data and options")),
            html.Main(main),
            share.layout(),
            export.layout(),
            *(dcc.Store(f"{channel}-{way}") for channel in CHANNELS for way in ("request", "response")),
        ],
        id="page",
    )

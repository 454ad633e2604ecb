"""The page's frame, into which the panels go."""

from dash import dcc, get_relative_path, html

from roc_core.analysis.spec import Spec
from roc_core.ui.answers import VIEW_STORE
from roc_core.ui.controls import Layout, aria, button, data, to_manual
from roc_core.ui.panels import (
    advice,
    classes,
    combine,
    design,
    horizons,
    outcome,
    readout,
    scores,
    settings,
    setup,
    slider,
    source,
    survival,
)
from roc_core.ui.registry import DIALOGS, FORMS, TABS, Tab


def _tab_button(name: str, tab: Tab) -> Layout:
    attributes = aria(controls=f"pane-{name}") | data(tab=name)
    return button(
        tab.title,
        ("tab", name),
        className="",
        id=f"tab-{name}",
        role="tab",
        hidden=not tab.applies(Spec()),
        **attributes,
    )


def _pane(name: str, tab: Tab) -> Layout:
    return html.Section(
        tab.layout(),
        id=f"pane-{name}",
        className="card pane result" if tab.needs_analysis else "card pane",
        role="tabpanel",
        hidden=name != "curve",
        tabIndex=0,
        **aria(labelledby=f"tab-{name}"),
        **(data(**{"on-demand": "true"}) if tab.props else {}),
    )


def layout() -> Layout:
    tabs = [_tab_button(name, tab) for name, tab in TABS.items()]
    panes = [_pane(name, tab) for name, tab in TABS.items()]
    stale = [
        html.Span("The figures shown are from before this change. "),
        html.Button("Go back to them", id="go-back", className="link"),
    ]
    notice = [
        html.Span(id="message", role="alert"),
        design.weights_offer(),
        html.Span(id="remedies", className="buttons"),
        html.Button("Show me where", id="to-control", className="link", hidden=True),
        html.Span(stale, id="stale"),
        html.Button("Try again", id="retry", className="link"),
        html.Button("×", id="dismiss", className="remove", **aria(label="Dismiss the message")),
    ]
    main = [
        html.Div(tabs, role="tablist", **aria(label="Views")),
        setup.heading(),
        html.Div(notice, id="notice"),
        setup.layout(),
        html.Div([readout.sentence(), horizons.switch()], id="lead", className="result"),
        html.Div(id="urgent", className="result note"),
        html.Div(
            [
                *panes,
                html.Div(
                    [slider.layout(), survival.layout(), readout.layout(), advice.layout()],
                    id="beside",
                    className="result",
                ),
            ],
            className="panes",
        ),
    ]
    chosen = [*outcome.layout(), *scores.layout(*combine.layout(), *classes.layout())]
    sidebar = [
        source.layout(),
        html.Section([html.H2("Columns"), html.Div(id="likely-layouts"), *chosen]),
        design.layout(),
        html.Div(settings.layout(), className="more"),
    ]
    top = [
        html.H1("ROC Explorer"),
        html.A("Plan a study", id="to-plan", href=get_relative_path("/plan"), target="_blank"),
        to_manual("Help", "guide"),
        html.Button("Options", id="to-options"),
        html.Button("Export", id="export", **data(opens="export")),
        html.Button("Share", id="share", className="primary", **data(opens="share")),
    ]
    return html.Div(
        [
            html.Header(top, className="top"),
            html.Aside(sidebar, **aria(label="Data and options")),
            html.Main(main),
            *(dialog.layout() for dialog in DIALOGS.values()),
            *(form() for form in FORMS),
            dcc.Store(VIEW_STORE),
        ],
        id="page",
    )

"""The Share dialog. assets/share.js makes links, further.js lists the columns to tick, and delete.js deletes links."""

import json
from collections.abc import Sequence

import numpy as np
from dash import html

from roc_core import settings
from roc_core.analysis import further_columns
from roc_core.analysis.analysis import Analysis
from roc_core.analysis.flow import stated
from roc_core.analysis.link_labels import coded_columns
from roc_core.analysis.options import values_for
from roc_core.analysis.snapshot import unused_grades, withheld
from roc_core.analysis.spec import Spec
from roc_core.common.formatting import counted, listed, quoted, shortened
from roc_core.store.links import Link
from roc_core.ui.controls import Layout, aria, data, dialog, folded, native, select, table, to_manual
from roc_core.ui.state import PageState
from roc_core.ui.view import Props

EXPIRIES = {"never": "Never", "1": "After a day", "7": "After a week", "30": "After 30 days", "365": "After a year"}
TEMPORARY = "They also end when Python does. To send one, save the data as a file and drop it on a hosted server. "


def layout() -> Layout:
    local: list[Layout] = [
        "This server runs on your own computer, so other people cannot reach its links. ",
        html.Span(id="share-temporary"),
        to_manual("See the hosting guide.", "hosting"),
    ]
    create = html.Button("Create link", id="share-create", className="primary")
    made = [
        native("Input", "share-link", readOnly=True, manual=True, **aria(label="The link")),
        html.Button("Copy", id="share-copy"),
    ]
    tools = [
        native("Input", "further-search", manual=True, placeholder="Search", **aria(label="Search the columns")),
        html.Button("Tick all", id="further-all", className="link"),
        html.Button("Untick all", id="further-none", className="link"),
    ]
    further = [
        html.P(
            "Visitors can try these as scores, groups or filters. Only the same rows are shared.", className="small"
        ),
        html.Div(tools, id="further-tools"),
        html.Div(id="further-list", role="group", **aria(label="Further columns")),
        html.P(id="further-note", className="small"),
    ]
    code = [
        native("Input", "embed-code", readOnly=True, manual=True),
        html.Button("Copy", id="embed-copy", **aria(label="Copy the code")),
    ]
    embedding = [
        html.Label(id="embed-label", htmlFor="embed-code"),
        html.Div(code, className="row"),
        html.P(id="embed-sites", className="small"),
    ]
    return dialog(
        "share",
        "Share this view",
        # Above the sentence, which grows with each tick and would move the boxes.
        folded("Include further columns", *further, id="further", **data(most=str(further_columns.MOST_FURTHER))),
        html.Div(id="share-discloses", className="of-view"),
        html.P(local, id="share-local", className="caution"),
        html.Div(
            [select("share-expiry", "The link expires", EXPIRIES, value="never", manual=True), create], className="row"
        ),
        html.Div(made, id="share-made", className="row"),
        html.Div(embedding, id="embed-offer", className="field", hidden=True),
        html.H3("Links made in this browser", id="share-list-title", hidden=True),
        table("share-list", "Your links", "wrapped"),
    )


def further_chosen(state: PageState) -> list[str]:
    return further_columns.checked(state.analysis, state.local_list("further"))


def link_title(spec: Spec, further: Sequence[str]) -> str:
    filters = [stated(column, values_for(spec.study.where, column)) for column in dict(spec.study.where)]
    title = f"{spec.study.outcome} by {listed(spec.scores.columns)}"
    if further:
        title += f", with {counted(len(further), 'further column')}"
    return f"{title}, where {listed(filters)}" if filters else title


def _disclosure(analysis: Analysis, further: Sequence[str]) -> list[Layout]:
    columns, rows = [*analysis.spec.columns, *further], int(np.count_nonzero(analysis.sample.is_used))
    shared: list[Layout] = [
        "Anyone with the link can open this view, with no login, and read ",
        html.B(f"{counted(rows, 'row')} of {listed(map(quoted, columns), most=len(columns))}"),
        ". No other column or row is stored with it, nor the file's name.",
    ]
    study = analysis.spec.study
    if coded := coded_columns(analysis):
        shared.append(f" The IDs in {listed(map(quoted, coded))} are replaced by anonymous codes.")
    if plain := [name for name in study.cluster if name not in coded]:
        shared.append(
            html.B(f" The IDs in {listed(map(quoted, plain))} can be read, since they are also measurements here.")
        )
    facts = [f"{counted(count, 'row')} left out where {reason}" for reason, count in withheld(analysis)]
    for score, grades in unused_grades(analysis).items():
        facts.append(f"The order of {quoted(score)} includes {listed(map(quoted, grades), most=len(grades))}")
    if not facts:
        return [html.P(shared)]
    return [html.P(shared), html.P("Of the other rows, it tells only this:"), html.Ul(list(map(html.Li, facts)))]


def props(state: PageState, own: list[Link]) -> Props:
    analysis = state.analysis
    # Data that was given in Python is on a private server, which no site can reach.
    sites = [] if state.datasets.given else settings.embed_from()
    rows = [
        [
            {"text": shortened(link.title, 120), "link": link.key},
            {"time": link.created},
            {"time": link.expires} if link.expires else "Never",
            {"text": "Delete", "deletes": f"link:{link.key}", "embeds": link.key if sites else None},
        ]
        for link in own
        if not link.has_expired
    ]
    return {
        "share-discloses": {
            "children": _disclosure(analysis, further_chosen(state)),
            # The page makes a link only while these are the columns that are ticked.
            **data(further=json.dumps(state.local_list("further"))),
        },
        "share-temporary": {"children": TEMPORARY if state.datasets.given else ""},
        "further": data(omitted=json.dumps([*analysis.spec.columns, *further_columns.derived_from_ids(analysis)])),
        "embed-sites": {"children": f"It works on {listed(sites)}." if sites else ""},
        "share-list": {"header": ["View", "Made", "Expires", "Action"], "rows": rows},
        "share-list-title": {"hidden": not rows},
    }

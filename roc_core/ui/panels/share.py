"""The Share dialog. assets/share.js opens it, and makes and deletes links."""

from dash import html

from roc_core.printing import counted, day, listed, quoted, shortened
from roc_core.store.links import Link
from roc_core.ui.controls import Layout, aria, dialog, native, select, table, to_manual
from roc_core.ui.scene import Scene
from roc_core.ui.view import Props

EXPIRIES = {"never": "Never", "1": "After a day", "7": "After a week", "30": "After 30 days", "365": "After a year"}


def layout() -> Layout:
    local = [
        "This server runs on your own computer, so other people cannot reach its links. ",
        to_manual("See the hosting guide.", "hosting"),
    ]
    create = html.Button("Create link", id="share-create", className="primary")
    made = [
        native("Input", "share-link", readOnly=True, manual=True, **aria(label="The link")),
        html.Button("Copy", id="share-copy"),
    ]
    return dialog(
        "share",
        "Share this view",
        html.P(id="share-discloses"),
        html.P(local, id="share-local", className="caution"),
        html.Div(
            [select("share-expiry", "The link expires", EXPIRIES, value="never", local=True), create], className="row"
        ),
        html.Div(made, id="share-made", className="row"),
        html.H3("Links made in this browser", id="share-list-title"),
        table("share-list", "Your links", "wrapped"),
    )


def props(scene: Scene, own: list[Link]) -> Props:
    analysis = scene.analysis
    columns = analysis.spec.columns
    discloses = [
        "Anyone with the link can open this view, with no login, and read ",
        html.B(f"{counted(len(analysis.used_rows), 'row')} of {listed(map(quoted, columns), most=20)}"),
        ". No other column or row is stored with it, nor the file's name.",
    ]
    rows = [
        [
            {"text": shortened(link.title), "link": link.key},
            day(link.created),
            day(link.expires) if link.expires else "Never",
            {"text": "Delete", "deletes": f"link:{link.key}"},
        ]
        for link in own
        if not link.has_expired
    ]
    return {
        "share-discloses": {"children": discloses},
        "share-list": {"header": ["View", "Made", "Expires", "Action"], "rows": rows},
        "share-list-title": {"hidden": not rows},
    }

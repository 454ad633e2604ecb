"""Rank all columns."""

from dash import html

from roc_core.analysis.ranking import ranked
from roc_core.report.sections.ranking import ranking_note, ranking_table
from roc_core.ui.controls import Layout, button, table
from roc_core.ui.paging import page_of, pager
from roc_core.ui.state import PageState
from roc_core.ui.view import Props

ROWS_A_PAGE = 15
ORDERS = {"Column": {"name": " ↑"}, "n": {"rows": " ↓"}, "AUC": {"high": " ↓", "low": " ↑"}, "q": {"q": " ↑"}}


def layout() -> list[Layout]:
    start = button("Rank all columns", ("local:ranking", "farthest from 0.5"), id="rank", className="")
    return [
        html.Header([html.H2("All numeric columns"), start, pager("ranking")]),
        html.P(id="ranking-note", className="small"),
        table("ranking", "All numeric columns", "wrapped"),
    ]


def props(state: PageState) -> Props:
    if not (by := state.local("ranking")):
        return {
            "rank": {"hidden": False},
            "ranking": {"rows": []},
            "ranking-note": {"children": ""},
            "ranking-pager": {"children": []},
        }
    found = ranked(state.table, state.spec)
    part, paging = page_of(state, "ranking", len(found.names), ROWS_A_PAGE, "")
    positions = found.order(by)[part].tolist()
    grid = ranking_table(found, positions)

    def sorter(title: str) -> Layout:
        if not (orders := ORDERS.get(title)):
            return title
        following = next((order for order in orders if order != by), by)
        return {
            "text": title + orders.get(by, ""),
            "edits": [("local:ranking", following), ("local:ranking-page", "1")],
        }

    rows = [
        [
            {
                "text": text,
                "edits": [("add-score", found.names[at])],
                "marked": found.names[at] in state.spec.scores.columns,
            },
            *rest,
        ]
        for at, (text, *rest) in zip(positions, grid.rows, strict=True)
    ]
    return paging | {
        "rank": {"hidden": True},
        "ranking": {"header": list(map(sorter, grid.header)), "rows": rows},
        "ranking-note": {"children": f"Click a column to add it to the chart. {ranking_note(found)}"},
    }

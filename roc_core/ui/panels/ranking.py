"""Rank every numeric column."""

from dash import html

from roc_core.analysis.ranking import ranked
from roc_core.report.blocks import TextTable
from roc_core.report.sections.ranking import ranking_note, ranking_table
from roc_core.ui.controls import Layout, table
from roc_core.ui.paging import page_of, pager
from roc_core.ui.panels import folding
from roc_core.ui.state import PageState
from roc_core.ui.view import Props

ROWS_A_PAGE = 15
FIRST_ORDER = "farthest from 0.5"
ORDERS = {"Column": {"name": " ↑"}, "n": {"rows": " ↓"}, "AUC": {"high": " ↓", "low": " ↑"}, "q": {"q": " ↑"}}


def layout() -> Layout:
    content = [
        html.P(id="ranking-note", className="small"),
        pager("ranking"),
        table("ranking", "All numeric columns", "wrapped"),
    ]
    return folding.layout("rank", "Rank every numeric column", *content)


def props(state: PageState) -> Props:
    is_open = folding.is_open(state, "rank", at_first=bool(state.local("ranking")))
    fold = folding.props("rank", applies=True, is_open=is_open)
    if not is_open:
        return fold | {"ranking": {"rows": []}, "ranking-note": {"children": ""}, "ranking-pager": {"children": []}}
    by = state.local("ranking", FIRST_ORDER)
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
    classes = "wrapped abridged" if len(found.names) > ROWS_A_PAGE else "wrapped"
    return (
        fold
        | paging
        | {
            "ranking": {"header": list(map(sorter, grid.header)), "rows": rows, "className": classes},
            "ranking-note": {"children": f"Click a column to add it to the chart. {ranking_note(found)}"},
        }
    )


def whole_table(state: PageState) -> TextTable:
    found = ranked(state.table, state.spec)
    return ranking_table(found, found.order(state.local("ranking", FIRST_ORDER)).tolist())

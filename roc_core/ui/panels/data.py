"""The Data tab: how the file was read, what was left out, and the first rows."""

from contextlib import suppress

import numpy as np
from dash import html

from roc_core.analysis.flow import LeftOut
from roc_core.analysis.profile import profiles
from roc_core.common.formatting import listed, quoted, shortened
from roc_core.problem import Problem
from roc_core.report.sections.study import rows_used
from roc_core.report.writers.notes import data_notes
from roc_core.tables.rows import text_of
from roc_core.tables.table import Table
from roc_core.ui.controls import Layout, button, table
from roc_core.ui.paging import page_of, pager
from roc_core.ui.panels import questions, reading
from roc_core.ui.state import PageState
from roc_core.ui.view import Props

FIRST_ROWS = 20
COLUMNS_A_PAGE = 40


def layout() -> Layout:
    return [
        html.P(id="about", className="small"),
        reading.layout(),
        html.P(button("See the sheet, or read it another way", ("review", True), id="review")),
        html.Ul(id="data-notes"),
        html.Div([html.H2("Your answers"), html.Ul(id="given")], id="answers-given", hidden=True),
        html.H2("Rows"),
        html.P(id="data-rows"),
        table("left-out", "Rows left out", "words"),
        html.Header([html.H2("Columns and first rows"), pager("preview")]),
        table("preview", "Columns and first rows", "preview"),
    ]


def tab_props(state: PageState) -> Props:
    given = questions.given(state.spec)
    found: Props = {
        "given": {"children": given},
        "answers-given": {"hidden": not given},
        "about": {"children": state.dataset.about},
        "data-rows": {"children": "Rows are counted once the outcome and a score are settled."},
        "left-out": {"header": [], "rows": []},
        "preview": {"header": [], "rows": []},
        "data-notes": {"children": []},
    }
    with suppress(Problem):
        found["data-notes"] = {"children": [html.Li(note) for note in state.table.notes]}
        found |= _preview(state)
        found |= _accounts(state)
    return found


def _preview(state: PageState) -> Props:
    source = state.table
    part, paging = page_of(state, "preview", len(source.names), COLUMNS_A_PAGE, "Columns")
    names = source.names[part]
    try:
        judged = profiles(source, tuple(names))
    except Problem:  # The first rows still help to find what is wrong.
        judged = []
    facts = [
        ["Kind", *(profile.kind for profile in judged)],
        ["Missing", *("" if profile.missing is None else f"{profile.missing:,}" for profile in judged)],
    ]
    rows = [
        [str(number), *(shortened(text_of(cell), 40) for cell in row[part])]
        for number, row in enumerate(source.head[:FIRST_ROWS], 1)
    ]
    return paging | {"preview": {"header": ["Row", *map(shortened, names)], "rows": [*facts, *rows]}}


def _accounts(state: PageState) -> Props:
    analysis = state.analysis
    rows = [
        [
            reason.reason,
            f"{reason.count:,}",
            _first_rows(analysis.table, reason),
            listed(map(quoted, reason.values), most=5),
        ]
        for reason in analysis.flow.left_out
    ]
    return {
        "data-notes": {"children": [html.Li(note.text) for note in data_notes(analysis) if note.kind != "left-out"]},
        "data-rows": {"children": rows_used(analysis, analysis.active)},
        "left-out": {"header": ["Left out because", "Rows", "First rows", "Values"], "rows": rows},
    }


def _first_rows(table: Table, reason: LeftOut) -> str:
    if not reason.rows:
        return ""
    numbers = [f"{number:,}" for number in table.row_numbers(np.array(reason.rows) - 1).tolist()]
    return ", ".join([*numbers, "…"] if reason.count > len(numbers) else numbers)

"""The user's own first rows, numbered as in their spreadsheet. assets/sheet.js draws them."""

from collections.abc import Sequence
from contextlib import suppress

from dash import html

from roc_core.common.formatting import shortened
from roc_core.problem import Problem
from roc_core.tables.rows import text_of
from roc_core.tables.table import SheetRow, Table
from roc_core.ui.controls import Layout, native
from roc_core.ui.state import PageState
from roc_core.ui.view import Props

DATA_ROWS = 8
MOST_ROWS = 30
MOST_COLUMNS = 60


def layout() -> list[Layout]:
    return [native("Sheet", "sheet-rows", columns=[], rows=[]), html.P(id="sheet-hint", className="small")]


def props(state: PageState) -> Props:
    with suppress(Problem):
        return _props(state, state.table if state.is_readable else state.source)
    return {"sheet-rows": {"columns": [], "rows": []}, "sheet-hint": {"children": ""}}


def _props(state: PageState, source: Table) -> Props:
    spec = state.spec
    roles = dict.fromkeys(spec.scores.columns, "score") | {spec.study.outcome: "outcome"}
    # The columns in use are shown however far to the right they are.
    shown = [(at, name) for at, name in enumerate(source.names) if at < MOST_COLUMNS or name in roles]
    is_rearranged = bool(spec.value_of("transpose") or spec.value_of("class_columns"))
    picks_names = bool(source.sheet_rows) and not is_rearranged and state.dataset.kind != "link"
    rows = [
        {
            "number": row.number or "",
            "role": row.role,
            "cells": [shortened(text_of(row.cells[at]), 60) if at < len(row.cells) else "" for at, _ in shown],
        }
        for row in _first_rows(source.sheet_rows or _plain_rows(source))
    ]
    hint = "Click a column to make it the outcome or a score"
    hint += ", or a row’s number to make it the names." if picks_names else "."
    if len(shown) < len(source.names):
        hint += f" Showing {len(shown)} of {len(source.names):,} columns: the side bar’s lists have them all."
    columns = [{"name": name, "role": roles.get(name)} for _, name in shown]
    return {
        "sheet-rows": {"columns": columns, "rows": rows, "picksNames": picks_names},
        "sheet-hint": {"children": hint},
    }


def _plain_rows(table: Table) -> list[SheetRow]:
    rows = [SheetRow(number, "data", row) for number, row in enumerate(table.head[:DATA_ROWS], 1)]
    return [SheetRow(0, "names", table.names), *rows]


def _first_rows(rows: Sequence[SheetRow]) -> list[SheetRow]:
    """A few rows of data, and those that were skipped."""
    later = {row.number for row in [row for row in rows if row.role == "data"][DATA_ROWS:]}
    return [row for row in rows if row.number not in later][:MOST_ROWS]

"""The rows in one cell of the 2x2 table. A click on the cell opens this tab."""

import numpy as np
from dash import html

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.predictions import CELL_SIDES, CellRows, predictions_of
from roc_core.analysis.result import Result
from roc_core.analysis.scale import OPPOSITE
from roc_core.common.cache import cached
from roc_core.common.formatting import counted, shortened
from roc_core.report.readout import CELLS, cell_text
from roc_core.tables.arrow_columns import as_text
from roc_core.tables.table import Table
from roc_core.ui.controls import Layout, aria, data, native
from roc_core.ui.paging import page_of, pager
from roc_core.ui.state import PageState
from roc_core.ui.view import Props

ROWS_A_PAGE = 15
COLUMNS_A_PAGE = 40
HELD = "held-"  # Before the names of the validation set's cells.


def layout() -> Layout:
    download = html.Button("Download CSV", id="rows-download", className="link", **data(downloads="cell.csv"))
    listing = [
        html.Header([html.H2(id="rows-title", **aria(live="polite")), download]),
        html.P(id="rows-about", className="note"),
        native("Table", "rows", label="The rows in this cell", className="", header=[], rows=[], hasHeading=True),
        html.Div([pager("rows-columns"), pager("rows")], id="rows-pagers"),
    ]
    return html.Div(listing, id="rows-part", className="part at-cutoff", **data(refreshed="when the slider rests"))


def chosen_cell(state: PageState) -> tuple[Result, str]:
    analysis, picked = state.analysis, state.local("rows-cell")
    held = analysis.on_validation_set(analysis.active) if picked.startswith(HELD) else None
    cell = picked.removeprefix(HELD)
    return held or analysis.active, cell if cell in CELLS else "fn"


def tab_props(state: PageState) -> Props:
    analysis, (result, cell) = state.analysis, chosen_cell(state)
    found = CellRows(predictions_of(result), cell)
    part, paging = page_of(state, "rows", len(found), ROWS_A_PAGE, "Rows")
    names = _columns(analysis, result)
    across, column_paging = page_of(state, "rows-columns", len(names), COLUMNS_A_PAGE, "Columns")
    positions, names = found.positions(part), names[across]
    header = ["Row", *map(shortened, names)]
    lines = _lines(analysis.table, tuple(names), tuple(positions.tolist())) if len(positions) else []
    if result.is_model:
        header.insert(1, shortened(result.score))
        scores = found.predictions.scores[positions].tolist()
        lines = [[row, f"{score:.4g}", *rest] for (row, *rest), score in zip(lines, scores, strict=True)]
    size = getattr(result.table_at(result.cutoff), cell).item()
    title = f"{cell_text(size)} {CELLS[cell].name}{'' if size == 1 else 's'}{result.in_set}"
    chosen = HELD + cell if result.is_validation else cell
    pressed = {f"{own}-rows": aria(pressed=str(own == chosen).lower()) for name in CELLS for own in (name, HELD + name)}
    return {
        "rows-title": {"children": title},
        "rows-about": {"children": _about(analysis, result, cell, len(found), size)},
        "rows": {"header": header, "rows": lines},
        "rows-download": {"hidden": not found},
        **paging,
        **column_paging,
        **pressed,
    }


def _columns(analysis: Analysis, result: Result) -> list[str]:
    """Those that put a row in its cell come first."""
    study = analysis.spec.study
    first = [None if result.is_model else result.score, study.outcome, study.time, study.count, study.weight]
    return list(dict.fromkeys([*filter(None, first), *analysis.table.names]))


@cached
def _lines(table: Table, names: tuple[str, ...], rows: tuple[int, ...]) -> list[list[str]]:
    """Cached, since the rows that are furthest from the cutoff stay the same as it moves."""
    positions = np.array(rows)
    columns = [as_text(column).to_pylist() for column in table.take([table.positions[n] for n in names], positions)]
    return [
        [f"{row:,}", *(shortened(cell or "", 60) for cell in cells)]
        for row, *cells in zip(table.row_numbers(positions).tolist(), *columns, strict=True)
    ]


def _about(analysis: Analysis, result: Result, cell: str, n_rows: int, size: float) -> list[Layout]:
    is_positive, is_called = CELL_SIDES[cell]
    if is_positive:
        truth = analysis.positive_of(result)
    else:
        truth = analysis.negative if result.positive_class is None else "any other class"
    condition = result.scale.condition(result.cutoff, result.text, result.rule if is_called else OPPOSITE[result.rule])
    is_right = is_positive == is_called
    which = [html.B(truth), " and " if is_right else ", but ", html.B(condition), ". "]
    if not n_rows:
        return ["No row has ", *which]
    order = "The furthest from the cutoff come first." if is_right else "The most confidently wrong come first."
    standing = (
        ""
        if size == n_rows
        else f" Their {'weights' if result.summary.is_weighted else 'counts'} add up to {cell_text(size)}."
    )
    return [f"{counted(n_rows, 'row')} with ", *which, order, standing]

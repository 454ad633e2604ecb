"""Tables with subjects in columns, or a column for each class, turned into ones with a row for each subject."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from roc_core.common.formatting import quoted
from roc_core.common.labels import MISSING, label_key
from roc_core.problem import Answer, Problem
from roc_core.tables.formats.in_memory import cell_of, from_columns
from roc_core.tables.rows import is_number, text_of
from roc_core.tables.table import HEAD_ROWS, Cell, Cells, Row, Table, check_width
from roc_core.tables.values.buffers import from_numbers, from_texts

CLASS_OUTCOME = "class"
CLASS_SCORE = "value"
CLASS_LABELS = ("positive", "negative")
_JUDGED = 60
_NEGATIVE = re.compile(r"control|ctrl|healthy|normal|benign|\bneg|\bno[nt]?\b|without|surviv|alive|\bwell", re.I)


def reshaped(table: Table) -> Table:
    """As its `reading` asks. A table that stays as it is gains the layouts that look likely."""
    reading = table.reading
    if reading.footer_rows is not None:
        table.summary_rows = reading.footer_rows
    if reading.transpose:
        table = _transposed(table)
    if reading.class_columns:
        return _stacked(table, reading.class_columns)
    if not reading.transpose:
        table.likely_layouts = [*_class_column_answers(table), *_transpose_answers(table)]
    return table


def with_class_columns(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options, with the outcome and the score that a column for each class implies."""
    implied = {"outcome": CLASS_OUTCOME, "score": (CLASS_SCORE,)} if options.get("class_columns") is not None else {}
    return {**options, **{name: value for name, value in implied.items() if options.get(name) is None}}


def _transposed(table: Table) -> Table:
    if len(table.names) < 2:
        raise Problem(
            "With subjects in columns, the table needs names in its first column and more beside.", "transpose"
        )
    check_width(len(table.read([0])[0].whole) + 1)
    columns = [_values(cells) for cells in table.read(range(len(table.names)))]
    rows = [_header(table), *zip(*columns, strict=True)]
    rows = rows[: max(1, len(rows) - table.summary_rows)]
    notes = [*table.notes, "Each column was read as a subject, with the names in the first column."]
    turned = from_columns(table.kind, [row[0] for row in rows], [row[1:] for row in rows], table.reading, notes)
    return replace(turned, sheets=table.sheets, usual_decimal=table.usual_decimal).table()


def _stacked(table: Table, given: Sequence[str]) -> Table:
    names = [table.require(name, "class_columns") for name in given]
    if names[0] == names[1]:
        raise Problem(f"{quoted(names[0])} cannot hold both classes. Choose two columns.", "class_columns")
    columns = table.read([table.positions[name] for name in names])
    lengths = [_length(cells.whole, table.summary_rows) for cells in columns]
    for name, length in zip(names, lengths, strict=True):
        if not length:
            raise Problem(f"Column {quoted(name)} is empty.", "class_columns")
    codes = pc.cast(from_numbers(np.repeat([0.0, 1.0], lengths)), pa.int8())
    both = [Cells(from_texts(CLASS_LABELS).take(codes)), Cells.end_to_end(columns, lengths)]
    head: list[Row] = [
        [label, value]
        for label, cells, length in zip(CLASS_LABELS, columns, lengths, strict=True)
        for value in _values(cells, min(length, HEAD_ROWS // 2))
    ]
    return Table(
        kind=table.kind,
        names=[CLASS_OUTCOME, CLASS_SCORE],
        head=head,
        read=lambda positions: [both[position] for position in positions],
        size=table.size,
        reading=table.reading,
        notes=[
            *table.notes,
            f"Column {quoted(names[0])} holds the positive class, and {quoted(names[1])} the negative.",
        ],
        usual_decimal=table.usual_decimal,
        sheets=table.sheets,
        memory_bytes=sum(cells.whole.nbytes for cells in both),
        withheld=[("the table ends in totals or averages", table.summary_rows)] if table.summary_rows else (),
        row_numbers=lambda rows: table.row_numbers(np.where(rows < lengths[0], rows, rows - lengths[0])),
    )


def _length(column: pa.ChunkedArray, summary_rows: int) -> int:
    """The empty cells under the shorter column are not subjects."""
    filled = pc.indices_nonzero(pc.is_valid(column.slice(0, max(0, len(column) - summary_rows))).combine_chunks())
    return int(filled[-1].as_py()) + 1 if len(filled) else 0


def _values(cells: Cells, most: int | None = None) -> list[Cell]:
    parts = [part.slice(0, most).to_pylist() for part in (cells.text, cells.numbers) if part is not None]
    return [cell_of(own[-1] if own[0] is None else own[0]) for own in zip(*parts, strict=True)]


def _header(table: Table) -> Row:
    """As written: classes may stand there, and their repeats must not be numbered."""
    return next((row.cells for row in reversed(table.sheet_rows) if row.role == "names"), table.names)


def _filled(cells: Row) -> list[str]:
    return [key for cell in cells if (key := label_key(text_of(cell))) not in MISSING]


def _class_column_answers(table: Table) -> list[Answer]:
    """Two columns of measurements, and nothing that could be an outcome."""
    if len(table.names) > 3:
        return []
    rows = table.head if len(table.head) < 4 else [*table.head[:_JUDGED], *table.head[_JUDGED:][-_JUDGED:]]
    measured = []
    for name, column in zip(table.names, map(_filled, list(zip(*rows, strict=True))), strict=True):
        is_index = column[:3] == ["1", "2", "3"] and len(table.names) == 3
        if 2 * sum(map(is_number, column)) > len(column) and len(set(column)) > 2:
            if not is_index:
                measured.append(name)
        elif len(set(column)) < len(column):
            return []
    if len(measured) != 2:
        return []
    first, second = sorted(measured, key=lambda name: bool(_NEGATIVE.search(name)))
    return [
        Answer(f"A column for each class: {quoted(pair[0])} is positive", (("class_columns", pair),))
        for pair in ((first, second), (second, first))
    ]


def _transpose_answers(table: Table) -> list[Answer]:
    """Names down the first column, a row that could be an outcome, and no column that could."""
    if len(table.names) < 7:
        return []
    rows = [row[:500] for row in table.head[:_JUDGED]]
    names = _filled([row[0] for row in rows])
    if len(set(names)) < len(rows) or 2 * sum(map(is_number, names)) > len(names):
        return []

    def has_classes(cells: Row) -> bool:
        keys = _filled(cells)
        return 2 <= len(set(keys)) <= min(3, len(keys) // 3)

    in_a_row = any(has_classes(row[1:]) for row in (_header(table), *rows[:10], rows[-1]))
    if in_a_row and not any(map(has_classes, list(zip(*rows, strict=True))[1:])):
        return [Answer("Subjects are in columns", (("transpose", True),))]
    return []

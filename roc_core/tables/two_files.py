"""A training file and a validation file as one table, with a column that says which is which."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from roc_core.common.arrays import Array
from roc_core.problem import Problem
from roc_core.tables.arrow_columns import as_text, end_to_end, rows_of
from roc_core.tables.names import column_names
from roc_core.tables.table import Cells, Table, ValidationFile

TRAINING, VALIDATION = "training", "validation"


def with_validation_file(first: Table, second: Table) -> Table:
    """Columns match by name, whatever their order, case or spaces. The result has the first file's columns."""
    matches = [second.column_named(name) for name in first.names]
    if not any(matches):
        raise Problem("The validation file has none of the table's columns. Give them the same names.", "test_file")
    *names, column = column_names([*first.names, "set"], len(first.names) + 1, [])
    # The second file's position of each column that both have, by its position in the first.
    in_second = {at: second.positions[match] for at, match in enumerate(matches) if match}
    shared = min(in_second)
    marks = _decimal_mark(first), _decimal_mark(second)

    n_first: int | None = None  # The first file's rows, once a column has been read.

    def read(positions: Sequence[int]) -> list[Cells]:
        nonlocal n_first
        # A column that both have tells their lengths.
        own = list(dict.fromkeys([*(at for at in positions if at < len(names)), shared]))
        theirs = {at: in_second[at] for at in own if at in in_second}
        above = dict(zip(own, first.read(own), strict=True))
        below = dict(zip(theirs, second.read(list(theirs.values())), strict=True))
        lengths = _length(above[shared]) - first.summary_rows, _length(below[shared]) - second.summary_rows
        n_first = lengths[0]
        if None not in marks and marks[0] != marks[1]:
            below = {at: _with_swapped_marks(cells) for at, cells in below.items()}
        return [
            _joined(above[at], below.get(at, Cells()), lengths) if at in above else _sets(lengths) for at in positions
        ]

    def divided(rows: Array) -> tuple[Array, Array, Array]:
        """Their positions in the first file and in the second, and the order that puts the two back together."""
        if n_first is None:
            read([shared])
        is_second = rows >= n_first
        order = np.argsort(is_second, kind="stable").argsort(kind="stable")
        return rows[~is_second], rows[is_second] - n_first, order

    def row_numbers(rows: Array) -> Array:
        above, below, order = divided(rows)
        return np.asarray(np.append(first.row_numbers(above), second.row_numbers(below))[order])

    def take(positions: Sequence[int], rows: Array) -> list[pa.ChunkedArray]:
        above, below, order = divided(rows)
        own = [at for at in positions if at < len(names)]
        theirs = {at: in_second[at] for at in own if at in in_second}
        tops = dict(zip(own, first.take(own, above), strict=True))
        bottoms = dict(zip(theirs, second.take(list(theirs.values()), below), strict=True))
        found = {at: _one_below_the_other(tops[at], bottoms.get(at), len(below)) for at in own}
        found[len(names)] = _sets((len(above), len(below))).whole
        return [rows_of(found[at], order) for at in positions]

    withheld = list((Counter(dict(first.withheld)) + Counter(dict(second.withheld))).items())
    if summaries := first.summary_rows + second.summary_rows:
        withheld.append(("a file ends in totals or averages", summaries))
    lacks = frozenset(name for at, name in enumerate(names) if at not in in_second)
    added = {"names": column, "data": TRAINING}
    return replace(
        first,
        names=[*names, column],
        head=[[*row, TRAINING] for row in first.head],
        read=read,
        take_cells=take,
        row_numbers=row_numbers,
        size=first.size + second.size,
        memory_bytes=first.memory_bytes + second.memory_bytes,
        notes=[*first.notes, *(f"In the validation file: {note}" for note in second.notes)],
        summary_rows=0,
        withheld=withheld,
        sheet_rows=[replace(row, cells=[*row.cells, added.get(row.role, "")]) for row in first.sheet_rows],
        likely_layouts=(),
        validation_file=ValidationFile(column, lacks),
        cache_key=(first.cache_key, second.cache_key),
    )


def _decimal_mark(table: Table) -> str | None:
    return table.reading.decimal or table.proven_decimal or table.usual_decimal


def _with_swapped_marks(cells: Cells) -> Cells:
    """Numbers in text get the other file's decimal mark, since the joined column is read in one way."""
    if cells.text is None:
        return cells
    swapped = cells.text
    for old, new in ((".", "\0"), (",", "."), ("\0", ",")):
        swapped = pc.replace_substring(swapped, old, new)
    return replace(cells, text=pc.if_else(pc.match_substring_regex(cells.text, r"^\PL*\d"), swapped, cells.text))


def _length(cells: Cells) -> int:
    return max(len(part) for part in (cells.text, cells.numbers) if part is not None)


def _joined(above: Cells, below: Cells, lengths: tuple[int, int]) -> Cells:
    if any(above.value_labels.get(code, label) != label for code, label in below.value_labels.items()):
        raise Problem("The two files give different labels to the same codes. Code them alike.", "test_file")
    return replace(
        Cells.end_to_end([above, below], lengths),
        value_labels={**below.value_labels, **above.value_labels},
        notes=(*above.notes, *below.notes),
    )


def _one_below_the_other(above: pa.ChunkedArray, below: pa.ChunkedArray | None, n_below: int) -> pa.ChunkedArray:
    if below is not None and below.type != above.type:
        above, below = as_text(above), as_text(below)
    return end_to_end([above, below], [len(above), n_below])


def _sets(lengths: tuple[int, int]) -> Cells:
    codes = np.repeat(np.array([0, 1], np.int8), lengths)
    return Cells(pa.chunked_array([pa.array([TRAINING, VALIDATION]).take(codes)]))

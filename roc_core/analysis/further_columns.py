"""Columns that a link holds although its analysis does not use them.

Nobody knows what a visitor will use one for, so it keeps its words, and the questions that are still open.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from roc_core.analysis import columns, link_labels
from roc_core.analysis.analysis import Analysis
from roc_core.analysis.formulas import parse_formula
from roc_core.common.arrays import Array
from roc_core.common.formatting import quoted
from roc_core.common.labels import label_key
from roc_core.problem import Problem
from roc_core.tables.table import Cells, Table
from roc_core.tables.values.buffers import as_numpy
from roc_core.tables.values.categories import categories_of
from roc_core.tables.values.columns import Numbers
from roc_core.tables.values.doubts import is_numeric, suspected_codes
from roc_core.tables.values.meanings import AnnotatedCells
from roc_core.tables.values.numbers import EXAMPLES, numbers_of
from roc_core.tables.values.words import common_words

MOST_FURTHER = 200
FIRST_ROUNDED = 2**53  # From here on, whole numbers share floats.


@dataclass(frozen=True)
class StoredColumn:
    """`about` goes in the link's record, and the arrays in its Parquet file."""

    about: dict[str, Any]
    text: pa.Array | pa.ChunkedArray | None = None
    numbers: pa.Array | None = None


def derived_from_ids(analysis: Analysis) -> list[str]:
    """Derived columns that could give away the IDs that a link replaces by codes."""
    coded = link_labels.coded_columns(analysis)
    found: list[str] = []
    for name, text in analysis.spec.preparation.derive:
        if _sources(analysis.table, name, text) & {*coded, *found}:
            found.append(name)
    return found


def _sources(table: Table, name: str, formula: str) -> set[str]:
    named = set()

    def record(text: str) -> str:
        column = table.require(text, "derive")
        named.add(column)
        return column

    parse_formula(name, formula, record)
    return named


def checked(analysis: Analysis, names: Sequence[str]) -> list[str]:
    """Those that the analysis does not use already, in the table's order."""
    further, positions = set(names) - set(analysis.spec.columns), analysis.table.positions
    if len(further) > MOST_FURTHER:
        raise Problem(f"A link can include {MOST_FURTHER} further columns, not {len(further):,}. Untick some.")
    if absent := further - positions.keys():
        raise Problem(f"There is no column {quoted(min(absent))} to include. Close Share and open it again.")
    if telling := further.intersection(derived_from_ids(analysis)):
        raise Problem(f"{quoted(min(telling))} is worked out from IDs that the link keeps anonymous. Untick it.")
    return sorted(further, key=positions.__getitem__)


def stored(table: Table, names: Sequence[str], rows: Array) -> Iterator[StoredColumn]:
    """`rows` are the positions of those that the link holds."""
    for batch in columns.in_batches(table, names):
        for name, cells in batch:
            numbers = None if name in table.levels else _measurements(table, name, cells)
            if numbers is None:
                yield _in_words(table, name, cells, rows)
            else:
                yield _in_numbers(table, name, cells, numbers, rows)


def _measurements(table: Table, name: str, cells: Cells) -> Numbers | None:
    try:
        numbers = numbers_of(cells, name, table)
    except Problem as problem:
        if problem.option == "decimal":  # Only the file's owner can know.
            raise Problem(f"{problem} That is on the Data tab. Or untick the column.") from None
        return None
    return numbers if is_numeric(numbers) else None


def _in_words(table: Table, name: str, cells: Cells, rows: Array) -> StoredColumn:
    about: dict[str, Any] = {"name": name, "value_labels": {}, "stand_ins": None}
    try:
        column = categories_of(cells, name)
    except Problem:  # Too many values to be labels, such as remarks.
        return StoredColumn(about, pc.cast(cells.whole.take(rows), pa.string()))
    codes = column.codes[rows]
    present = [column.labels[code] for code in np.unique(codes) if code >= 0]
    about["value_labels"] = {label.code: label.name for label in present if label.code}
    if name in table.levels:
        keys = {label_key(label.name) for label in present}
        about["levels"] = [level for level in table.levels[name] if label_key(level) in keys]
    return StoredColumn(about, link_labels.spelled(column.labels, codes))


def _in_numbers(table: Table, name: str, cells: Cells, numbers: Numbers, rows: Array) -> StoredColumn:
    values, limits = numbers.values[rows], numbers.names_among(rows)
    about = {
        "name": name,
        "value_labels": _value_labels(table, name, cells, rows),
        "stand_ins": [[repr(value), text] for value, text in limits.items()],
        "is_percent": numbers.is_percent,
        "has_open_codes": bool(suspected_codes(numbers, table.summary_rows)),
    }
    # A float would round a long ID, so that is also kept as it was written.
    keeps_text = (abs(values) >= FIRST_ROUNDED) & ~np.isin(values, list(limits))
    if numbers.is_word is not None and (is_word := numbers.is_word[rows]).any():
        keeps_text |= is_word
        about["has_words"] = True
    text = pc.cast(cells.whole.take(pa.array(rows, mask=~keeps_text)), pa.string()) if keeps_text.any() else None
    for stand_in, limit in limits.items():  # As groups, these go by their names.
        text = pc.if_else(values == stand_in, limit, pa.scalar(None, pa.string()) if text is None else text)
    return StoredColumn(about, text, pa.array(values, from_pandas=True))


def _value_labels(table: Table, name: str, cells: Cells, rows: Array) -> dict[str, str]:
    if cells.value_labels:
        with suppress(Problem):
            found: dict[str, str] = _in_words(table, name, cells, rows).about["value_labels"]
            return found
    return {}


def with_open_questions(cells: AnnotatedCells, about: dict[str, Any]) -> AnnotatedCells:
    """A stored column, with the words and codes that its owner was never asked about."""
    has_words, has_open_codes = about.get("has_words"), about.get("has_open_codes")
    if not (has_words or has_open_codes):
        return cells
    values = as_numpy(pc.cast(cells.numbers, pa.float64()), float, np.nan)
    numbers = Numbers(values, names=cells.stand_ins or {}, is_final=not has_open_codes)
    if has_words and cells.text is not None:
        is_word = np.isnan(values) & np.asarray(cells.text.is_valid())
        words = common_words(cells.text.filter(is_word), np.flatnonzero(is_word))
        examples = tuple(word.text for word in words[:EXAMPLES])
        numbers = replace(numbers, is_word=is_word, words=examples, common_words=words)
    return replace(cells, parsed=numbers)

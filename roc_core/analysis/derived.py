"""The table as it is analysed: with the user's answers applied, and the derived columns added.

What follows cannot tell a derived column from one of the file's own.
"""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from roc_core.analysis.evaluation import Evaluated, evaluated
from roc_core.analysis.formulas import Formula, formula_problem, parse_formula
from roc_core.analysis.options import Preparation
from roc_core.analysis.spec import Spec
from roc_core.common.arrays import Array
from roc_core.common.cache import cached_heavy, get_or_compute
from roc_core.common.formatting import quoted
from roc_core.common.labels import label_key
from roc_core.problem import Problem
from roc_core.tables.table import Cell, Cells, SheetRow, Table
from roc_core.tables.values.buffers import from_numbers, from_texts
from roc_core.tables.values.columns import Meaning, Numbers
from roc_core.tables.values.limits import place_limits, unnamed_limit
from roc_core.tables.values.meanings import AnnotatedCells, annotated


@dataclass(frozen=True)
class PreparedKey:
    """`source` is the `cache_key` of the table that was prepared."""

    source: Hashable
    preparation: Preparation


@dataclass(eq=False)
class PreparedTable(Table):
    """`number_sources` has, for each derived column, the source's columns that it reads as numbers."""

    source: Table | None = None
    number_sources: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    ignores_weights: bool = False


def prepared_table(table: Table, spec: Spec) -> Table:
    """A table that is already prepared is prepared afresh from its source."""
    if isinstance(table, PreparedTable) and table.source:
        table = table.source
    return table if spec.preparation == Preparation() else _prepared(table, spec.preparation)


@cached_heavy
def _prepared(source: Table, preparation: Preparation) -> PreparedTable:
    names = [*source.names, *(name for name, _ in preparation.derive)]
    formulas = _formulas(source, preparation)
    named = replace(source, names=names)
    meanings = _meanings(named, preparation)
    in_percent = {named.require(name, "percent") for name in preparation.percent}

    def explained(name: str, cells: Cells) -> Cells:
        # An answer that names no column is about what the file says, not about what a formula gives.
        general = meanings.get("", {}) if name in source.positions else {}
        known = annotated(cells)
        is_percent = known.is_percent or name in in_percent
        return replace(known, meanings=general | meanings.get(name, {}), is_percent=is_percent)

    def read_own(positions: Sequence[int]) -> list[Cells]:
        return [explained(names[at], cells) for at, cells in zip(positions, source.read(positions), strict=True)]

    own = replace(source, read=read_own, cache_key=PreparedKey(source.cache_key, replace(preparation, derive=())))

    def values(count: int) -> dict[str, Evaluated]:
        """Of the first formulas. Each is cached apart, so adding one does not work out the others again."""
        found: dict[str, Evaluated] = {}
        for length, formula in enumerate(formulas[:count], 1):
            key = source.cache_key, (evaluated, replace(preparation, derive=preparation.derive[:length]))
            found[formula.name] = get_or_compute(key, partial(evaluated, formula, own, found), heavy=source.heavy)
        return found

    def read(positions: Sequence[int]) -> list[Cells]:
        in_file = [at for at in positions if at < len(source.names)]
        cells = dict(zip(in_file, read_own(in_file) if in_file else [], strict=True))
        derived = values(max(0, max(positions, default=0) + 1 - len(source.names)))
        return [cells.get(at) or explained(names[at], _cells(names[at], derived[names[at]])) for at in positions]

    def take(positions: Sequence[int], rows: Array) -> list[pa.ChunkedArray]:
        in_file = [at for at in positions if at < len(source.names)]
        found = dict(zip(in_file, source.take(in_file, rows) if in_file else [], strict=True))
        return [found[at] if at in found else read([at])[0].take(rows) for at in positions]

    derived = values(len(formulas))
    tops = [_first_cells(column, len(source.head)) for column in derived.values()]
    added = {tuple(row): [top[at] for top in tops] for at, row in enumerate(source.head)}

    def widened(row: SheetRow) -> SheetRow:
        more = list(derived) if row.role == "names" else added.get(tuple(row.cells), [""] * len(derived))
        return replace(row, cells=[*row.cells, *more])

    kept: dict[str, Any] = {one.name: getattr(source, one.name) for one in fields(Table)}
    kept |= {"names": names, "read": read, "take_cells": take, "cache_key": PreparedKey(source.cache_key, preparation)}
    kept["head"] = [[*row, *(top[at] for top in tops)] for at, row in enumerate(source.head)]
    kept["sheet_rows"] = list(map(widened, source.sheet_rows))
    sources = {name: column.number_sources for name, column in derived.items()}
    return PreparedTable(**kept, source=source, number_sources=sources, ignores_weights=preparation.ignore_weights)


def _formulas(source: Table, preparation: Preparation) -> list[Formula]:
    formulas, known = [], source
    for name, text in preparation.derive:
        if not name.strip():
            raise Problem(f"The formula {quoted(text)} needs a name.", "derive")
        if label_key(name) in map(label_key, known.names):
            raise formula_problem(name, "needs another name: there is such a column already.")
        formulas.append(parse_formula(name, text, partial(known.require, option="derive")))
        known = replace(known, names=[*known.names, name])
    return formulas


def _meanings(table: Table, preparation: Preparation) -> dict[str, dict[str, Meaning]]:
    """By column, with "" for all of them."""
    found: dict[str, dict[str, Meaning]] = {}
    for meaning, column, value in preparation.answers:
        own = found.setdefault(column and table.require(column, meaning), {})
        if (other := own.setdefault(label_key(value), meaning)) != meaning:
            raise Problem(f"{quoted(value)} cannot be both {other} and {meaning}. Choose one.", meaning)
    return found


def _cells(name: str, column: Evaluated) -> Cells:
    operand = column.operand
    if operand.is_truth:
        codes = pc.cast(from_numbers(operand.values), "int8")
        return Cells(from_texts(["false", "true"]).take(codes), notes=column.notes)
    values, has_value = operand.values, ~np.isnan(operand.values)
    below, above = has_value & (operand.side < 0), has_value & (operand.side > 0)
    if operand.side.any():
        values = np.where(below | above, np.nan, values)
    sides, notes = place_limits(values, below, above, name)
    names = {side.stand_in: side.name() for side in sides}
    parsed = Numbers(values, names=names, notes=tuple(notes), censored=tuple(sides), is_final=True)
    return AnnotatedCells(numbers=from_numbers(values), stand_ins=names, notes=column.notes, parsed=parsed)


def _first_cells(column: Evaluated, rows: int) -> list[Cell]:
    operand = column.operand
    sides = np.broadcast_to(operand.side, operand.values.shape)[:rows].tolist()

    def cell(value: float, side: int) -> Cell:
        if np.isnan(value):
            return ""
        if operand.is_truth:
            return "true" if value else "false"
        return unnamed_limit(side) if side else value

    cells = list(map(cell, operand.values[:rows].tolist(), sides))
    return cells + [""] * (rows - len(cells))

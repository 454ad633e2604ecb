"""A column read as numbers. It is judged whole."""

import re
from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from roc_core.common.arrays import Array
from roc_core.common.formatting import listed, quoted
from roc_core.common.parallel import parallel_map
from roc_core.problem import Answer, Problem, Question
from roc_core.tables.table import Cells, Table
from roc_core.tables.values.affixes import unwrapped
from roc_core.tables.values.buffers import as_numpy
from roc_core.tables.values.columns import Numbers
from roc_core.tables.values.explaining import explained_numbers
from roc_core.tables.values.limits import place_limits
from roc_core.tables.values.meanings import annotated
from roc_core.tables.values.notation import Form, form_of
from roc_core.tables.values.shapes import Shaped, shaped
from roc_core.tables.values.words import common_words

PIECE = 1 << 17
EXAMPLES = 20


def numbers_of(cells: Cells, name: str, table: Table) -> Numbers:
    known = annotated(cells)
    numbers = explained_numbers(known.parsed or _as_written(known, name, table), known.meanings, name)
    return replace(numbers, is_percent=True) if known.is_percent else numbers


def _as_written(cells: Cells, name: str, table: Table) -> Numbers:
    stored = np.full(0, np.nan) if cells.numbers is None else as_numpy(cells.numbers, float, np.nan)
    if cells.text is None or cells.stand_ins is not None:
        is_final = cells.stand_ins is not None
        return Numbers(stored, names=cells.stand_ins or {}, is_final=is_final)
    size = len(cells.text)
    chunks = [cells.text.combine_chunks()] if size < PIECE else cells.text.chunks
    pieces = [c.slice(start, PIECE) for c in chunks for start in range(0, len(c), PIECE)]
    if cells.numbers is None and _may_be_plain(cells.text, table):
        try:
            return Numbers(_joined(pieces, size, lambda piece: pc.cast(piece, pa.float64())))
        except pa.ArrowInvalid:
            pass
    return _dressed(parallel_map(shaped, pieces, size=size), stored, name, table)


def _may_be_plain(text: pa.ChunkedArray, table: Table) -> bool:
    """Whether a point, if the column has any, is surely a decimal point."""
    if table.reading.decimal:
        return table.reading.decimal == "."
    if table.usual_decimal == "." and table.proven_decimal != ",":
        return True
    first = filter(None, map(form_of, text.slice(0, 100).drop_null().to_pylist()))
    return any(form.decimals == "." for form in first) or not pc.any(pc.match_substring(text, ".")).as_py()


def _joined(pieces: list[pa.Array], size: int, convert: Callable[[pa.Array], pa.Array]) -> Array:
    values = np.empty(size)
    starts = np.cumsum([0, *map(len, pieces)])

    def fill(index: int) -> None:
        values[starts[index] : starts[index + 1]] = as_numpy(convert(pieces[index]), float, np.nan)

    parallel_map(fill, range(len(pieces)), size=size)
    return values


def _dressed(pieces: list[Shaped], stored: Array, name: str, table: Table) -> Numbers:
    bare = unwrapped(pieces, name)
    pieces = bare.pieces
    forms = {form for piece in pieces for _, form in piece.forms.values()}

    def example(test: Callable[[Form], object]) -> str:
        wanted = set(filter(test, forms))
        rows = ((piece, piece.rows_of(wanted)) for piece in pieces)
        return next(quoted(piece.text[found.argmax()].as_py().strip()) for piece, found in rows if found.any())

    def rows_of(test: Callable[[Form], object]) -> Array:
        wanted = set(filter(test, forms))
        return np.concatenate([piece.rows_of(wanted) for piece in pieces])

    decimals = table.reading.decimal or _decimal_marks(forms, example, name, table)
    forms = {form for form in forms if set(form.decimals) & set(decimals)}
    size = sum(len(piece.codes) for piece in pieces)
    values = np.concatenate(parallel_map(lambda piece: piece.values(forms, decimals), pieces, size=size))
    is_word = [~piece.is_missing.take(piece.codes) & ~piece.rows_of(forms) for piece in pieces]
    words = pa.chunked_array([p.text.filter(w)[:1000] for p, w in zip(pieces, is_word, strict=True)]).unique()
    if len(stored):
        values = np.where(np.isnan(stored), values, stored)
    units = {form.unit for form in forms} - {""}
    if units and bare.unit:
        both = f"{quoted(min(units))} and in {quoted(bare.unit)}"
        raise Problem(f"Column {quoted(name)} has values in {both}. Convert them to one unit.")
    if len(units) > 1 or (units == {"%"} and (abs(values[~rows_of(lambda form: form.unit)]) > 0).any()):
        unit = min(units)
        raise Problem(
            f"Column {quoted(name)} has values with a {unit} sign, such as {example(lambda f: f.unit == unit)}, "
            "and others without, so they may be on different scales. Write them all the same way."
        )
    notes = _notes(name, decimals, forms, units, example)
    if bare.example:
        notes += (f"Column {quoted(name)} has values such as {quoted(bare.example)}, of which the number was read.",)
    examples = tuple(word.strip() for word in words[:EXAMPLES].to_pylist())
    if any(re.match(r"[\W_]*\d", word) for word in examples):
        notes += (
            f"Some values of {quoted(name)} hold digits but are not plain numbers. Leaving them out may bias it.",
        )
    words_mask = np.concatenate(is_word)
    numbers = Numbers(values, words_mask, examples, has_decimal_commas=decimals == ",", is_percent=units == {"%"})
    if forms or not np.isnan(stored).all():
        texts = pa.chunked_array([piece.text.filter(rows) for piece, rows in zip(pieces, is_word, strict=True)])
        numbers = replace(numbers, common_words=common_words(texts, np.flatnonzero(words_mask)))
    if not any(form.limit for form in forms):
        return replace(numbers, notes=notes)
    below, above = rows_of(lambda form: form.limit == "<"), rows_of(lambda form: form.limit == ">")
    sides, said = place_limits(values, below, above, name)
    names = {side.stand_in: side.name() for side in sides}
    return replace(numbers, names=names, censored=tuple(sides), notes=(*notes, *said))


Example = Callable[[Callable[[Form], object]], str]


def _decimal_marks(forms: set[Form], example: Example, name: str, table: Table) -> str:
    """Both marks, where each is used and neither can be a thousands separator."""
    proven = "".join(mark for mark in ".," if any(form.decimals == mark for form in forms))
    if len(proven) == 2 and any(form.grouped_under for form in forms):
        raise Problem(
            f"Column {quoted(name)} has {example(lambda form: form.decimals == '.')} and "
            f"{example(lambda form: form.decimals == ',')}, so it is unclear what "
            f"{example(lambda form: form.grouped_under)} means. Choose the decimal mark.",
            "decimal",
            [_decimal_question(name, example(lambda form: form.grouped_under))],
        )
    doubtful = {form.marks for form in forms if form.ambiguous}
    if not doubtful:
        return proven or "."
    is_usual = doubtful == {table.usual_decimal}
    settled = proven or table.proven_decimal or (table.usual_decimal if is_usual else None)
    # One stray "2,5" must not turn the decimals of a comma-separated file into thousands.
    is_slight = is_usual and settled != table.usual_decimal and not any(f.grouped_under == f.decimals for f in forms)
    if settled and not is_slight:
        return settled
    raise Problem(
        f"In column {quoted(name)}, {example(lambda form: form.ambiguous)} could have a decimal mark or a "
        "thousands separator, and the rest of the file does not settle it. Choose the decimal mark.",
        "decimal",
        [_decimal_question(name, example(lambda form: form.ambiguous))],
    )


def _decimal_question(name: str, example: str) -> Question:
    marks = {".": "A point, as in 1,234.5", ",": "A comma, as in 1.234,5"}
    answers = tuple(Answer(label, (("decimal", mark),)) for mark, label in marks.items())
    return Question(f"{quoted(name)} has values such as {example}. Which is the decimal mark?", answers)


def _notes(name: str, decimals: str, forms: set[Form], units: set[str], example: Example) -> tuple[str, ...]:
    found = [f"a {unit} sign, which was dropped" for unit in units]
    if decimals == ".,":
        found.append("both decimal points and decimal commas")
    elif decimals == "," and any("," in form.marks for form in forms):
        found.append("decimal commas")
    elif decimals == "." and not any(f.decimals == "." for f in forms) and any(f.marks == "." for f in forms):
        found.append(f"values such as {example(lambda form: form.marks == '.')}, read with a decimal point")
    if any(decimals in form.grouped_under for form in forms):
        found.append(f"thousands separators, as in {example(lambda form: decimals in form.grouped_under)}")
    return (f"Column {quoted(name)} has {listed(reversed(found))}.",) if found else ()

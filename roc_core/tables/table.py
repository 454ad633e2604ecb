"""A table, whatever the format that it came in."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Literal

import pyarrow as pa
import pyarrow.compute as pc

from roc_core.common.arrays import Array
from roc_core.common.formatting import listed, quoted, shortened
from roc_core.common.labels import label_key
from roc_core.common.properties import cached_property
from roc_core.problem import Answer, Problem
from roc_core.tables.arrow_columns import as_text, end_to_end, rows_of
from roc_core.tables.reading import Reading
from roc_core.tables.values.notation import form_of

Cell = str | float  # A float is a number that the format stores as one. An empty cell is "".
Row = Sequence[Cell]

MOST_COLUMNS = 25_000
HEAD_ROWS = 5_000
HEAD_CELLS = 100_000
HEAVY_BYTES = 32 << 20


@dataclass(frozen=True)
class Cells:
    """A whole column as its format holds it: text, stored numbers, or some of each.

    With `stand_ins`, the numbers were parsed before and are final; it names those that stand for a limit.
    """

    text: pa.ChunkedArray | None = None
    numbers: pa.ChunkedArray | None = None
    value_labels: Mapping[str, str] = field(default_factory=dict)
    stand_ins: Mapping[float, str] | None = None
    notes: tuple[str, ...] = ()  # What reading all the rows showed about the table.

    @property
    def whole(self) -> pa.ChunkedArray:
        """In one type: numbers if it holds nothing else, or else text."""
        if self.text is None or self.numbers is None:
            return self.numbers if self.text is None else self.text
        return pc.coalesce(self.text, pc.cast(self.numbers, pa.string()))

    def take(self, rows: Array) -> pa.ChunkedArray:
        """These rows in one type, with names in place of the numbers that stand for a limit."""
        text, numbers = (None if part is None else rows_of(part, rows) for part in (self.text, self.numbers))
        if self.stand_ins and numbers is not None and text is None:
            which = pc.index_in(numbers, pa.array(list(self.stand_ins), numbers.type))
            text = pc.take(pa.array(list(self.stand_ins.values())), which)
        if text is None or numbers is None:
            return numbers if text is None else text
        return pc.coalesce(text, as_text(numbers))

    @staticmethod
    def end_to_end(parts: Sequence["Cells"], lengths: Sequence[int]) -> "Cells":
        """The text and the numbers in so many first rows of each part."""
        text, numbers = [part.text for part in parts], [part.numbers for part in parts]
        return Cells(end_to_end(text, lengths), end_to_end(numbers, lengths))


@dataclass(frozen=True)
class SheetRow:
    """A row as the user's spreadsheet shows it: its number there, what it was taken for, and a cell for each column."""

    number: int
    role: Literal["title", "names", "units", "data", "summary", "other"]
    cells: Row


@dataclass(frozen=True)
class ValidationFile:
    """The added `column` that says which file a row is from, and the first file's columns that the second `lacks`."""

    column: str
    lacks: frozenset[str]


@dataclass(eq=False)
class Table:
    """`head` holds the first rows. `read` gives whole columns by position, without the empty rows.

    `reading` says how it was read, and `notes` what was guessed. `usual_decimal` is the mark that the
    format suggests where nothing in the file proves one.
    """

    kind: str
    names: list[str]
    head: list[Row]
    read: Callable[[Sequence[int]], list[Cells]]
    size: int
    reading: Reading = field(default_factory=Reading)
    notes: list[str] = field(default_factory=list)
    usual_decimal: str | None = "."
    sheets: Sequence[str] = ()
    memory_bytes: int = 0
    summary_rows: int = 0  # At the end.
    withheld: Sequence[tuple[str, int]] = ()  # Why, and how many, rows are not in the columns: units, or not shared.
    levels: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # Of ordered categoricals, lowest first.
    sheet_rows: Sequence[SheetRow] = ()  # The first rows, skipped ones too. Empty where the format has no layout.
    likely_layouts: Sequence[Answer] = ()  # Other ways to read it that the page offers, such as transposed.
    # From data rows' positions to their numbers in the user's spreadsheet. Without a layout, rows count from 1.
    row_numbers: Callable[[Array], Array] = field(default=lambda rows: rows + 1)
    # For `take`, where the format has a quicker or a more faithful way than `read`.
    take_cells: Callable[[Sequence[int], Array], list[pa.ChunkedArray]] | None = None
    count_column: str | None = None  # The variable of SPSS's Weight Cases.
    validation_file: ValidationFile | None = None
    # Equal for tables of equal content. Cache keys hold it rather than the table, which can then be freed.
    cache_key: Hashable = field(default_factory=object)

    def __post_init__(self) -> None:
        check_width(len(self.names))
        if not self.head or not self.names:
            raise Problem("The table is empty: it has no rows of data.", "header_row" if self.names else None)

    @property
    def nbytes(self) -> int:
        """It also stands for an open file, perhaps an unpacked one, so that the cache bounds those too."""
        return self.memory_bytes + 70 * len(self.names) * (len(self.head) + 3) + max(4 << 20, self.size // 8)

    @property
    def heavy(self) -> bool:
        return self.size > HEAVY_BYTES

    def take(self, positions: Sequence[int], rows: Array) -> list[pa.ChunkedArray]:
        """These rows of these columns, to be shown or saved as the file has them."""
        if self.take_cells:
            return self.take_cells(positions, rows)
        return [cells.take(rows) for cells in self.read(positions)]

    @cached_property
    def positions(self) -> dict[str, int]:
        return {name: position for position, name in enumerate(self.names)}

    def column_named(self, text: str) -> str | None:
        """The column with this name, or the only one that differs from it just in case or spaces."""
        if text in self.positions:
            return text
        alike = [name for name in self.names if label_key(name) == label_key(text)]
        return alike[0] if len(alike) == 1 else None

    def require(self, text: str, option: str) -> str:
        if (name := self.column_named(text)) is not None:
            return name
        if any(isinstance(cell, str) and cell.strip() == text for row in self.head[:10] for cell in row):
            raise Problem(f"{quoted(text)} is in a row that was read as data. Choose the header row.", "header_row")
        from difflib import get_close_matches

        # Shortened, since the time to compare two names grows with the square of their length.
        alike = get_close_matches(shortened(text), list(map(shortened, self.names)), 1)
        hint = f" Did you mean {quoted(alike[0])}?" if alike else ""
        columns = listed(map(quoted, self.names), most=20)
        others = [quoted(sheet) for sheet in self.sheets if sheet != self.reading.sheet]
        sheets = f" It may be on another sheet: {listed(others, most=5, last='or')}." if others and not alike else ""
        raise Problem(f"There is no column {quoted(text)}.{hint} The columns are {columns}.{sheets}", option)

    @cached_property
    def proven_decimal(self) -> str | None:
        """The decimal mark, if the first rows of all columns hold numbers that only one mark explains."""
        cells = (c for c in chain.from_iterable(self.head) if isinstance(c, str) and ("." in c or "," in c))
        forms = filter(None, map(form_of, islice(cells, 2_000)))
        proven = {form.decimals for form in forms if len(form.decimals) == 1}
        return proven.pop() if len(proven) == 1 else None


def check_width(columns: int) -> None:
    if columns > MOST_COLUMNS:
        raise Problem(f"The table has {columns:,} columns; the limit is {MOST_COLUMNS:,}. Keep those you need.")


def head_length(columns: int) -> int:
    return max(12, min(HEAD_ROWS, HEAD_CELLS // max(columns, 1)))

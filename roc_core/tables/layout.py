"""Where the header is among a table's first rows, and what its columns are called."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from statistics import median
from typing import Literal

from roc_core.common.formatting import counted, listed, number, quoted
from roc_core.common.labels import MISSING, label_key, normalized
from roc_core.problem import Problem
from roc_core.tables.reading import Reading
from roc_core.tables.table import Cell, Row, SheetRow
from roc_core.tables.values.notation import form_of

JUDGED_ROWS = 120
JUDGED_COLUMNS = 40
SHOWN_ROWS = 15
# A comment, a label, or a sentence cut at a comma.
_TITLE = re.compile(r"\A#|:\s*$|\A\S[^ \n]* .*\n ", re.MULTILINE)
_UNIT = re.compile(
    r"\S{0,8}/\S{1,8}( ?m[2²])?|[(\[].*[)\]]|%|-|no\.|years?|yrs?|months?|weeks?|days?|hours?|[kmμnp]?[gml]"
    r"|[cm]m|mm ?hg"
    r"|°[cf]|bpm|kpa|[μmnp]mol|fl|i?u|\w{1,9} ?= ?\w.*"
)

Merge = tuple[tuple[int, int], tuple[int, int]]  # The first and the last cell, each as row and column.


@dataclass(frozen=True)
class Layout:
    """Positions among the first rows. The names take no row, one, or two; `header` has them joined."""

    name_rows: tuple[int, ...]
    header: Row
    start: int
    units_row: int | None = None

    @property
    def header_row(self) -> int:
        return self.name_rows[-1] + 1 if self.name_rows else 0

    @property
    def withheld(self) -> list[tuple[str, int]]:
        return [] if self.units_row is None else [("the row under the names holds units", 1)]

    def sheet_rows(self, rows: Sequence[Row], kept: Sequence[int], end: int, summaries: int) -> list[SheetRow]:
        """The table stops before `end`, and the last `summaries` of its filled rows are totals or the like."""
        totals = (
            [r for r in range(self.start, min(end, len(rows))) if extent(rows[r])][-summaries:] if summaries else []
        )

        def role(r: int) -> Literal["title", "names", "units", "data", "summary", "other"]:
            if r in self.name_rows:
                return "names"
            if r >= end or not extent(rows[r]):
                return "other"
            if r < self.start:
                return "units" if r == self.units_row else "title"
            return "summary" if r in totals else "data"

        shown = rows[: max(SHOWN_ROWS, self.start + 5)]
        return [SheetRow(r + 1, role(r), kept_cells(row, kept)) for r, row in enumerate(shown)]


def kept_cells(row: Row, kept: Sequence[int]) -> Row:
    """Those in the columns `kept`, with a question mark for each byte that could not be decoded."""
    cells = [row[c] if c < len(row) else "" for c in kept]
    if "".join(map(str, cells)).isascii():
        return cells
    return [cell.encode(errors="replace").decode() if isinstance(cell, str) else cell for cell in cells]


def text_of(cell: Cell) -> str:
    return cell if isinstance(cell, str) else number(cell)


def is_empty(cell: Cell) -> bool:
    return isinstance(cell, str) and not cell.strip()


def is_number(cell: Cell) -> bool:
    return not isinstance(cell, str) or form_of(cell) is not None


def extent(row: Row) -> int:
    """The row's length without its trailing empty cells."""
    return next((length for length in range(len(row), 0, -1) if not is_empty(row[length - 1])), 0)


def locate(rows: Sequence[Row], reading: Reading, notes: list[str], merges: Sequence[Merge] = ()) -> Layout:
    """Where the names, the units and the data are."""
    filled = [position for position, row in enumerate(rows) if extent(row)]
    if not filled:
        raise Problem("The table is empty.")
    if (given := reading.header_row) is not None:
        if given > len(rows) or (given and not extent(rows[given - 1])):
            raise Problem(f"Row {given:,} holds no column names. Choose another header row.", "header_row")
        header, start = given - 1 if given else None, given
    elif reading.transpose:
        sizes = {r: _size(rows[r]) for r in filled[:JUDGED_ROWS]}
        usual = median(sizes.values())
        header = next(r for r, size in sizes.items() if 2 * size > usual)
        start = header + 1
    else:
        header, start = _guess(rows, _first_block(rows, filled[:JUDGED_ROWS]))
    layout = Layout(() if header is None else (header,), [] if header is None else rows[header], start)
    if header is not None and not reading.transpose:
        layout = _with_second_rows(rows, header, [r for r in filled if r > header][:JUDGED_ROWS], merges)
    if given is None and header is None:
        notes.append("The table has no header, so its columns are called column_1, column_2 and so on.")
    if given is None and (skipped := sum(r < min((*layout.name_rows, start)) for r in filled)):
        notes.append(f"Skipped {counted(skipped, 'row')} of titles above the table.")
    if len(layout.name_rows) == 2:
        notes.append(f"The names in rows {layout.header_row - 1:,} and {layout.header_row:,} were joined.")
    return layout


def _size(row: Row) -> int:
    return sum(not is_empty(cell) for cell in row)


def _first_block(rows: Sequence[Row], filled: list[int]) -> list[int]:
    """Without the rows after a whole table and a gap, so that a longer second table does not supply the header."""
    names, data = 0, list[Row]()
    for index, r in enumerate(filled):
        row = rows[r][:JUDGED_COLUMNS]
        if any(map(is_number, row)):
            data += [row] if 2 * _size(row) > names > 1 else []
            continue
        # An instrument's settings are also a block, but of labels that each have one value.
        if len(data) > 3 and r > filled[index - 1] + 1 and (names > 2 or len({d[0] for d in data}) < len(data)):
            return filled[:index]
        names, data = _size(row), []
    return filled


def _with_second_rows(rows: Sequence[Row], header: int, below: list[int], merges: Sequence[Merge]) -> Layout:
    """A header can go on in the row above or below it, and be followed by units."""
    layout = Layout((header,), rows[header], header + 1)
    body = [rows[r] for r in below[1:13]]
    for upper in (header, header - 1) if body else ():
        if upper >= 0 and (names := _joined_names(rows[upper], rows[upper + 1], upper, body, merges)):
            layout = Layout((upper, upper + 1), names, upper + 2)
            break
    below = [r for r in below if r >= layout.start]
    if len(below) > 1 and _is_units(rows[below[0]], [rows[r] for r in below[1:13]]):
        return Layout(layout.name_rows, layout.header, below[0] + 1, below[0])
    return layout


def _words_over_numbers(row: Row, body: Sequence[Row]) -> list[str]:
    keys = ((c, label_key(text_of(cell))) for c, cell in enumerate(row[:500]) if not is_number(cell))
    return [
        key
        for c, key in keys
        if key not in MISSING and 2 * sum(c < len(b) and is_number(b[c]) for b in body) > len(body)
    ]


def _is_units(row: Row, body: Sequence[Row]) -> bool:
    """A subject would have a number, or a label that other subjects have."""
    cells = [(c, cell) for c, cell in enumerate(row[:500]) if not is_empty(cell) and cell != "-"]
    if any(is_number(cell) and not _UNIT.fullmatch(label_key(text_of(cell))) for _, cell in cells):
        return False
    words = _words_over_numbers(row, body)
    units = [word for word in words if word != "-" and _UNIT.fullmatch(word)]
    is_shared = any(c < len(other) and other[c] == cell for other in body for c, cell in cells)
    return bool(units) and 3 * len(units) >= len(words) and not is_shared


def _joined_names(upper: Row, lower: Row, position: int, body: Sequence[Row], merges: Sequence[Merge]) -> Row | None:
    """Such as "Day 3 CRP", if the lower row does not name every column by itself."""
    width = max(extent(upper), extent(lower))
    tops, names = ([text_of(cell).strip() for cell in (*row, *[""] * width)[:width]] for row in (upper, lower))
    own = [(first, last) for first, last in merges if first[0] == position]
    spans = {first[1]: last[1] for first, last in own if last[0] == position and last[1] > first[1]}
    is_certain = bool(spans) and any(last[0] == position + 1 for _, last in own)
    groups, start = list(tops), 0
    for c in range(1, width):
        if tops[c]:
            start = c
        elif names[c] and names[start] and (not spans or c <= spans.get(start, start)):
            groups[c] = tops[start]
    if not is_certain:
        is_title = _size(tops) < 2 and (bool(tops[0]) or not spans)
        if is_title or groups == tops or any(map(is_number, lower)) or _is_units(lower, body):
            return None
        has_repeats = len(set(filter(None, names))) < _size(names)
        has_gaps = any(top and not name for top, name in zip(tops, names, strict=True))
        if not (has_repeats or has_gaps) or len(_words_over_numbers(lower, body)) < 2:
            return None
    joined = [f"{group} {name}".strip() for group, name in zip(groups, names, strict=True)]
    return joined if is_certain or len(set(filter(None, joined))) == _size(joined) else None


def _guess(rows: Sequence[Row], filled: list[int]) -> tuple[int | None, int]:
    """The header is the row with the most cells that are unlike the rest of their columns."""
    width = max(extent(rows[position]) for position in filled)
    half = JUDGED_COLUMNS // 2
    judged = sorted({*range(min(half, width)), *range(max(0, width - half), width)})
    grid = [[rows[p][c] if c < len(rows[p]) else "" for c in judged] for p in filled]
    keys = [tuple(label_key(text_of(cell)) for cell in row) for row in grid]
    numbers = [[is_number(cell) for cell in row] for row in grid]
    sizes = [sum(map(bool, row)) for row in keys]
    body = range(len(grid) // 2, len(grid))
    numeric = [
        2 * sum(numbers[r][c] for r in body) >= max(1, sum(keys[r][c] not in MISSING for r in body))
        for c in range(len(judged))
    ]
    # Whole rows count once, since files joined end to end repeat their header.
    seen = [Counter(column) for column in zip(*set(keys), strict=True)]

    def names_in(r: int) -> int:
        unlike = (not numbers[r][c] if numeric[c] else seen[c][key] == 1 for c, key in enumerate(keys[r]))
        return len({key for key, odd in zip(keys[r], unlike, strict=True) if odd and key not in MISSING})

    def is_all_names(r: int) -> bool:
        return not any(numbers[r]) and all(seen[c][k] == 1 for c, k in enumerate(keys[r]) if k)

    def merit(r: int) -> tuple[int, int]:
        """Names are shorter than titles, and a header tends to follow an empty row."""
        texts = [text_of(cell) for cell in grid[r] if not is_empty(cell)]
        set_apart = r > 0 and filled[r] > filled[r - 1] + 1
        return names_in(r) + set_apart - bool(_TITLE.search("\n".join(texts))), -len("".join(texts))

    usual = median(sizes[r] for r in body)
    first = next(r for r, size in enumerate(sizes) if size >= min(2, usual) and 2 * size >= usual)
    header = first
    for r in range(first + 1, len(grid) - 1):
        if sum(any(numbers[above]) and sizes[above] >= usual > 2 for above in range(first, r)) > 2:
            break  # The data have begun.
        is_units = 2 * sum(bool(_UNIT.fullmatch(key)) for key in keys[r]) >= sizes[r]
        if r == header + 1 and sizes[header] >= sizes[r] > 2 and names_in(header) == sizes[header]:
            is_units = is_units or _is_units(grid[r], grid[r + 1 : r + 13])
        if is_all_names(r) and not is_units and keys[r] != keys[header] and any(numeric) and merit(r) > merit(header):
            header = r
    if keys[header][:3] == ("", "0", "1"):  # pandas numbers the columns that have no names.
        return filled[header], filled[header] + 1
    others = [names_in(r) for r in range(header + 1, len(grid))]
    holds_a_code = any(numbers[header][c] and seen[c][key] > 2 for c, key in enumerate(keys[header]))
    if not any(numbers[header]) or not others or names_in(header) - holds_a_code > median(others):
        return filled[header], filled[header] + 1
    return None, filled[first]


def column_names(header: Row, width: int, notes: list[str]) -> list[str]:
    """Trimmed, none blank and no two alike."""
    given = [normalized("NFC", " ".join(text_of(c).replace("\ufeff", "").split())) for c in header]
    given = (given + [""] * width)[:width]
    names: dict[str, None] = {}
    taken, renamed = set(given), []
    suffixes = defaultdict[str, Iterator[int]](lambda: count(2))
    for position, name in enumerate(given, 1):
        unique = stem = name or f"column_{position}"
        while unique in names or (unique != name and unique in taken):
            unique = f"{stem}_{next(suffixes[stem])}"
        names[unique] = None
        renamed += [unique] if name and unique != name else []
    if renamed:
        notes.append(f"Repeated column names were numbered: {listed(map(quoted, renamed), most=5)}.")
    return list(names)

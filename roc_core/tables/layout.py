"""Where the header is among a table's first rows, and what its columns are called."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import count, pairwise
from statistics import median

from roc_core.common.formatting import counted, listed, number, quoted
from roc_core.common.labels import MISSING, label_key, normalized
from roc_core.problem import Problem
from roc_core.tables.table import Cell, Row
from roc_core.tables.values.notation import form_of

JUDGED_ROWS = 120
JUDGED_COLUMNS = 40
LAST_ROWS = 20
# A comment, a label, or a sentence cut at a comma.
_TITLE = re.compile(r"\A#|:\s*$|\A\S[^ \n]* .*\n ", re.MULTILINE)
_UNIT = re.compile(r"\S{0,6}/\S{1,6}|[(\[].*[)\]]|%|-|no\.|years?|days?|[kmμn]?[gml]|cm|mmhg")
_SUMMARY = re.compile(
    r"(grand |sub)?(totals?|sum|mean|average|avg|median|min(imum)?|max(imum)?|sd|std|stdev|count"
    r"|summe|gesamt|mittelwert|moyenne):?"
)


def text_of(cell: Cell) -> str:
    return cell if isinstance(cell, str) else number(cell)


def is_empty(cell: Cell) -> bool:
    return isinstance(cell, str) and not cell.strip()


def is_number(cell: Cell) -> bool:
    return not isinstance(cell, str) or form_of(cell) is not None


def extent(row: Row) -> int:
    """The row's length without its trailing empty cells."""
    return next((length for length in range(len(row), 0, -1) if not is_empty(row[length - 1])), 0)


def locate(rows: Sequence[Row], header_row: int | None, notes: list[str]) -> tuple[int | None, int]:
    """The positions of the header, if there is one, and of the first row of data."""
    filled = [position for position, row in enumerate(rows) if extent(row)][:JUDGED_ROWS]
    if not filled:
        raise Problem("The table is empty.")
    if header_row is not None:
        if header_row > len(rows) or (header_row and not extent(rows[header_row - 1])):
            raise Problem(f"Row {header_row:,} holds no column names. Choose another header row.", "header_row")
        return header_row - 1 if header_row else None, header_row
    header, start = _guess(rows, filled)
    if header is None:
        notes.append("The table has no header, so its columns are called column_1, column_2 and so on.")
    if skipped := sum(position < (start if header is None else header) for position in filled):
        notes.append(f"Skipped {counted(skipped, 'row')} of titles above the table.")
    for position, following in pairwise(p for p, row in enumerate(rows) if p >= start and extent(row)):
        is_new = (
            following > position + 1
            and not any(map(is_number, rows[following]))
            and any(map(is_number, rows[position]))
        )
        if is_new and any(any(map(is_number, row)) for row in rows[following : following + 5]):
            notes.append(f"Row {following + 1:,} may begin a second table. Its rows were read as part of the first.")
            break
    return header, start


def summary_rows(head: Sequence[Row], last: Sequence[Row]) -> int:
    """How many of the `last` rows are, or lie below, a total, a mean or the like."""

    def label(row: Row) -> str:
        return next((label_key(text_of(cell)) for cell in row if not is_empty(cell)), "")

    count = 0
    for position, row in enumerate(reversed(last), 1):
        if _SUMMARY.fullmatch(label(row)):
            count = position
        elif any(map(is_number, row)):
            break
    # A table can also be about things called "average", and its last subject can be called Max.
    labels = [label(row) for row in last[len(last) - count :]]
    uses = Counter(map(label, head[:JUDGED_ROWS])) | Counter(labels) if count else Counter()
    is_name = labels in (["max"], ["min"], ["sum"])
    return count if count < len(head) and not is_name and all(uses[text] == 1 for text in labels) else 0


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

"""Which of a table's first rows holds the names, where the user has not said."""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import median

from roc_core.common.labels import MISSING, label_key
from roc_core.tables.rows import count_filled, extent, is_empty, is_number, text_of
from roc_core.tables.table import Row
from roc_core.tables.units import UNIT, is_units_row

JUDGED_COLUMNS = 40
# A comment, a label, or a sentence cut at a comma.
_TITLE = re.compile(r"\A#|:\s*$|\A\S[^ \n]* .*\n ", re.MULTILINE)


def guess_header(rows: Sequence[Row], filled: list[int]) -> tuple[int | None, int]:
    """The header is the row with the most cells that are unlike the rest of their columns.

    Gives its position, or None if there is none, and where the rows under it start. `filled` are the rows to judge.
    """
    filled = _first_block(rows, filled)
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
        is_units = 2 * sum(bool(UNIT.fullmatch(key)) for key in keys[r]) >= sizes[r]
        if r == header + 1 and sizes[header] >= sizes[r] > 2 and names_in(header) == sizes[header]:
            is_units = is_units or is_units_row(grid[r], grid[r + 1 : r + 13])
        if is_all_names(r) and not is_units and keys[r] != keys[header] and any(numeric) and merit(r) > merit(header):
            header = r
    if keys[header][:3] == ("", "0", "1"):  # pandas numbers the columns that have no names.
        return filled[header], filled[header] + 1
    others = [names_in(r) for r in range(header + 1, len(grid))]
    holds_a_code = any(numbers[header][c] and seen[c][key] > 2 for c, key in enumerate(keys[header]))
    if not any(numbers[header]) or not others or names_in(header) - holds_a_code > median(others):
        return filled[header], filled[header] + 1
    return None, filled[first]


def _first_block(rows: Sequence[Row], filled: list[int]) -> list[int]:
    """Without the rows after a whole table and a gap, so that a longer second table does not supply the header."""
    names, data = 0, list[Row]()
    for index, r in enumerate(filled):
        row = rows[r][:JUDGED_COLUMNS]
        if any(map(is_number, row)):
            if 2 * count_filled(row) > names > 1:
                data.append(row)
            continue
        # An instrument's settings are also a block, but of labels that each have one value.
        if len(data) > 3 and r > filled[index - 1] + 1 and (names > 2 or len({d[0] for d in data}) < len(data)):
            return filled[:index]
        names, data = count_filled(row), []
    return filled

"""A second table under the first."""

from collections.abc import Sequence

from roc_core.common.labels import MISSING, label_key
from roc_core.tables.layout import JUDGED_ROWS
from roc_core.tables.rows import extent, is_empty, is_number, text_of
from roc_core.tables.table import Row

ROWS_LOOKED_AT = 12


def second_table(rows: Sequence[Row], header: Row) -> int | None:
    """Its position among these rows of data. It follows an empty row, or has a title and repeats the header."""
    first = [row for row in rows[:JUDGED_ROWS] if extent(row)]
    for position in range(len(rows) - 2):
        row, following = rows[position : position + 2]
        if not extent(row):
            if extent(following) and not any(map(is_number, following[1:])):
                above = first[: sum(extent(other) > 0 for other in rows[: min(position, JUDGED_ROWS)])]
                if above and begins_table(rows[position + 1 : position + ROWS_LOOKED_AT], header, above):
                    return position + 1
        elif position and extent(row) == 1 < extent(header) and not is_number(row[0]):
            is_repeat = following[:1] == header[:1] and _keys(following) == _keys(header)
            if is_repeat:
                return position
    return None


def begins_table(rows: Sequence[Row], header: Row, above: Sequence[Row]) -> bool:
    """Whether these rows are perhaps titles, then names, then data. `above` are rows of the first table."""
    rows = [row for row in rows if extent(row)]
    for position, row in enumerate(rows[:-1]):
        keys = _keys(row)
        if len(keys) < 2:
            continue
        if keys == _keys(header):
            return True
        if any(map(is_number, row)):
            return False
        below = rows[position + 1 :]
        # A subject with a word for a score shares its class, or more, with other rows.
        is_new = all(keys.isdisjoint(_keys(other)) for other in (*above, *below) if any(map(is_number, other)))
        is_full = len(keys) + is_empty(row[0]) >= len(_keys(below[0]))
        if is_new and is_full and any(map(is_number, below[0])):
            return True
    return False


def second_table_note(row_number: int) -> str:
    return f"Row {row_number:,} may begin a second table, so only the rows above it were read."


def _keys(row: Row) -> set[tuple[int, str]]:
    keys = enumerate(label_key(text_of(cell)) for cell in row)
    return {(column, key) for column, key in keys if key not in MISSING}

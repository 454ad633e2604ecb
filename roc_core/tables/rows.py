"""What a cell, or a row of cells, holds."""

from collections.abc import Sequence

from roc_core.common.formatting import number
from roc_core.tables.table import Cell, Row
from roc_core.tables.values.notation import form_of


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
    length = len(row)
    while length and is_empty(row[length - 1]):
        length -= 1
    return length


def count_filled(row: Row) -> int:
    return sum(not is_empty(cell) for cell in row)

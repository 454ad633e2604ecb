"""A row of units under the names."""

import re
from collections.abc import Sequence

from roc_core.common.labels import MISSING, label_key
from roc_core.tables.rows import is_empty, is_number, text_of
from roc_core.tables.table import Row

UNIT = re.compile(
    r"\S{0,8}/\S{1,8}( ?m[2²])?|[(\[].*[)\]]|%|-|no\.|years?|yrs?|months?|weeks?|days?|hours?|[kmμnp]?[gml]"
    r"|[cm]m|mm ?hg"
    r"|°[cf]|bpm|kpa|[μmnp]mol|fl|i?u|\w{1,9} ?= ?\w.*"
)


def words_over_numbers(row: Row, body: Sequence[Row]) -> list[str]:
    keys = ((c, label_key(text_of(cell))) for c, cell in enumerate(row[:500]) if not is_number(cell))
    return [
        key
        for c, key in keys
        if key not in MISSING and 2 * sum(c < len(b) and is_number(b[c]) for b in body) > len(body)
    ]


def is_units_row(row: Row, body: Sequence[Row]) -> bool:
    """A subject would have a number, or a label that other subjects have."""
    cells = [(c, cell) for c, cell in enumerate(row[:500]) if not is_empty(cell) and cell != "-"]
    if any(is_number(cell) and not UNIT.fullmatch(label_key(text_of(cell))) for _, cell in cells):
        return False
    words = words_over_numbers(row, body)
    units = [word for word in words if word != "-" and UNIT.fullmatch(word)]
    is_shared = any(c < len(other) and other[c] == cell for other in body for c, cell in cells)
    return bool(units) and 3 * len(units) >= len(words) and not is_shared

"""What the user has said that a column's codes and words mean."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from roc_core.common.formatting import counted, quoted
from roc_core.tables.table import Cells
from roc_core.tables.values.columns import Meaning, Numbers

Meanings = Mapping[str, Meaning]  # By each value's `label_key`.

PHRASES: dict[Meaning, str] = {
    "missing": "missing",
    "measured": "a measured value",
    "below": "below every measured value",
    "above": "above every measured value",
}


@dataclass(frozen=True)
class AnnotatedCells(Cells):
    """Cells, with what is known of them from outside the file. `parsed` is a column that needs no more reading."""

    meanings: Meanings = field(default_factory=dict)
    parsed: Numbers | None = None
    is_percent: bool = False


def annotated(cells: Cells) -> AnnotatedCells:
    return cells if isinstance(cells, AnnotatedCells) else AnnotatedCells(**vars(cells))


def meaning_note(column: str, value: str, rows: int, meaning: Meaning) -> str:
    return f"In column {quoted(column)}, {quoted(value)} ({counted(rows, 'row')}) was taken as {PHRASES[meaning]}."

"""A typed table of counts. It becomes an ordinary upload with a count column."""

import csv
import io
from typing import Annotated, Any

from dash import html
from pydantic import Field, TypeAdapter, ValidationError

from roc_core.common.formatting import quoted
from roc_core.common.labels import MISSING, label_key
from roc_core.problem import Problem
from roc_core.ui.controls import Layout, form_dialog, native
from roc_core.ui.view import Edit

NAME = "Typed counts"
MOST_GRADES = 30
_Text = Annotated[str, Field(max_length=100)]
_ROWS = TypeAdapter(Annotated[list[tuple[_Text, _Text, _Text]], Field(max_length=MOST_GRADES)])


def layout() -> Layout:
    return form_dialog(
        "counts",
        "Type a table of counts",
        html.P("How many subjects had each result? Put the result that points to the condition first."),
        native("CountsGrid", "counts-grid", most=MOST_GRADES),
        submit="Draw the curve",
    )


def as_upload(sent: Any) -> tuple[bytes, list[Edit]]:
    """A CSV file, and the edits that set it up. Each row sent has a result, and its counts with and without."""
    try:
        rows = [[cell.strip() for cell in row] for row in _ROWS.validate_python(sent)]
    except ValidationError:
        raise Problem(f"The table can have {MOST_GRADES} results, of up to 100 characters each.") from None
    rows = [row for row in rows if any(row)]
    grades = [grade for grade, *_ in rows]
    _check_grades(grades)
    counts = [(_count(grade, present), _count(grade, absent)) for grade, present, absent in rows]
    for side, total in zip(("with", "without"), map(sum, zip(*counts, strict=True)), strict=True):
        if not total:
            raise Problem(f"Nobody is counted {side} the condition. A curve needs both classes.")
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["Condition", "Result", "Count"])
    for grade, (present, absent) in zip(grades, counts, strict=True):
        writer.writerows([("present", grade, present), ("absent", grade, absent)])
    edits: list[Edit] = [
        ("header_row", "1"),
        ("outcome", "Condition"),
        ("positive-one", "present"),
        ("score", ["Result"]),
        ("count", "Count"),
        ("direction", "higher"),
        ("levels", grades[::-1]),
    ]
    return text.getvalue().encode(), edits


def _check_grades(grades: list[str]) -> None:
    keys = [label_key(grade) for grade in grades]
    if len(grades) < 2:
        raise Problem("Fill in two results or more.")
    for grade, key in zip(grades, keys, strict=True):
        if not grade:
            raise Problem("Give each result a name, such as 3 or Suspicious.")
        if key in MISSING:
            raise Problem(f"{quoted(grade)} would be read as a missing value. Give that result another name.")
        if keys.count(key) > 1:
            raise Problem(f"Two results are named {quoted(grade)}. Give each its own name.")


def _count(grade: str, text: str) -> int:
    if not (text.isdecimal() and len(text) < 10):
        found = f"not {quoted(text)}" if text else "even if it is 0"
        raise Problem(f"Each count for {quoted(grade)} must be a whole number, {found}.")
    return int(text)

"""Totals, means and the like under a table's last subject."""

import re
from collections import Counter
from collections.abc import Sequence

from roc_core.common.formatting import counted, listed, quoted
from roc_core.common.labels import label_key
from roc_core.problem import Answer, Problem, Question
from roc_core.tables.layout import JUDGED_ROWS
from roc_core.tables.reading import Reading
from roc_core.tables.rows import is_empty, is_number, text_of
from roc_core.tables.table import Row
from roc_core.tables.values.notation import typed_value

LAST_ROWS = 20
_PLAIN = (
    r"(grand |sub)?totals?|(geometric |geo)?mean|average|avg|median|minimum|maximum|range|iqr|interquartile range"
    r"|std|stdev|st(d|andard)?\.? ?(dev|deviation|err|error)\.?|variance|count|95 ?% ?ci|(lower|upper) quartile"
    r"|\d\d?(st|nd|rd|th) (percentile|quartile)|summe|gesamt|mittelwert|moyenne"
)
# A subject can also be called by one of these.
_SHORT = r"min\.?|max\.?|sum|n|s\.?d\.?|s\.?e\.?m?\.?|%?cv ?%?|mode|var|q[13]"
_WORD = rf"(?:{_PLAIN}|{_SHORT})"
_SURE = re.compile(rf"({_PLAIN}|{_WORD}\W+{_WORD}\)?)( ?\(.*\))?:?")
_ANY = re.compile(rf"{_WORD}(\W+{_WORD}\)?)?( ?\(.*\))?:?")
_OPENS = re.compile(rf"{_WORD}\W")


def summary_rows(head: Sequence[Row], last: Sequence[Row], reading: Reading) -> int:
    """How many of the `last` rows are, or lie below, a total, a mean or the like. Asks where that is in doubt."""
    if reading.footer_rows is not None or reading.transpose:
        return reading.footer_rows or 0
    labels = [_label(row) for row in last]
    uses = Counter(map(_label, head[:JUDGED_ROWS])) | Counter(labels)
    # A word stands out where the rows begin with a number. A table can also be about things called "average".
    begin_with_numbers = 2 * sum(is_number(_label(row)) for row in head[:5]) > len(head[:5])
    marked = [
        uses[label] == 1 and bool(_ANY.fullmatch(label) or (begin_with_numbers and _OPENS.match(label)))
        for label in labels
    ]
    sure = [r for r, label in enumerate(labels) if marked[r] and (begin_with_numbers or _SURE.fullmatch(label))]

    def start_of_run(end: int) -> int:
        start = end
        for r in reversed(range(end)):
            if marked[r]:
                start = r
            elif any(map(is_number, last[r])):
                break
        return start

    start = start_of_run(len(last))
    if sure and sure[0] < start:  # Rows that may be subjects follow a summary.
        start, is_certain = start_of_run(sure[0] + 1), False
    else:
        is_certain = bool(sure) or {"min", "max"} <= {label.rstrip(".:") for label in labels[start:]}
    count = len(last) - start
    if not 0 < count < len(head):
        return 0
    if is_certain:
        return count
    if count == 1 and _is_contradicted(labels[-1], last[-1], head[:-1]):
        return 0
    raise _asking(last[start:])


def _first_text(row: Row) -> str:
    return next((text_of(cell).strip() for cell in row if not is_empty(cell)), "")


def _label(row: Row) -> str:
    return label_key(_first_text(row))


def _is_contradicted(label: str, row: Row, above: Sequence[Row]) -> bool:
    """Someone called Max need not have the highest values."""
    sign = {"max": 1, "sum": 1, "min": -1}.get(label)
    pairs = (map(typed_value, map(text_of, pair)) for other in above for pair in zip(row, other, strict=False))
    return sign is not None and any(a is not None and b is not None and sign * a < sign * b for a, b in pairs)


def _asking(rows: Sequence[Row]) -> Problem:
    names = listed((quoted(_first_text(row)) for row in rows), most=5)
    text = f"The table ends in {counted(len(rows), 'row')} that may be subjects or summaries: {names}."
    answers = (
        Answer("Summaries: leave them out", (("footer_rows", len(rows)),)),
        Answer("Subjects: keep them", (("footer_rows", 0),)),
    )
    message = f"{text} Say how many last rows to leave out: {len(rows)}, or 0 for none."
    return Problem(message, "footer_rows", [Question(text, answers)])

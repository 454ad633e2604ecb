"""Columns to start with, from their names and first values. Never from their AUC, which would flatter it."""

import re
from itertools import pairwise

from roc_core.analysis.classes import conventional_positive
from roc_core.analysis.spec import Spec
from roc_core.common.labels import MISSING, Label, label_key
from roc_core.tables.rows import is_number, text_of
from roc_core.tables.table import Cell, Table
from roc_core.tables.values.notation import typed_value

JUDGED = 60
FIRST_ROWS = 200
_OUTCOME = re.compile(
    r"\b(outcome|label|target|truth|true|actual|observed|diagnosis|disease|survived|death|died|event|status"
    r"|class|response|y|gold|reference|fraud|default|churn)s?\b"
)
_SCORE = re.compile(r"\b(score|prob\w*|pred\w*|risk|p|yhat|logit|(bio)?marker|value|result|rating|level|s|x)s?\b")
_NEITHER = re.compile(r"\b(id|index|row|no|nr|number|sex|gender|split|fold|count|n|year|date|column 1)\b")
_BACKGROUND = re.compile(r"\b(age|height|weight)\b")
_ID = re.compile(
    r"\b(ids?|identifier|uuid|mrn|accession|barcode|zip|postcode|phone|(pat|patient|subj|subject|case|p|u)id)\b"
    r"|^(patient|subject|participant|case|record|sample|specimen|study|serial|row|hospital)( (no|nr|num|number|code))?$"
    r"|^(no|nr|index|unnamed 0)$"
)
_TIME = re.compile(
    r"\b(follow ?up|fu|fu ?time|surv(ival)? ?time|tte|os|pfs|dfs|rfs|date|timestamp)\b"
    r"|\b(time|days|weeks|months|years) (to|until|of follow)\b|\b(survival|event|censor\w*) (time|days|months|years)\b"
    r"|^(time|t|days?|weeks|months|years|survival|duration)( (in )?(d|days|weeks|months|years|yrs))?$"
)
_WORD_BREAK = re.compile(r"[\W_]+|(?<=[a-z])(?=[A-Z0-9])")
_FIRST_NUMBER = re.compile(r"(?:[\w.]{0,20}[(\[]+|[<>≤≥*$€£ ]{0,3})([-+−]?[\d.,]{1,30})(?![-/:\d.,])")


def suggested(spec: Spec, table: Table) -> Spec:
    words = {name: name_words(name) for name in table.names}
    named = [name for name in table.names if _OUTCOME.search(words[name]) or _SCORE.search(words[name])]
    judged = {*named[:JUDGED], *table.names[:JUDGED], *table.names[-JUDGED:]}
    values = {name: _values(table, name) for name in table.names if name in judged}

    def as_outcome(name: str) -> int:
        if len(values[name]) > 12 or _ID.search(words[name]):
            return 0
        keys = {label_key(text_of(value)) for value in values[name]} - MISSING
        conventional = conventional_positive([Label(key, 1) for key in keys]) is not None
        by_name = bool(_OUTCOME.search(words[name])) and not _SCORE.search(words[name]) and len(keys) > 0
        against = bool(_NEITHER.search(words[name]) or _SCORE.search(words[name]))
        return 3 * by_name + 3 * (len(keys) == 2) + conventional - 2 * against

    def as_score(name: str) -> float:
        is_named = bool(_SCORE.search(words[name]))
        if name == outcome or _is_time(words[name]) or is_identifier(table, name):
            return 0
        numbers = set(first_numbers(table, name))
        first = values[name][:20]
        words_among = sum(_roughly(cell) is None for cell in first)
        if 2 * words_among >= len(first):
            return int(is_named)
        # A measurement has more different values than a grade, and a marker is likelier meant than an age.
        # Many words among the numbers suggest codes, such as ticket numbers.
        detail = (len(numbers) > 2) + (len(numbers) > 10) - 0.5 * (words_among > 2)
        against = 4 * bool(_NEITHER.search(words[name])) + bool(_BACKGROUND.search(words[name]))
        return 5 + 3 * is_named + detail - against

    outcome = _best({name: as_outcome(name) for name in values})
    score = _best({name: as_score(name) for name in values})
    return spec.with_options(outcome=outcome, score=(score,) if score else ())


def _best(merits: dict[str, float]) -> str | None:
    return max((name for name in merits if merits[name] > 0), key=merits.__getitem__, default=None)


def name_words(name: str) -> str:
    return _WORD_BREAK.sub(" ", name).lower()


def first_numbers(table: Table, name: str) -> list[float]:
    """Roughly read, with any unit or flag passed over. It is enough to tell what kind of column this is."""
    cells = (row[table.positions[name]] for row in table.head[:FIRST_ROWS])
    return [value for value in map(_roughly, cells) if value is not None]


def _roughly(cell: Cell) -> float | None:
    if not isinstance(cell, str):
        return cell
    if not (found := _FIRST_NUMBER.match(cell)):
        return None
    text = found[1].replace(",", "." if "." not in found[1] else "")
    try:
        return float(text)  # Twenty times as quick, and a wide table has many cells to judge.
    except ValueError:
        return typed_value(text)


def _is_time(words: str) -> bool:
    return bool(_TIME.search(words.strip())) and not _SCORE.search(words)


def is_identifier(table: Table, name: str) -> bool:
    """By its name, or as whole numbers that count up through the rows."""
    words = name_words(name)
    if _ID.search(words.strip()):
        return True
    numbers = first_numbers(table, name)
    if len(numbers) < 5 or _SCORE.search(words) or any(value % 1 for value in numbers):
        return False
    steps = [after - before for before, after in pairwise(numbers)]
    return min(steps) > 0 and 2 * steps.count(1) > len(steps)


def _values(table: Table, name: str) -> list[Cell]:
    position = table.positions[name]
    cells = [row[position] for row in table.head]
    if _has_units_row(table):
        cells = cells[1:]
    return [value for value in dict.fromkeys(cells) if value != ""]


def _has_units_row(table: Table) -> bool:
    """Whether the first row has only words, where the second has numbers."""
    first, *others = (row[:JUDGED] for row in table.head[:2])
    return bool(others) and not any(map(is_number, first)) and any(map(is_number, others[0]))

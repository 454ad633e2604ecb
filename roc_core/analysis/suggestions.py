"""Columns to start with, from their names and first values. Never from their AUC, which would flatter it."""

import re

from roc_core.analysis.classes import conventional_positive
from roc_core.analysis.spec import Spec
from roc_core.common.labels import MISSING, Label, label_key
from roc_core.tables.layout import is_number, text_of
from roc_core.tables.table import Cell, Table

JUDGED = 60
_OUTCOME = re.compile(
    r"\b(outcome|label|target|truth|true|actual|observed|diagnosis|disease|survived|death|died|event|status"
    r"|class|response|y|gold|reference|fraud|default|churn)s?\b"
)
_SCORE = re.compile(r"\b(score|prob\w*|pred\w*|risk|p|yhat|logit|(bio)?marker|value|result|rating|level|s|x)s?\b")
_NEITHER = re.compile(r"\b(id|index|row|no|nr|number|sex|gender|split|fold|count|n|year|date|column 1)\b")


def suggested(spec: Spec, table: Table) -> Spec:
    words = {name: _words(name) for name in table.names}
    named = [name for name in table.names if _OUTCOME.search(words[name]) or _SCORE.search(words[name])]
    judged = {*named[:JUDGED], *table.names[:JUDGED], *table.names[-JUDGED:]}
    values = {name: _values(table, name) for name in table.names if name in judged}

    def as_outcome(name: str) -> int:
        if len(values[name]) > 12:
            return 0
        keys = {label_key(text_of(value)) for value in values[name]} - MISSING
        conventional = conventional_positive([Label(key, 1) for key in keys]) is not None
        by_name = bool(_OUTCOME.search(words[name])) and not _SCORE.search(words[name]) and len(keys) > 0
        against = bool(_NEITHER.search(words[name]) or _SCORE.search(words[name]))
        return 3 * by_name + 3 * (len(keys) == 2) + conventional - 2 * against

    def as_score(name: str) -> int:
        first = values[name][:20]
        if name == outcome or 2 * sum(map(is_number, first)) <= len(first):
            return int(name != outcome and bool(_SCORE.search(words[name])))
        counts_rows = [text_of(row[table.positions[name]]) for row in table.head[:5]] in (
            list("01234"),
            list("12345"),
        )
        against = counts_rows or bool(_NEITHER.search(words[name]))
        return 5 + 3 * bool(_SCORE.search(words[name])) + (len(first) > 2) + (len(first) > 10) - 4 * against

    outcome = max(filter(lambda name: as_outcome(name) > 0, values), key=as_outcome, default=None)
    score = max(filter(as_score, values), key=as_score, default=None)
    return spec.with_options(outcome=outcome, score=(score,) if score else ())


def _words(name: str) -> str:
    return re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z0-9])", " ", name).lower()


def _values(table: Table, name: str) -> list[Cell]:
    position = table.positions[name]
    return [value for value in dict.fromkeys(row[position] for row in table.head) if value != ""]

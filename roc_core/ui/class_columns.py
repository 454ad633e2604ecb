"""Matches columns such as p_cat and p_dog to an outcome's classes, by their names alone."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress

from roc_core.analysis import columns
from roc_core.analysis.options import MOST_CLASSES
from roc_core.analysis.spec import Spec
from roc_core.analysis.suggestions import JUDGED, name_words
from roc_core.common.labels import Label
from roc_core.problem import Problem
from roc_core.tables.layout import is_empty, text_of
from roc_core.tables.table import Table
from roc_core.ui.measurements import holds_numbers

FEWEST_CLASSES = 3
MOST_SEARCHED = 2_000
_SCORE = re.compile(r"(?:(?:p|pr|prob\w*|pred\w*|scores?|logits?|conf\w*|class|y|of) ?)+")


def matched(table: Table, outcome: str, labels: Sequence[Label]) -> dict[str, str]:
    """By class, its column. A class that two columns could stand for gets none."""
    words = {name: _words(name) for name in table.names[:MOST_SEARCHED] if name != outcome}
    found = {}
    for label in labels:
        spellings = [_words(text) for text in (label.name, label.code) if text]
        names = [name for name in words if any(_names_class(words[name], own) for own in spellings)]
        if len(names := [name for name in names if holds_numbers(table, name)]) == 1:
            found[label.name] = names[0]
    return {label: name for label, name in found.items() if list(found.values()).count(name) == 1}


def _words(text: str) -> str:
    return f" {' '.join(name_words(text).split())} "


def _names_class(column: str, label: str) -> bool:
    """The class's name, with nothing else but words for a score. So x1 and x2 are not the scores of 1 and 2."""
    before, found, after = column.rpartition(label)
    rest = f"{before} {after}".strip()
    if not found or not label.strip():
        return False
    return bool(_SCORE.fullmatch(" ".join(rest.split()))) if rest else True


def with_classes(spec: Spec, classes: Mapping[str, str]) -> Spec:
    """Their columns replace all other scores. One that stays keeps its direction, and its cutoff if its class does."""
    names, before = tuple(classes.values()), spec.scores.class_of
    return spec.with_options(
        class_score=tuple(classes.items()),
        score=names,
        model=(),
        levels=(),
        positive=(),
        negative=(),
        active=spec.display.active if spec.display.active in names else None,
        lower=tuple(name for name in spec.scores.lower if name in names),
        cutoff=tuple(pair for pair in spec.cutoffs.given if classes.get(before(pair[0]) or "") == pair[0]),
    )


def with_matching_classes(spec: Spec, table: Table, outcome: str) -> Spec | None:
    """None, unless every class of the outcome has its column."""
    with suppress(Problem):
        labels = columns.categories(table, table.require(outcome, "outcome")).labels
        if FEWEST_CLASSES <= len(labels) <= MOST_CLASSES and len(own := matched(table, outcome, labels)) == len(labels):
            return with_classes(spec.with_options(outcome=outcome), own)
    return None


def with_plain_classes(spec: Spec, table: Table) -> Spec:
    """A new table with a column for each class opens with each class against the rest."""
    if spec.study.time or len(table.names) > MOST_SEARCHED:
        return spec
    # A column of predicted classes matches as well as the true one, and is never the outcome.
    names = dict.fromkeys(filter(None, [spec.study.outcome, *table.names[:JUDGED]]))
    fitting = [name for name in names if not _is_predicted(name) and _may_match(table, name)]
    if spec.study.outcome in fitting:
        fitting = fitting[:1]
    return (len(fitting) == 1 and with_matching_classes(spec, table, fitting[0])) or spec


def _is_predicted(name: str) -> bool:
    return bool(re.search(r"\b(pred\w*|yhat|hat|guess)\b", name_words(name)))


def _may_match(table: Table, name: str) -> bool:
    """By the first rows, so that no column is read in vain. A sorted file may show only one class there."""
    cells = dict.fromkeys(row[table.positions[name]] for row in table.head)
    if len(cells) > MOST_CLASSES + 1:
        return False
    labels = [Label(text_of(cell), 1) for cell in cells if not is_empty(cell)]
    return 0 < len(labels) == len(matched(table, name, labels))

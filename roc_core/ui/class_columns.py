"""Matches columns such as p_cat and p_dog to an outcome's classes, by their names alone."""

import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from itertools import islice

from roc_core.analysis import columns
from roc_core.analysis.options import MOST_CLASSES
from roc_core.analysis.spec import Spec
from roc_core.analysis.suggestions import JUDGED, first_numbers, name_words
from roc_core.common.labels import Label
from roc_core.problem import Problem
from roc_core.tables.rows import is_empty, is_number, text_of
from roc_core.tables.table import Table
from roc_core.ui.measurements import holds_numbers

FEWEST_CLASSES = 3
MOST_SEARCHED = 300
_SCORE = re.compile(r"p|pr|prob\w*|pred\w*|scores?|logits?|conf\w*|class|y|of")
_PREDICTED = re.compile(r"\b(pred\w*|yhat|hat|guess)\b")


def matched(table: Table, outcome: str, labels: Sequence[Label]) -> dict[str, str]:
    """By class, its column. A class that two columns could stand for gets none."""
    words = {name: _words(name) for name in table.names[:MOST_SEARCHED] if name != outcome}
    found = {}
    for label in labels:
        spellings = [_words(text) for text in (label.name, label.code) if text]
        named = {name for own in spellings for name, text in words.items() if own in text and _is_score_of(text, own)}
        if len(names := [name for name in named if holds_numbers(table, name)]) == 1:
            found[label.name] = names[0]
    return {label: name for label, name in found.items() if list(found.values()).count(name) == 1}


def _words(text: str) -> str:
    return f" {' '.join(name_words(text).split())} "


def _is_score_of(column: str, label: str) -> bool:
    """The class's name, with nothing else but words for a score. So x1 and x2 are not the scores of 1 and 2."""
    before, _, after = column.rpartition(label)
    return bool(label.strip()) and all(_SCORE.fullmatch(word) for word in f"{before} {after}".split())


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
    """None, unless every class of the outcome plainly has its column."""
    if spec.study.time or spec.study.fold or not may_match(table, outcome):
        return None
    with suppress(Problem):
        labels = columns.categories(table, outcome).labels
        found = matched(table, outcome, labels) if FEWEST_CLASSES <= len(labels) <= MOST_CLASSES else {}
        # Beside the grades 1, 2 and 3, "score 1" to "score 3" may as well be three readers.
        is_plain = _add_up(table, found.values()) or not any(is_number(label) for label in found)
        if found and len(found) == len(labels) and is_plain:
            return with_classes(spec.with_options(outcome=outcome), found)
    return None


def with_plain_classes(spec: Spec, table: Table) -> Spec:
    """A new table with a column for each class opens with each class against the rest."""
    # A column of predicted classes matches as well as the true one, and is never the outcome.
    names = dict.fromkeys(filter(None, [spec.study.outcome, *table.names[:JUDGED]]))
    fitting = [name for name in names if not _PREDICTED.search(name_words(name)) and may_match(table, name)]
    if not (len(fitting) == 1 or spec.study.outcome in fitting):
        return spec
    found = with_matching_classes(spec, table, fitting[0])
    has_rival = spec.study.outcome not in (None, fitting[0])
    return found if found and (not has_rival or _add_up(table, found.scores.columns)) else spec


def may_match(table: Table, name: str) -> bool:
    """By the first rows, so that no column is read in vain. A sorted file may show only one class there."""
    if name not in table.positions:
        return False
    cells = dict.fromkeys(row[table.positions[name]] for row in table.head)
    labels = (Label(text_of(cell), 1) for cell in cells if not is_empty(cell))
    first = list(islice(labels, FEWEST_CLASSES))
    return bool(first) and all(matched(table, name, [label]) for label in first)


def _add_up(table: Table, names: Collection[str]) -> bool:
    """Whether the first row holds probabilities of which one must come true."""
    total = sum(next(iter(first_numbers(table, name)), 0) for name in names)
    return abs(total - 1) < 0.03 or abs(total - 100) < 0.1

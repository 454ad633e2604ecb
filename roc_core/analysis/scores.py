"""A score as numbers, also when it is written in words."""

import re

import numpy as np

from roc_core.analysis import columns
from roc_core.analysis.classes import conventional_positive
from roc_core.analysis.options import Scores, values_for
from roc_core.common.formatting import listed, quoted, shortened
from roc_core.common.labels import find
from roc_core.problem import Problem
from roc_core.tables.table import Table
from roc_core.tables.values.columns import Categories, Numbers
from roc_core.tables.values.doubts import is_numeric

MOST_LEVELS = 30


def score_of(table: Table, scores: Scores, name: str, numbers: Numbers) -> Numbers:
    in_words = not is_numeric(numbers)
    levels = values_for(scores.levels, name)
    if not levels and (in_words or len(scores.columns) == 1):
        levels = values_for(scores.levels, "")
    levels = levels or table.levels.get(name, ())
    if not levels and not in_words:
        return numbers
    words = levels_of(table, name)
    if words is None:
        examples = listed(map(quoted, numbers.words[:3])) or "too many different values to put in order"
        raise Problem(f"Score {quoted(name)} is not numbers: it holds {examples}. Choose another column.", "score")
    notes: tuple[str, ...] = ()
    if not levels and (high := conventional_positive(words.labels)):
        levels = (*(label.name for label in words.labels if label != high), high.name)
        notes = (f"Score {quoted(name)} is in words: {quoted(high.name)} was taken as the higher.",)
    if len(levels) < min(2, len(words.labels)):
        held = listed((quoted(label.name) for label in words.labels), most=12)
        dressed = " If they are numbers, take out their units or brackets." if re.search(r"\d[.,]\d", held) else ""
        raise Problem(f"Score {quoted(name)} is in words: {held}. Put them in order, lowest first.{dressed}", "levels")
    return _ranked(words, name, levels, notes)


def predictor_of(table: Table, name: str) -> Numbers | Categories:
    """For a model: numbers, unless the column is in words or its codes have labels."""
    numbers = columns.numbers(table, name)
    if not is_numeric(numbers):
        return columns.categories(table, name)
    words = levels_of(table, name) if numbers.has_value_labels else None
    return words if words and all(label.code for label in words.labels) else numbers


def levels_of(table: Table, name: str) -> Categories | None:
    """The column's values, if they are few enough to put in order."""
    try:
        words = columns.categories(table, name)
    except Problem:
        return None
    return words if len(words.labels) <= MOST_LEVELS or name in table.levels else None


def _ranked(words: Categories, name: str, levels: tuple[str, ...], notes: tuple[str, ...]) -> Numbers:
    ranks = np.full(len(words.labels) + 1, np.nan)
    names: dict[float, str] = {}
    unknown = []
    for rank, level in enumerate(levels, 1):
        try:
            position = find(words.labels, level, name, "levels")
        except Problem as problem:
            unknown.append(problem)
            names[rank] = shortened(level)
            continue
        if not np.isnan(ranks[position]):
            raise Problem(f"The order of {quoted(name)} has {quoted(level)} twice.", "levels")
        ranks[position], names[rank] = rank, words.labels[position].name
    unplaced = np.flatnonzero(np.isnan(ranks[:-1])).tolist()
    if unknown and unplaced:  # A grade that nobody has is harmless; a misspelt one would lose rows.
        raise unknown[0]
    left_out = tuple(words.labels[position].name for position in unplaced)
    is_word = words.rows_of(unplaced) if unplaced else None
    return Numbers(ranks.take(words.codes), is_word, left_out, names, (*words.notes, *notes), is_ordinal=True)

"""Apply the user's answers about codes and words to a column."""

from dataclasses import replace

import numpy as np

from roc_core.common.arrays import Array
from roc_core.common.formatting import quoted
from roc_core.common.labels import Label, label_key
from roc_core.problem import Problem
from roc_core.tables.values.columns import Categories, Numbers
from roc_core.tables.values.limits import BEYOND_ALL, Censored
from roc_core.tables.values.meanings import Meanings, meaning_note
from roc_core.tables.values.notation import typed_value


def explained_numbers(numbers: Numbers, meanings: Meanings, name: str) -> Numbers:
    if not meanings:
        return numbers
    values, notes, confirmed = numbers.values.copy(), list(numbers.notes), set()
    is_word = None if numbers.is_word is None else numbers.is_word.copy()
    words = {label_key(word.text): word for word in numbers.common_words}
    sides = {side.stand_in: side for side in numbers.censored}
    names = dict(numbers.names)
    for key, meaning in meanings.items():
        if (word := words.pop(key, None)) and is_word is not None:
            if meaning == "measured":
                raise Problem(f"In column {quoted(name)}, {quoted(word.text)} is not a number.", "measured")
            rows = word.rows
            is_word[rows] = False
        elif (code := typed_value(key)) is None or not len(rows := np.flatnonzero(numbers.values == code)):
            continue
        notes.append(meaning_note(name, word.text if word else key, len(rows), meaning))
        if meaning == "measured":
            confirmed.add(float(values[rows[0]]))
        elif meaning == "missing":
            values[rows] = np.nan
        else:
            values[rows] = stand_in = -BEYOND_ALL if meaning == "below" else BEYOND_ALL
            sides[stand_in] = _joined(sides.get(stand_in), stand_in, rows)
            names.setdefault(stand_in, sides[stand_in].name())
    answered = {label_key(word.text) for word in numbers.common_words} - words.keys()
    examples = tuple(word for word in numbers.words if label_key(word) not in answered)
    return replace(
        numbers,
        values=values,
        is_word=is_word,
        words=examples or tuple(word.text for word in words.values()),
        common_words=tuple(words.values()),
        names=names,
        censored=tuple(sides.values()),
        notes=tuple(notes),
        confirmed=frozenset(confirmed),
    )


def _joined(side: Censored | None, stand_in: float, rows: Array) -> Censored:
    limits = np.full(len(rows), np.nan)
    if side is None:
        return Censored(stand_in, rows, limits)
    return Censored(stand_in, np.append(side.rows, rows), np.append(side.limits, limits))


def explained_categories(column: Categories, meanings: Meanings, name: str) -> Categories:
    """Only "missing" says anything of a label."""
    if "missing" not in meanings.values():
        return column
    renumbered = np.full(len(column.labels) + 1, -1, column.codes.dtype)
    labels: list[Label] = []
    notes = list(column.notes)
    for position, label in enumerate(column.labels):
        if any(meanings.get(label_key(text)) == "missing" for text in (label.name, label.code) if text):
            notes.append(meaning_note(name, label.name, label.rows, "missing"))
        else:
            renumbered[position] = len(labels)
            labels.append(label)
    return Categories(renumbered.take(column.codes), labels, tuple(notes))

"""Columns that may say how many subjects each row stands for."""

import re

from roc_core.analysis.suggestions import first_numbers, name_words
from roc_core.tables.table import Table

JUDGED = 20
_COUNT = re.compile(r"counts?|freq|frequency")
_PERHAPS_COUNT = re.compile(r"n|number|weights?|wt|wgt|cases|anzahl|(n|no|num|number)( of)? (cases|patients|subjects)")


def likely_count_columns(table: Table) -> list[str]:
    """A name such as "weight" needs more: whole numbers, in a table that has each combination of the rest once."""
    found = []
    for name in table.names[-JUDGED:]:
        words = name_words(name).strip()
        if _COUNT.fullmatch(words) or (_PERHAPS_COUNT.fullmatch(words) and _is_tabulated(table, name)):
            found.append(name)
    return found


def _is_tabulated(table: Table, name: str) -> bool:
    numbers = first_numbers(table, name)
    if not numbers or any(value < 0 or value % 1 for value in numbers):
        return False
    others = [[row[at] for row in table.head] for at, other in enumerate(table.names) if other != name]
    is_each_once = len(set(zip(*others, strict=True))) == len(table.head)
    return is_each_once and all(len(set(column)) <= 0.75 * len(column) for column in others)

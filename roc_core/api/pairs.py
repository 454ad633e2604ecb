"""Options that pair a column with a value, as they are typed."""

import csv
from collections.abc import Sequence

from roc_core.analysis.options import Pair
from roc_core.analysis.spec import OPTIONS
from roc_core.common.formatting import quoted
from roc_core.problem import Problem
from roc_core.tables.table import Table


def typed_pairs(text: str, name: str, table: Table) -> list[Pair]:
    """One pair, or several if the option's values are written with commas between them."""
    column, value = typed_pair(text, name, table)
    values = next(csv.reader([value]), []) if "," in str(OPTIONS[name].metavar) else [value]
    return [(column, one) for one in values]


def typed_pair(text: str, name: str, table: Table) -> Pair:
    """Names and values can both hold "=", so the table says where the name ends."""
    if name == "derive":  # The name is new to the table, and the formula may hold "=".
        column, equals, formula = text.partition("=")
        if not (column.strip() and equals) or column.endswith(("<", ">", "!")) or formula.startswith("="):
            raise Problem(f"The formula {quoted(text)} should be written NAME=FORMULA.", name)
        return column.strip(), formula.strip()
    if name == "class_score":  # Here the column comes second.
        for split in (position for position, character in enumerate(text) if character == "="):
            if table.column_named(text[split + 1 :]) or "=" not in text[split + 1 :]:
                return text[:split], text[split + 1 :]
        raise Problem(f"{quoted(text)} should be written CLASS=COLUMN.", name)
    for split in reversed([position for position, character in enumerate(text) if character == "="]):
        if known := table.column_named(text[:split]):
            return known, text[split + 1 :]
    if str(OPTIONS[name].metavar).startswith("["):
        return "", text
    column, equals, value = text.partition("=")
    if not (column and equals):
        raise Problem(f"{quoted(text)} should be written {OPTIONS[name].metavar}.", name)
    return column, value


def listed_pairs(lists: Sequence[tuple[str, Sequence[str]]], name: str) -> tuple[Pair, ...]:
    """From each name with its list of columns."""
    for position, (key, items) in enumerate(lists):
        if not items or key in dict(lists[:position]):
            raise Problem(f"Give {quoted(key)} once, followed by its columns.", name)
    return tuple((key, item) for key, items in lists for item in items)


def cutoffs_by_score(cutoffs: Sequence[Pair], scores: Sequence[str]) -> tuple[Pair, ...]:
    """Several cutoffs that name no column go with the scores, in order."""
    bare = [text for column, text in cutoffs if not column]
    if len(bare) < 2:
        return tuple(cutoffs)
    if len(bare) != len(scores):
        raise Problem("Give one cutoff, one for each score, or each as COLUMN=X.", "cutoff")
    return tuple(zip(scores, bare, strict=True))

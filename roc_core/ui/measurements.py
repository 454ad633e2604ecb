"""Tells a column of measurements from one of codes, by the first rows alone, so that picking a column stays quick."""

from roc_core.tables.rows import is_empty, is_number
from roc_core.tables.table import Cell, Table

MOST_OUTCOME_VALUES = 12
MOST_GROUPS = 20
JUDGED_VALUES = 200


def is_measurement(table: Table, name: str, most_codes: int = MOST_GROUPS) -> bool:
    """Mostly numbers, with too many different ones to be classes or groups."""
    values = _distinct(table, name)
    return len(values) > most_codes and _are_numbers(values)


def holds_numbers(table: Table, name: str) -> bool:
    return _are_numbers(_distinct(table, name))


def holds_classes(table: Table, name: str) -> bool:
    return 2 <= len(_distinct(table, name)) <= MOST_OUTCOME_VALUES


def _distinct(table: Table, name: str) -> list[Cell]:
    if (position := table.positions.get(name)) is None:
        return []
    return [cell for cell in dict.fromkeys(row[position] for row in table.head) if not is_empty(cell)]


def _are_numbers(values: list[Cell]) -> bool:
    judged = values[:JUDGED_VALUES]
    return sum(map(is_number, judged)) > 0.7 * len(judged)

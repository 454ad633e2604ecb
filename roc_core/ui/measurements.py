"""Tells a column of measurements from one of codes, by the first rows alone, so that picking a column stays quick."""

from roc_core.tables.layout import is_empty, is_number
from roc_core.tables.table import Table

MOST_CODES = 20
JUDGED_VALUES = 200


def is_measurement(table: Table, name: str, most_codes: int = MOST_CODES) -> bool:
    """Mostly numbers, with too many different ones to be classes or groups."""
    if (position := table.positions.get(name)) is None:
        return False
    values = [cell for cell in dict.fromkeys(row[position] for row in table.head) if not is_empty(cell)]
    judged = values[:JUDGED_VALUES]
    return len(values) > most_codes and sum(map(is_number, judged)) > 0.7 * len(judged)

"""A horizon in words."""

import re

from roc_core.common.formatting import number

_UNIT = re.compile(r"(?<![a-z])(minute|hour|day|week|month|year)s?(?![a-z])")


def horizon_words(column: str, horizon: float) -> str:
    """Such as "365 days" if the time column's name gives one unit, and otherwise "time 365"."""
    units = set(_UNIT.findall(column.lower()))
    if len(units) != 1:
        return f"time {number(horizon)}"
    return f"{number(horizon)} {units.pop()}{'' if horizon == 1 else 's'}"

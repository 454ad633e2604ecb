"""Finds plain time and status columns, and round times inside their follow-up."""

import re

import numpy as np

from roc_core.analysis import columns
from roc_core.analysis.spec import Spec
from roc_core.analysis.suggestions import first_numbers, name_words
from roc_core.tables.table import Table
from roc_core.ui.measurements import holds_classes, holds_numbers

_UNIT = "days?|weeks?|months?|years?|yrs"
_ENDPOINT = "os|pfs|dfs|rfs|fu|follow ?up|surv|survival|event"
_TIME = re.compile(
    rf"(time|tte|follow ?up|({_ENDPOINT}) ?(time|{_UNIT})|(time|{_UNIT}) to (event|death|relapse))( (in )?({_UNIT}))?"
    rf"|{_UNIT}"
)
_STATUS = re.compile(rf"(({_ENDPOINT}|vital|death) ?)?(status|event)|death|died|dead|deceased|relapsed?|fustat")
MOST_HORIZONS_OFFERED = 5


def with_plain_follow_up(spec: Spec, table: Table) -> Spec:
    """Such a table gets its time column but no horizon, so the page asks for one before it draws anything."""
    words = {name: name_words(name).strip() for name in table.names if name not in spec.scores.columns}
    statuses = [name for name in words if _STATUS.fullmatch(words[name]) and holds_classes(table, name)]
    times = [name for name in words if _TIME.fullmatch(words[name]) and _holds_times(table, name, words[name])]
    if not (statuses and times):
        return spec
    status = spec.study.outcome if spec.study.outcome in statuses else statuses[0]
    # Of os_months and pfs_months, the first belongs with os_status.
    time = max(times, key=lambda name: words[name].split()[0] == words[str(status)].split()[0])
    return spec.with_options(outcome=status, time=time)


def _holds_times(table: Table, name: str, words: str) -> bool:
    """A few different values are visits, and "year" or "day" is a date."""
    values = set(first_numbers(table, name))
    is_date = words in ("day", "week", "month", "year")
    return not is_date and holds_numbers(table, name) and len(values) > 5 and min(values) >= 0


def round_times(table: Table, name: str) -> list[float]:
    """While many subjects are still followed. They are whole years, if the column's name gives days or months."""
    values = columns.numbers(table, name).values
    values = values[np.isfinite(values) & (values > 0)]
    if not len(values):
        return []
    first, last = np.quantile(values, [0.03, 0.88])
    year = next((size for unit, size in (("day", 365.25), ("month", 12)) if unit in name.lower()), 0)
    if year and last > 2 * year:
        times = [float(int(year * count)) for count in (1, 2, 3, 5, 10)]
    else:
        power = 10.0 ** np.floor(np.log10(last / MOST_HORIZONS_OFFERED))
        step = next(power * m for m in (1, 2, 5, 10) if last / (power * m) < MOST_HORIZONS_OFFERED + 1)
        times = [float(f"{step * count:.12g}") for count in range(1, MOST_HORIZONS_OFFERED + 1)]
    return [time for time in times if first <= time < last]

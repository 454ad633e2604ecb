"""Codes such as 999 and words such as ND, which could mean more than one thing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from roc_core.common.arrays import Array
from roc_core.common.formatting import number
from roc_core.common.labels import label_key
from roc_core.tables.values.columns import Numbers
from roc_core.tables.values.limits import BEYOND_ALL

FEWEST_ROWS = 3
LEAST_SHARE = 0.01

_NINES = re.compile(r"-?(9|99+(\.9+)?)")
_RESULT = re.compile(
    r"n[./ ]?[dq]\.?|nr|und|undet\w*\.?|neg\.?|negati[vf]\w?|pos\.?|positi[vf]\w?|traces?|nil|absent|high|low|hi|lo"
    r"|((target )?not|non|un)[- ]?(detect|quantif|reactive|measurable)\w*|detected|reactive|tnd|tntc|oor.*"
    r"|[<>≤≥]=? ?\w.*"
    r"|no (ct|cq|amp\w*|growth|signal|peak)|(below|above|under|over|less than|more than|greater than|too)\b.*"
    r"|out of range|off[- ]scale|overflow|ovrflw|saturated|[lu]?lo[dq]"
)


@dataclass(frozen=True, eq=False)
class Doubt:
    """`rows` are the positions that hold the value."""

    value: str
    rows: Array
    is_code: bool


def reads_as_result(word: str) -> bool:
    return len(word) <= 60 and bool(_RESULT.fullmatch(label_key(word)))


def is_numeric(numbers: Numbers) -> bool:
    """Also where most results are words such as ND, so long as the rest are measurements."""
    if not numbers.is_mostly_words:
        return True
    measured = numbers.values[~np.isnan(numbers.values)]
    results = sum(len(word.rows) for word in numbers.common_words if reads_as_result(word.text))
    return numbers.n_words - results <= len(measured) and len(np.unique(measured[:10_000])) > 2


def has_doubts(numbers: Numbers, summary_rows: int) -> bool:
    """A quick test, which a clean column fails without a pass over its rows."""
    return bool(numbers.common_words or suspected_codes(numbers, summary_rows))


def doubts_of(numbers: Numbers, classes: Array, summary_rows: int) -> Iterator[Doubt]:
    """`classes` has each row's class, and -1 for a row that is not used whatever it holds."""
    if not has_doubts(numbers, summary_rows) or not is_numeric(numbers):
        return
    for code in suspected_codes(numbers, summary_rows):
        if len(rows := np.flatnonzero((numbers.values == code) & (classes >= 0))):
            yield Doubt(number(code), rows, is_code=True)
    sizes = np.bincount(classes[classes >= 0]) if numbers.common_words else np.zeros(0)
    for word in numbers.common_words:
        rows = word.rows[classes[word.rows] >= 0]
        is_common = (
            len(rows) >= FEWEST_ROWS
            and (np.bincount(classes[rows], minlength=len(sizes)) >= LEAST_SHARE * np.maximum(sizes, 1)).any()
        )
        if is_common or (len(rows) and reads_as_result(word.text)):
            yield Doubt(word.text, rows, is_code=False)


def suspected_codes(numbers: Numbers, summary_rows: int) -> list[float]:
    """Runs of nines that lie further from the other values than their range, or are the only negative values."""
    if numbers.is_final:
        return []
    values = numbers.values[: len(numbers.values) - summary_rows]
    ends = numbers.extremes
    if summary_rows or max(map(abs, ends)) >= BEYOND_ALL:
        values = values[abs(values) < BEYOND_ALL]
        ends = (values.min(), values.max()) if len(values) else (0, 0)
    if not any(map(_is_nines, ends)):
        return []
    distinct = np.unique(values[~np.isnan(values)])
    first, last = 0, len(distinct) - 1
    while first <= last and distinct[first] < 0 and _is_nines(distinct[first]):
        first += 1
    while first <= last and distinct[last] > 0 and _is_nines(distinct[last]):
        last -= 1
    if first > last:
        return []
    low, high, codes = distinct[first], distinct[last], []
    for value in [*distinct[:first][::-1].tolist(), *distinct[last + 1 :].tolist()]:
        is_far = max(value - high, low - value) > high - low
        if value == 9:  # A single nine is a code only on a scale of a few whole points.
            is_far = is_far and (distinct % 1 == 0).all() and np.count_nonzero(values == 9) >= FEWEST_ROWS
        if numbers.is_percent and 0 < value < 100:
            is_far = False
        is_suspect = is_far or value < 0 <= low
        if not is_suspect:
            low, high = min(low, value), max(high, value)
        elif value not in numbers.confirmed:
            codes.append(value)
    return codes


def _is_nines(value: float) -> bool:
    return bool(_NINES.fullmatch(number(value)))

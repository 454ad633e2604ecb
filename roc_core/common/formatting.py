"""How numbers and users' words are written, the same in every view."""

import math
from collections.abc import Callable, Iterable, Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, Context
from functools import cache
from itertools import pairwise, takewhile

import numpy as np

from roc_core.common.arrays import Array

UNDEFINED = "–"
LONGEST_QUOTE = 120
CUTOFF_DIGITS = 6


def number(value: float) -> str:
    """The shortest text that reads back as exactly this number."""
    return repr(float(value) + 0.0).removesuffix(".0")


_context = cache(Context)


def number_towards(value: float, neighbour: float) -> str:
    """`value` in few digits, rounded towards `neighbour` but never reaching it.

    Any cutoff between two neighbouring scores gives the same 2x2 table, so this one can be typed back in.
    """
    exact = number(value)
    if len(exact) <= CUTOFF_DIGITS + 4 or math.isinf(value):
        return exact
    rounding = ROUND_FLOOR if neighbour < value else ROUND_CEILING
    for digits in range(CUTOFF_DIGITS, 17):
        short = float(_context(digits, rounding).create_decimal(exact))
        if short != neighbour and min(value, neighbour) <= short <= max(value, neighbour):
            return number(short)
    return exact


def fixed(value: float, decimals: int = 3, *, full: float = 1) -> str:
    """With more decimals where rounding would falsely show none or all (`full`)."""
    if not math.isfinite(value):
        return UNDEFINED if math.isnan(value) else number(value).replace("inf", "∞")
    gap = min(abs(value), abs(full - value))
    if 1e-9 < gap < 0.6 * 10**-decimals:
        decimals = math.ceil(-math.log10(gap) - 1e-6)
    return f"{value + 0.0:.{decimals}f}"


def percent(value: float, sign: str = "%") -> str:
    return UNDEFINED if math.isnan(value) else fixed(100 * value, 1, full=100) + sign


def percents(values: Array, *, with_sign: bool = True) -> Array:
    return _each(percent if with_sign else _bare_percent, values, 1000)


def _bare_percent(value: float) -> str:
    return percent(value, "")


def _each(written: Callable[[float], str], values: Array, scale: int) -> Array:
    """`written` of each value. The slider needs tens of thousands, so those of up to three digits come from a table."""
    with np.errstate(invalid="ignore"):
        steps = np.rint(scale * values)
        is_ordinary = (steps > 1) & (steps < 999) & (abs(scale * values - steps) < 0.499)
    texts = _table(written, scale)[np.where(is_ordinary, steps, 0).astype(int)]
    others, positions = np.unique(values[~is_ordinary], return_inverse=True)
    texts[~is_ordinary] = np.array(list(map(written, others.tolist())), object)[positions]
    return np.asarray(texts)


@cache
def _table(written: Callable[[float], str], scale: int) -> Array:
    return np.array([written(step / scale) for step in range(1000)], object)


def share(value: float) -> str:
    """A fraction that the user set, such as a confidence level, with no digits added."""
    return f"{100 * value:.10g}%"


def ratio(value: float) -> str:
    if 0.01 < value < 10:
        return f"{value:.2f}"
    return fixed(value, 2 if value < 10 else 1 if value < 100 else 0, full=0)


def ratios(values: Array) -> Array:
    return _each(ratio, values, 100)


def span(low: str, high: str, *, joint: str = "–") -> str:
    if UNDEFINED in (low, high):
        return UNDEFINED
    return f"{low} to {high}" if low.startswith("-") else low + joint + high


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def shortened(text: str, longest: int = LONGEST_QUOTE) -> str:
    """On one line, with no control characters: a terminal would obey them."""
    if not (text := text[: longest + 1]).isprintable():
        text = "".join(c if c.isprintable() else " " for c in text)
    return text if len(text) <= longest else text[: longest - 1] + "…"


def told_apart(names: Sequence[str], longest: int) -> list[str]:
    """Shortened for a small space. Long names lose the words that they start with in common."""
    ordered = sorted(names)
    starts = (
        "".join(x for x, _ in takewhile(lambda pair: pair[0] == pair[1], zip(a, b, strict=False)))
        for a, b in pairwise(ordered)
    )
    shared = [max(start.rfind(" "), start.rfind("_")) + 1 for start in starts]
    common = dict(zip(ordered, map(max, [0, *shared], [*shared, 0]), strict=False))
    return [shortened(f"…{n[common[n] :]}" if len(n) > longest and common[n] > 3 else n, longest) for n in names]


def quoted(text: str) -> str:
    return f'"{shortened(text)}"'


def listed(items: Iterable[str], most: int = 8, last: str = "and") -> str:
    shown: Sequence[str] = list(items)
    if len(shown) > most:
        shown = [*shown[:most], f"{len(shown) - most:,} more"]
    return f"{', '.join(shown[:-1])} {last} {shown[-1]}" if len(shown) > 1 else "".join(shown)


def p_value(p: float) -> str:
    if math.isnan(p):
        return UNDEFINED
    # A third digit where two would round 0.0496 to 0.050.
    return "<0.0001" if p < 0.0001 else f"{p:.4f}" if p < 0.01 or 0.049 < p < 0.051 else f"{p:.3f}"

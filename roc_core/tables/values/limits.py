"""Results beyond a detection limit, such as "<0.01" and ">50"."""

from dataclasses import dataclass

import numpy as np

from roc_core.common.arrays import Array
from roc_core.common.formatting import counted, listed, number, quoted

BEYOND_ALL = 1e300  # Finite, so that a cutoff can still pass it.


@dataclass(frozen=True, eq=False)
class Censored:
    """The results beyond a limit on one side: the value that stands in for them, their positions and their limits."""

    stand_in: float
    rows: Array
    limits: Array

    def name(self, among: Array | None = None) -> str:
        """After the limit that takes in most, in all rows or in those at the positions `among`."""
        limits = self.limits if among is None else self.limits[np.isin(self.rows, among)]
        limits = limits[~np.isnan(limits)]
        if not len(limits):
            return unnamed_limit(self.stand_in)
        return f"<{number(limits.max())}" if self.stand_in < 0 else f">{number(limits.min())}"


def unnamed_limit(stand_in: float) -> str:
    return "<limit" if stand_in < 0 else ">limit"


def place_limits(values: Array, below: Array, above: Array, column: str) -> tuple[list[Censored], list[str]]:
    """Tie each side's results beyond all measured values, in place. Gives the sides that have any, and notes.

    No measured value changes, so the figures are exactly those of the rule that a person would apply: a
    "less than" result is low and a "more than" result is high, whatever the cutoff.
    """
    is_measured = ~(below | above)
    sides, notes = [], []
    for rows, sign, side, outwards in ((below, "<", "below", -1), (above, ">", "above", 1)):
        if not rows.any():
            continue
        limits = np.unique(values[rows])
        limits = limits[~np.isnan(limits)][::outwards]  # The one that takes in most comes first.
        seen = [sign + number(limit) for limit in limits[:50]] or [unnamed_limit(outwards)]
        results, such = counted(int(rows.sum()), "result"), listed(sorted(seen), most=4)
        note = f"Column {quoted(column)} has {results} {side} a limit ({such}), tied {side} every measured value."
        if len(limits):
            widest = limits[0]
            if overlap := np.count_nonzero(is_measured & (values < widest if outwards < 0 else values > widest)):
                note += f" It also has {counted(int(overlap), 'measured value')} {side} {number(widest)}, "
                note += "so the true order there is unknown."
        sides.append(Censored(outwards * BEYOND_ALL, np.flatnonzero(rows), values[rows]))
        values[rows] = outwards * BEYOND_ALL
        notes.append(note)
    return sides, notes

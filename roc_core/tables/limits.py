"""Results beyond a detection limit, such as "<0.01" and ">50"."""

import numpy as np

from roc_core.arrays import Array
from roc_core.printing import counted, listed, number, quoted

BEYOND_ALL = 1e300  # Finite, so that a cutoff can still pass it.


def place_limits(values: Array, below: Array, above: Array, column: str) -> tuple[dict[float, str], list[str]]:
    """Tie each side's results beyond all measured values, in place. Gives the new values' names, and notes.

    No measured value changes, so the figures are exactly those of the rule that a person would apply: a
    "less than" result is low and a "more than" result is high, whatever the cutoff.
    """
    is_measured = ~(below | above)
    names, notes = {}, []
    for rows, sign, side, outwards in ((below, "<", "below", -1), (above, ">", "above", 1)):
        if not rows.any():
            continue
        limits = np.unique(values[rows])
        limits = limits[~np.isnan(limits)][::outwards]  # The one that takes in most comes first.
        seen = [sign + number(limit) for limit in limits[:50]] or [f"{sign}limit"]
        results, such = counted(int(rows.sum()), "result"), listed(sorted(seen), most=4)
        note = f"Column {quoted(column)} has {results} {side} a limit ({such}), tied {side} every measured value."
        for widest in limits[:1]:
            if overlap := np.count_nonzero(is_measured & (values < widest if outwards < 0 else values > widest)):
                note += f" It also has {counted(int(overlap), 'measured value')} {side} {number(widest)}, "
                note += "so the true order there is unknown."
        values[rows] = outwards * BEYOND_ALL
        names[outwards * BEYOND_ALL] = seen[0]
        notes.append(note)
    return names, notes

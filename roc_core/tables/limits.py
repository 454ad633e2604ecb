"""Results beyond a detection limit, such as "<0.01" and ">50"."""

import math

import numpy as np

from roc_core.arrays import Array
from roc_core.printing import counted, listed, number, quoted

BEYOND_ALL = 1e300


def place_limits(values: Array, below: Array, above: Array, column: str) -> tuple[dict[float, str], list[str]]:
    """Tie each side's results just outside all measured values and limits, in place.

    No measured value changes, so the figures are exactly those of the rule that a person would apply: a
    "less than" result is low and a "more than" result is high. Gives the new values' names, and notes.
    """
    measured = values[~(below | above | np.isnan(values))]
    finite = values[np.isfinite(values)]
    names, notes = {}, []
    for rows, sign, side, outwards in ((below, "<", "below", -1), (above, ">", "above", 1)):
        if not rows.any():
            continue
        limits = np.unique(values[rows])
        widest = limits[-1] if outwards < 0 else limits[0]
        stand_in = math.nextafter(limits[0] if outwards < 0 else limits[-1], outwards * math.inf)
        if (outwards * finite >= outwards * stand_in).any():
            stand_in = outwards * BEYOND_ALL  # Not the extreme value itself: a shared link may leave its row out.
        values[rows] = stand_in
        names[stand_in] = sign + number(widest)
        seen = listed((sign + number(limit) for limit in limits[:50]), most=4)
        results = counted(int(rows.sum()), "result")
        note = f"Column {quoted(column)} has {results} {side} a limit ({seen}), tied {side} every measured value."
        if overlap := int(np.count_nonzero(outwards * measured > outwards * widest)):
            note += f" It also has {counted(overlap, 'measured value')} {side} {number(widest)}, "
            note += "so the true order there is unknown."
        notes.append(note)
    return names, notes

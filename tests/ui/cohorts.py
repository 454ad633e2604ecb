"""Two simulated cohorts with the same columns."""

import numpy as np
import pandas as pd


def _cohort(size, seed):
    random = np.random.default_rng(seed)
    outcome = random.integers(0, 2, size)
    marker, other = (np.rint(random.normal(100 + 20 * outcome, 20)) for _ in range(2))
    return pd.DataFrame({"outcome": outcome, "marker": marker, "other": other})


FIRST, SECOND = _cohort(200, 1), _cohort(100, 2)


def csv(frame):
    return frame.to_csv(index=False)


def cells_at(frame, cutoff):
    """True and false positives, then true and false negatives."""
    called, ill = frame.marker >= cutoff, frame.outcome == 1
    return tuple(int(rows.sum()) for rows in (called & ill, called & ~ill, ~called & ~ill, ~called & ill))

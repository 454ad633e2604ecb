"""The expected width of Wilson's interval for a sensitivity or a specificity."""

import math

import numpy as np

from roc_core.stats.inference.intervals import wilson

REACH = 10  # Counts further from the mean than this many standard deviations have no weight to speak of.


def expected_width(rate: float, subjects: int, z: float) -> float:
    """The mean over the binomial distribution of the count."""
    reach = REACH * (math.sqrt(subjects * rate * (1 - rate)) + 1)
    hits = np.arange(max(0, int(subjects * rate - reach)), min(subjects, int(subjects * rate + reach)) + 1, dtype=float)
    # Each count's chance follows from the one before, so no factorial can overflow.
    steps = np.log((subjects - hits[:-1]) / hits[1:] * rate / (1 - rate))
    logs = np.concatenate([[0], np.cumsum(steps)])
    intervals = wilson(hits, subjects - hits, z)
    return float(np.average(intervals.high - intervals.low, weights=np.exp(logs - logs.max())))

"""A simulated cohort with clusters, weights, tied times and competing events."""

import numpy as np
import pandas as pd

CLUSTERS = ("--cluster", "ward")
WEIGHTS = ("--weight", "w")
TIMES = ("--outcome", "status", "--positive", "2", "--negative", "0", "--time", "days")
FOLLOW_UP = (*TIMES, "--negative", "1", "--horizon", "10", "--horizon", "30")
COMPETING = (*TIMES, "--competing", "1", "--horizon", "10", "--horizon", "30")


def cohort():
    rng = np.random.RandomState(0)  # Its stream is fixed for good, as the frozen values need.
    ward = rng.randint(40, size=160)
    risk = rng.normal(size=40)[ward] + 0.5 * rng.normal(size=160)
    times = rng.exponential(np.column_stack([np.full(160, 60), np.full(160, 150), 40 * np.exp(-risk)]))
    columns = {
        "y": (risk + rng.normal(size=160) > 0).astype(int),
        "s": (risk + 0.5 * rng.normal(size=160)).round(1),
        "t": (risk + 1.5 * rng.normal(size=160)).round(1),
        "ward": [f"Ward{number}" for number in ward],
        "w": rng.lognormal(3, 0.6, 160).round(1),
        "days": np.ceil(times.min(axis=1)),
        "status": times.argmin(axis=1),
        "arm": rng.choice(["a", "b"], 160),
    }
    return pd.DataFrame(columns)


COHORT = cohort().to_csv(index=False)

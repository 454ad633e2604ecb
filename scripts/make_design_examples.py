"""Make the simulated examples of clusters and of follow-up in roc_core/examples. They describe no real person."""

from pathlib import Path

import numpy as np
import pandas as pd

EXAMPLES = Path(__file__).parents[1] / "roc_core/examples"


def nodules(n_patients: int = 70) -> pd.DataFrame:
    """A patient's nodules resemble each other, both in their nature and in how they look on a scan."""
    random = np.random.default_rng(1)
    patient = np.repeat(np.arange(n_patients), random.integers(1, 7, n_patients))
    risk, brightness = random.normal(size=(2, n_patients))[:, patient]
    is_malignant = 1.5 * risk + random.normal(size=len(patient)) > 0.6
    uptake, diameter = random.normal(size=(2, len(patient)))
    return pd.DataFrame(
        {
            "patient": [f"S{number + 1:02}" for number in patient],
            "malignant": np.where(is_malignant, "yes", "no"),
            "uptake": np.exp(0.8 + 0.55 * is_malignant + 0.35 * brightness + 0.25 * uptake).round(2),
            "diameter_mm": np.exp(2.2 + 0.3 * is_malignant + 0.4 * diameter).round(1),
        }
    )


def relapse(n_patients: int = 320) -> pd.DataFrame:
    """The marker raises the hazard of relapse. Death, which age makes likelier, competes with it."""
    random = np.random.default_rng(2)
    marker, age = random.normal(size=(2, n_patients))
    times = {
        "relapse": random.exponential(70 * np.exp(-1.0 * marker - 0.2 * age)),
        "death": random.exponential(300 * np.exp(-0.6 * age)),
        "censored": random.uniform(12, 110, n_patients),
    }
    ends = pd.DataFrame(times)
    return pd.DataFrame(
        {
            "months": np.ceil(10 * ends.min(axis=1)) / 10,
            "status": ends.idxmin(axis=1),
            "marker": np.exp(2.5 + 0.6 * marker).round(1),
            "age": (62 + 9 * age).round().astype(int),
        }
    )


if __name__ == "__main__":
    nodules().to_csv(EXAMPLES / "simulated_nodules.csv", index=False)
    relapse().to_csv(EXAMPLES / "simulated_relapse.csv", index=False)

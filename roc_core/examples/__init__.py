"""Bundled tables. CREDITS.md names their makers and licences."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Example:
    title: str
    question: str
    credit: str
    options: dict[str, Any]


EXAMPLES = {
    "titanic": Example(
        "Titanic",
        "Does a passenger's fare predict survival?",
        "R package titanic, by Paul Hendricks (CC0).",
        {"outcome": "Survived", "score": ("Fare",)},
    ),
    "breast_cancer": Example(
        "Breast cancer",
        "Do the cell nuclei in a biopsy show malignancy?",
        "Wolberg, Street and Mangasarian, Wisconsin (CC BY 4.0).",
        {"outcome": "diagnosis", "score": ("mean_radius",), "positive": ("malignant",)},
    ),
    "titanic_models": Example(
        "Two models",
        "Does knowing the passenger, and not just the ticket, predict survival better?",
        "logistic models fitted on the Titanic's rows marked train (CC0).",
        {"outcome": "Survived", "score": ("p_full", "p_ticket"), "test": (("split", "test"),)},
    ),
    "simulated_nodules": Example(
        "Clusters (simulated)",
        "With several nodules a patient, does uptake on a scan show malignancy?",
        "simulated, with no real patients.",
        {"outcome": "malignant", "score": ("uptake",), "cluster": ("patient",)},
    ),
    "simulated_relapse": Example(
        "Follow-up (simulated)",
        "Does a marker predict relapse within one, three or five years?",
        "simulated, with no real patients.",
        {
            "outcome": "status",
            "score": ("marker",),
            "positive": ("relapse",),
            "negative": ("censored",),
            "competing": ("death",),
            "time": "months",
            "horizon": (12.0, 36.0, 60.0),
            "active_horizon": 36.0,
        },
    ),
}
EXAMPLE_TITLES = {f"example:{name}": f"Example: {example.title}" for name, example in EXAMPLES.items()}


def path_of(name: str) -> Path:
    return Path(__file__).with_name(f"{name}.csv")

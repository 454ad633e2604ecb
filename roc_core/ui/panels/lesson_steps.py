"""The lesson's made-up subjects, and what happens as the cutoff passes each score."""

from dataclasses import dataclass

import numpy as np

from roc_core.common.formatting import fixed, listed
from roc_core.stats.curve.auc import area_under_curve, twice_the_wins
from roc_core.stats.curve.counts import Counts
from roc_core.stats.cutoffs.confusion import Confusion


@dataclass(frozen=True)
class Subject:
    name: str
    score: int
    is_positive: bool

    @property
    def side(self) -> str:
        return "positive" if self.is_positive else "negative"


# The classes differ in size, so that a step up cannot be mistaken for a step right.
SUBJECTS = (
    Subject("A", 95, True),
    Subject("B", 88, True),
    Subject("C", 81, False),
    Subject("D", 74, True),
    Subject("E", 66, True),
    Subject("F", 66, False),
    Subject("G", 57, False),
    Subject("H", 49, False),
    Subject("I", 42, False),
    Subject("J", 35, True),
    Subject("K", 23, False),
    Subject("L", 12, False),
)
POSITIVES = tuple(subject for subject in SUBJECTS if subject.is_positive)
NEGATIVES = tuple(subject for subject in SUBJECTS if not subject.is_positive)
PAIRS = len(POSITIVES) * len(NEGATIVES)
COUNTS = Counts.of(np.array([s.is_positive for s in SUBJECTS]), np.array([s.score for s in SUBJECTS], float))


@dataclass(frozen=True)
class Step:
    """A point of the curve. `passed` are those newly called positive, and `pairs` counts the cells under it so far."""

    number: int
    passed: tuple[Subject, ...]
    table: Confusion
    pairs: float

    @property
    def sensitivity(self) -> float:
        return float(self.table.tp / self.table.positives)

    @property
    def specificity(self) -> float:
        return float(self.table.tn / self.table.negatives)

    @property
    def point(self) -> tuple[float, float]:
        return 1 - self.specificity, self.sensitivity

    @property
    def is_last(self) -> bool:
        return self.number == len(COUNTS.keys)


def _step(number: int) -> Step:
    cutoff = COUNTS.cutoffs_at(number, strict=False)
    passed = tuple(subject for subject in SUBJECTS if subject.score == cutoff)
    pairs = twice_the_wins(COUNTS.tp[: number + 1], COUNTS.fp[: number + 1]) / 2
    return Step(number, passed, Confusion.at(COUNTS, number), float(pairs))


STEPS = tuple(map(_step, range(len(COUNTS.tp))))
AREA = area_under_curve(COUNTS)


def with_half(pairs: float) -> str:
    return f"{pairs:g}".replace(".5", "½")


def sentence(step: Step) -> str:
    """What has just happened."""
    if not step.passed:
        return "Nobody is called positive yet, so the curve starts at the bottom left: press Step to lower the cutoff."
    first = step.passed[0]
    if step.is_last:
        return (
            f"With {first.name} everybody is called positive, and {with_half(step.pairs)} of the {PAIRS} cells lie "
            f"under the curve: the AUC is {fixed(AREA)}, the chance that a positive outranks a negative."
        )
    higher = [positive.name for positive in POSITIVES if positive.score > first.score]
    if len(step.passed) > 1:
        return (
            f"{listed([f'{tied.name} ({tied.side})' for tied in step.passed])} tie at {first.score}, so the cutoff "
            f"passes both: the curve goes diagonally, over {len(higher)} whole cells and half of one."
        )
    if first.is_positive:
        return (
            f"Subject {first.name} is positive and is now called positive: one more true positive, "
            f"so the curve steps up by 1/{len(POSITIVES)}."
        )
    return (
        f"Subject {first.name} is negative, a false positive: the curve steps right by 1/{len(NEGATIVES)}, "
        f"over {len(higher)} cells, because the positives {listed(higher)} outrank {first.name}."
    )

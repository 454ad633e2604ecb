"""A score as a probability. One in percent keeps its own units everywhere else."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar, TypeVarTuple

from roc_core.stats.curve.curve import Curve

Value = TypeVar("Value")
Arguments = TypeVarTuple("Arguments")


def as_probabilities(curve: Curve, certainty: float) -> Curve:
    """`certainty` is the score that stands for a probability of 1."""
    return curve if certainty == 1 else replace(curve, keys=curve.keys / certainty)


def of_probabilities(
    curve: Curve, certainty: float, statistic: Callable[[Curve, *Arguments], Value], *arguments: *Arguments
) -> Value:
    return statistic(as_probabilities(curve, certainty), *arguments)

"""A score as a probability. One in percent keeps its own units everywhere else."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar, TypeVarTuple

from roc_core.stats.curve.curve import Curve

Value = TypeVar("Value")
Arguments = TypeVarTuple("Arguments")

_WORD = re.compile(r"\b(prob|probs|proba|probabilit\w+|pred|preds|predict(ed|ions?)|risk|[py]hat|chance|propensity)\b")
_PREFIX = re.compile(r"pr?( (?!val)|$)")  # As in p_cat and P(died), but not a p value.


def as_probabilities(curve: Curve, certainty: float) -> Curve:
    """`certainty` is the score that stands for a probability of 1."""
    return curve if certainty == 1 else replace(curve, keys=curve.keys / certainty)


def of_probabilities(
    curve: Curve, certainty: float, statistic: Callable[[Curve, *Arguments], Value], *arguments: *Arguments
) -> Value:
    return statistic(as_probabilities(curve, certainty), *arguments)


def is_named_like_one(column: str) -> bool:
    words = " ".join(re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", column))).lower()
    return bool(_WORD.search(words) or (_PREFIX.match(words) and not re.fullmatch(r"pr?\d{2,}.*", column.lower())))

"""A score as a probability. One in percent keeps its own units everywhere else."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar, TypeVarTuple

from roc_core.analysis.result import Result
from roc_core.common.arrays import Array
from roc_core.stats.curve.calibration import Calibration, calibration, calibration_bins, why_not_probabilities
from roc_core.stats.curve.curve import Curve
from roc_core.stats.inference.intervals import Estimate

Value = TypeVar("Value")
Arguments = TypeVarTuple("Arguments")

_WORD = re.compile(r"\b(prob|probs|proba|probabilit\w+|pred|preds|predict(ed|ions?)|risk|[py]hat|chance|propensity)\b")
_PREFIX = re.compile(r"pr?( (?!val)|$)")  # As in p_cat and P(died), but not a p value.


def why_not_probability(result: Result) -> str | None:
    """Why the score cannot be read as one, if so."""
    scale = result.scale
    if scale.names:
        return "it is a grade" if scale.is_ordinal else "it has results beyond a limit"
    curves = (as_probabilities(curve, scale.certainty) for curve in result.whole)
    return next(filter(None, map(why_not_probabilities, curves)), None)


def is_probability(result: Result) -> bool:
    """Whether it is written up as one. Lying between 0 and 1 is not enough: so may a cell's shape."""
    spec, score = result.spec, result.score
    is_declared = score in (*spec.display.probabilities, *spec.preparation.percent)
    is_meant = is_declared or result.is_model or result.positive_class is not None or is_named_like_one(score)
    return is_meant and why_not_probability(result) is None


def calibration_of(result: Result) -> Calibration | None:
    if why_not_probability(result) or not result.curve.has_both_classes:
        return None
    return result.statistic(of_probabilities, result.scale.certainty, calibration, result.spec.inference.confidence)


def calibration_bins_of(result: Result) -> tuple[Array, Estimate]:
    level, method = result.spec.inference.confidence, result.spec.inference.proportion_interval
    return result.statistic(of_probabilities, result.scale.certainty, calibration_bins, level, method)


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

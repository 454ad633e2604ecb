"""Rows pair up by position. This refuses series whose indexes show that they should not."""

from collections.abc import Mapping
from itertools import combinations
from typing import Any

from roc_core.problem import Problem


def check_aligned(inputs: Mapping[str, Any]) -> None:
    """Indexes with different labels say nothing about the order, so they pass."""
    indexes = {name: own.index for name, own in inputs.items() if hasattr(getattr(own, "index", None), "equals")}
    for (first, one), (second, other) in combinations(indexes.items(), 2):
        if len(one) == len(other) and not one.equals(other) and _have_same_labels(one, other):
            raise Problem(
                f"The index of {second} has the same labels as that of {first}, in a different order. To pair rows "
                "by label, align them first, as in score.reindex(outcome.index). To pair them by position, "
                "pass score.to_numpy()."
            )


def _have_same_labels(one: Any, other: Any) -> bool:
    return bool(one.nlevels == other.nlevels and one.isin(other).all() and other.isin(one).all())

"""Whether a cutoff was fixed before the data were seen."""

from collections.abc import Sequence
from contextlib import suppress

from roc_core.analysis.options import Pair
from roc_core.analysis.result import Result
from roc_core.common.labels import label_key
from roc_core.problem import Problem


def prespecification_of(result: Result) -> str:
    """For this very cutoff: "yes", "no" or "unsaid"."""
    display = result.spec.display
    if not result.is_typed:
        return "no"
    if _is_among(result, display.fixed_before):
        return "yes"
    return "no" if _is_among(result, display.fixed_after) else display.prespecified


def _is_among(result: Result, cutoffs: Sequence[Pair]) -> bool:
    """By value, since 0.20 and 0.2 are one cutoff."""
    for column, text in cutoffs:
        with suppress(Problem):
            if label_key(column) in ("", label_key(result.score)) and result.scale.value_of(text) == result.cutoff:
                return True
    return False

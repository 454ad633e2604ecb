"""Tests between two curves, in words and as a table."""

import math
from collections.abc import Callable, Sequence

from roc_core.analysis.comparisons import Comparisons
from roc_core.analysis.result import Result
from roc_core.common.formatting import (
    fixed,
    p_value,
    share,
    span,
)
from roc_core.report.blocks import TextTable
from roc_core.stats.inference.differences import Difference


def curve_name(result: Result, *, with_score: bool) -> str:
    return _name(result, with_score) + result.at_horizon


def _name(result: Result, with_score: bool) -> str:
    return f"{result.whole_name}, {result.name}" if with_score and result.group is not None else result.name


def pair_name(found: Comparisons, test: Difference) -> str:
    first = _name(found.curves[test.first], with_score=len(found.scores) > 1)
    return f"{first} − {curve_name(found.curves[test.second], with_score=False)}"


def p_words(p: float) -> str:
    if math.isnan(p):
        return "p undefined"
    return "p < 0.0001" if p < 0.0001 else f"p = {p_value(p)}"


def ci_heading(found: Comparisons) -> str:
    return f"{share(found.analysis.spec.inference.confidence)} CI"


def differences_table(
    kind: str, title: str, found: Comparisons, family: Sequence[Difference], written: Callable[[float], str] = fixed
) -> TextTable:
    rows = [
        [
            pair_name(found, test),
            f"{test.n_rows:,}",
            written(test.difference.estimate),
            span(*map(written, test.difference.interval), joint=" to "),
            p_value(test.p),
            p_value(test.p_adjusted),
        ]
        for test in family
    ]
    return TextTable(kind, title, ["Pair", "n", "Diff.", ci_heading(found), "p", "Holm p"], rows)

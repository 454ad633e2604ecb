"""Comparisons as tables of text, which every view shows."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from roc_core.analysis.comparisons import Comparisons
from roc_core.analysis.ranking import Ranked
from roc_core.analysis.result import Result
from roc_core.common.formatting import UNDEFINED, counted, fixed, listed, p_value, quoted, share, shortened, span
from roc_core.report.readout import interval, with_intervals
from roc_core.stats.inference.differences import Difference

FLATTERED = "Picking the best of many columns flatters it: check your pick on rows that played no part in the choice."


@dataclass(frozen=True)
class TextTable:
    title: str
    header: list[str]
    rows: list[list[str]]

    @property
    def lines(self) -> list[list[str]]:
        return [self.header, *self.rows]


def curve_name(result: Result, *, with_score: bool) -> str:
    if result.group is None:
        return result.name
    return f"{shortened(result.score)}, {result.name}" if with_score else result.name


def areas(found: Comparisons) -> TextTable:
    several = len(found.scores) > 1
    rows = [
        [
            curve_name(result, with_score=several),
            f"{result.curve.n_positive:,}",
            f"{result.curve.n_negative:,}",
            fixed(result.curve.auc) if result.curve.has_both_classes else "one class",
            interval(result.auc),
        ]
        for result in found.curves
    ]
    return TextTable("AUCs", ["Curve", "Positive", "Negative", "AUC", _ci(found)], rows)


def performance(found: Comparisons) -> TextTable:
    """The AUCs, with each curve's sensitivity and specificity at its cutoff."""
    grid = areas(found)
    for row, result in zip(grid.rows, found.curves, strict=True):
        rates = result.rates_at(np.array([result.cutoff]))
        row += [with_intervals(rates[name])[0] for name in ("sensitivity", "specificity")]
    return TextTable("Each curve", [*grid.header, "Sensitivity", "Specificity"], grid.rows)


def tests(found: Comparisons) -> list[TextTable]:
    """Those that the analysis has."""
    grids = [_differences("Difference in AUC: paired DeLong test", found, found.between_scores)]
    title = f"Difference in partial AUC, {found.analysis.spec.inference.partial_range}: paired bootstrap"
    grids.append(_differences(title, found, found.partial, lambda value: fixed(value, 4)))
    for name, family in found.at_cutoffs.items():
        title = f"Difference in {name} at the cutoffs, in points: McNemar's exact test"
        grids.append(_differences(title, found, family, lambda value: fixed(100 * value, 1, full=100)))
    grids.append(_differences("Difference in AUC between groups: unpaired DeLong test", found, found.between_groups))
    return [grid for grid in grids if grid.rows]


def overall(found: Comparisons) -> str:
    if (test := found.overall) is None:
        return ""
    on = f"on the {counted(test.n_rows, 'subject')} with every score"
    if math.isnan(test.p):
        return f"DeLong's overall test is undefined {on}."
    return f"DeLong's test that all AUCs are equal, {on}: χ² = {test.chi_square:.2f}, {test.df} df, {p_words(test.p)}."


def p_words(p: float) -> str:
    text = p_value(p)
    return "p undefined" if text == UNDEFINED else f"p < {text[1:]}" if text[0] == "<" else f"p = {text}"


def pair_name(found: Comparisons, test: Difference) -> str:
    first = curve_name(found.curves[test.first], with_score=len(found.scores) > 1)
    return f"{first} − {found.curves[test.second].name}"


def _ci(found: Comparisons) -> str:
    return f"{share(found.analysis.spec.inference.confidence)} CI"


def _differences(
    title: str, found: Comparisons, family: Sequence[Difference], written: Callable[[float], str] = fixed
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
    return TextTable(title, ["Pair", "n", "Diff.", _ci(found), "p", "Holm p"], rows)


def ranking(found: Ranked, positions: Sequence[int]) -> TextTable:
    own = found.ranking
    rows = [
        [
            shortened(found.names[at]),
            f"{own.n_positive[at] + own.n_negative[at]:,}",
            fixed(own.auc.estimate[at]),
            interval(own.auc[at]),
            p_value(own.q[at]),
        ]
        for at in positions
    ]
    return TextTable("All numeric columns", ["Column", "n", "AUC", "CI", "q"], rows)


def ranking_note(found: Ranked) -> str:
    unclear = f" Not ranked, since their numbers are unclear: {listed(map(quoted, found.unclear))}." * bool(
        found.unclear
    )
    return (
        f"Every column is taken as it is: an AUC below 0.5 means that lower values point to positive. "
        f"q is Benjamini-Hochberg's. {FLATTERED}{unclear}"
    )

"""An analysis as a few lines for a terminal."""

from collections.abc import Iterator

import numpy as np

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.comparisons import Comparisons
from roc_core.analysis.ranking import Ranked
from roc_core.analysis.result import Result
from roc_core.common.formatting import fixed, percent, share, shortened
from roc_core.report import choice, comparing
from roc_core.report.notes import notes, rows_used
from roc_core.report.readout import CELLS, TERMS, interval, readout
from roc_core.stats.curve.precision import prevalence_of

RANKED_SHOWN = 25


def as_text(analysis: Analysis | None, ranked: Ranked | None = None) -> str:
    lines = list(_analysis(analysis)) if analysis else []
    if ranked:
        lines += [
            *_grid(comparing.ranking(ranked, ranked.order()[:RANKED_SHOWN].tolist())),
            comparing.ranking_note(ranked),
        ]
    return "\n".join(lines).strip()


def _analysis(analysis: Analysis) -> Iterator[str]:
    for result in analysis.results:
        yield from _score(analysis, result)
    if len((found := Comparisons.shown(analysis)).curves) > 1:
        yield from ["On the held-out rows:"] * found.is_validation
        for grid in (comparing.performance(found), *comparing.tests(found)):
            yield from _grid(grid)
        yield from filter(None, [comparing.overall(found)])
    yield from (f"Note: {note}" for note in notes(analysis))
    yield ""


def _grid(grid: comparing.TextTable) -> list[str]:
    return [grid.title, *aligned(grid.lines), ""]


def aligned(rows: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def _score(analysis: Analysis, result: Result) -> Iterator[str]:
    yield f"{shortened(result.score)}: {_area(result)}"
    yield rows_used(analysis, result)
    how = choice.goal_words(result.spec.cutoffs.goal) if result.choice else "as given"
    yield f"Predicts {analysis.positive} when {result.condition} ({how})."
    yield from _figures(result)
    yield from filter(None, [choice.binding(result), "".join(choice.validation_parts(result))])
    if held := analysis.on_validation_set(result):
        yield f"On the held-out rows: {_area(held)}"
        yield from _figures(held)
    yield ""


def _area(result: Result) -> str:
    return f"AUC {fixed(result.curve.auc)} ({share(result.spec.inference.confidence)} CI {interval(result.auc)})"


def _figures(result: Result) -> Iterator[str]:
    spec, at = result.spec, np.array([result.cutoff])
    texts = {name: text for name, (text,) in readout(result, at).items()}
    yield "  " + ", ".join(f"{term.name} {texts[cell]}" for cell, term in CELLS.items())
    yield from aligned([[term.name, texts[name].rjust(6), texts[f"{name}_interval"]] for name, term in TERMS.items()])
    yield f"  PPV and NPV assume a prevalence of {percent(prevalence_of(result.curve, spec.cutoffs.prevalence))}."
    if spec.cutoffs.prevalence:
        yield f"  {choice.per_thousand(result, at)[0]}"
    if spec.cutoffs.goal.constraints and not result.choice:
        yield f"  {choice.limits_verdict(result, at)[0]}"
    if spec.inference.partial_range:
        yield f"  {choice.partial_words(result)}"
    if zones := choice.zone_rows(result):
        yield from aligned([choice.ZONE_HEADER, *zones])

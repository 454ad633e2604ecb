"""What a reader should know about an analysis: guesses, rows left out and cautions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.flow import stated
from roc_core.analysis.options import values_for
from roc_core.analysis.result import Result
from roc_core.common.formatting import counted, listed, quoted

SMALL_CLASS = 30
_COUNT_NAME = re.compile("counts?|freq|frequency", re.IGNORECASE)


@dataclass(frozen=True)
class Caution:
    """The page offers a button with the text `remedy`, which sets a control to a value: the `edit`."""

    text: str
    remedy: str = ""
    edit: tuple[str, str] = ("", "")


def notes(analysis: Analysis, *, with_values: bool = True) -> list[str]:
    """Without `with_values`, the cells of rows that were left out are not quoted."""
    left_out = (left if with_values else replace(left, values=()) for left in analysis.flow.left_out)
    warned = (caution.text for result in analysis.results for caution in cautions(analysis, result))
    ties = (tie for result in analysis.results if (tie := tied(result)))
    return list(dict.fromkeys([*guesses(analysis), *map(str, left_out), *warned, *ties, *_unused_options(analysis)]))


def guesses(analysis: Analysis) -> list[str]:
    study, flow = analysis.spec.study, analysis.flow
    found = [*analysis.table.notes, *flow.notes]
    if not study.positive:
        found.append(f"{analysis.positive} was taken as positive.")
    if flow.n_ungrouped:
        rows = counted(flow.n_ungrouped, "row")
        found.append(f"{quoted(str(study.group))} is missing in {rows}: in the whole curve, but in no group.")
    return found


def cautions(analysis: Analysis, result: Result) -> Iterator[Caution]:
    curve, score = result.curve, quoted(result.score)
    if curve.auc < 0.5:
        other = "lower" if curve.direction == "higher" else "higher"
        yield Caution(
            f"The AUC of {score} is below 0.5. If {other} values are meant to point to positive, switch the direction.",
            f"Use {other} values",
            ("direction", other),
        )
    for name in () if analysis.spec.study.count else filter(_COUNT_NAME.fullmatch, analysis.table.names[-20:]):
        if name not in analysis.spec.columns:
            text = f"Each row counts once, but {quoted(name)} may say how many subjects it stands for."
            yield Caution(text, "Use it as the count column", ("count", name))
    if result.choice and result.choice.point == 0:
        yield Caution(f"No cutoff of {score} meets this goal better than calling nobody positive.")
    if len(curve.keys) == 1:
        yield Caution(f"{score} has the same value in every row, so it cannot tell the classes apart.")
    if len(curve.keys) == 2:
        yield Caution(
            f"{score} has only two values. If these are predicted classes, use the scores or probabilities "
            "behind them: they give a full curve."
        )
    if lacking := [quoted(own.name) for own in analysis.groups(result) if not own.curve.has_both_classes]:
        yield Caution(f"With only one class, there is no AUC for {score} in group {listed(lacking)}.")
    sizes = [min(own.curve.n_positive, own.curve.n_negative) for own in analysis.groups(result)]
    if small := sum(0 < size <= SMALL_CLASS for size in sizes):
        yield Caution(
            f"In {counted(small, 'group')}, a class has {SMALL_CLASS} or fewer: too few to trust the intervals."
        )
    held = analysis.on_validation_set(result)
    for own, where in ((curve, ""), *([(held.curve, " among the held-out rows")] if held else [])):
        if (fewest := min(own.n_positive, own.n_negative)) <= SMALL_CLASS:
            yield Caution(
                f"The smaller class has only {counted(fewest, 'subject')}{where}: too few to trust the intervals."
            )


def _unused_options(analysis: Analysis) -> Iterator[str]:
    spec = analysis.spec
    if spec.cutoffs.cost_ratio != 1 and spec.cutoffs.criterion != "cost":
        yield "The cost ratio has no effect, since the criterion is not cost."
    if spec.cutoffs.out_of_bag and not any(result.choice for result in analysis.results):
        yield "A cutoff that was given has no out-of-bag figures: those judge a way of choosing."


def tied(result: Result) -> str | None:
    if len(cutoffs := result.tied) < 2:
        return None
    some = listed([*result.texts(cutoffs[:5]), *[""] * (len(cutoffs) - 5)], most=5)
    return f"For {quoted(result.score)}, {len(cutoffs):,} cutoffs are equally good: {some}. The most sensitive is used."


def n_used(analysis: Analysis, result: Result) -> int:
    return analysis.flow.n_rows - sum(curve.n_dropped for curve in result.whole)


def rows_used(analysis: Analysis, result: Result) -> str:
    used, total = n_used(analysis, result), analysis.flow.n_total
    rows = f"All {counted(total, 'row')}" if used == total else f"{used:,} of {counted(total, 'row')}"
    subjects = " subjects" if analysis.spec.study.count else ""
    sizes = [f"{curve.n_positive:,} positive, {curve.n_negative:,} negative{subjects}" for curve in result.whole]
    test = analysis.spec.study.validation
    held = "".join(f" held out ({stated(column, values_for(test, column))})" for column in dict(test))
    return f"{rows} used: {' to choose on; '.join(sizes)}{held}."

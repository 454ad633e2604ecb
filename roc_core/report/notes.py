"""What a reader should know about an analysis: guesses, rows left out and cautions."""

from collections.abc import Iterator
from dataclasses import dataclass

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.result import Result
from roc_core.printing import counted, listed, quoted


@dataclass(frozen=True)
class Caution:
    """`switch_to` is the direction to offer instead."""

    text: str
    switch_to: str | None = None


def notes(analysis: Analysis) -> list[str]:
    warned = (caution.text for result in analysis.results for caution in cautions(result))
    ties = (tie for result in analysis.results if (tie := tied(result)))
    return list(dict.fromkeys([*guesses(analysis), *map(str, analysis.rows.left_out), *warned, *ties]))


def guesses(analysis: Analysis) -> list[str]:
    return [*analysis.table.notes, *analysis.rows.notes]


def cautions(result: Result) -> Iterator[Caution]:
    curve, score = result.curve, quoted(result.score)
    if curve.auc < 0.5:
        other = "lower" if curve.direction == "higher" else "higher"
        yield Caution(
            f"The AUC of {score} is below 0.5. If {other} values are meant to point to positive, switch the direction.",
            other,
        )
    if len(curve.keys) == 1:
        yield Caution(f"{score} has the same value in every row, so it cannot tell the classes apart.")
    if len(curve.keys) == 2:
        yield Caution(
            f"{score} has only two values. If these are predicted classes, use the scores or probabilities "
            "behind them: they give a full curve."
        )


def tied(result: Result) -> str | None:
    if len(cutoffs := result.tied) < 2:
        return None
    some = listed([*result.texts(cutoffs[:5]), *[""] * (len(cutoffs) - 5)], most=5)
    return f"For {quoted(result.score)}, {len(cutoffs):,} cutoffs are equally good: {some}. The most sensitive is used."


def rows_used(analysis: Analysis, result: Result) -> str:
    curve, total = result.curve, analysis.n_total
    used = analysis.n_rows - curve.n_dropped
    rows = f"All {counted(total, 'row')}" if used == total else f"{used:,} of {counted(total, 'row')}"
    subjects = " subjects" if analysis.spec.count else ""
    return f"{rows} used: {curve.n_positive:,} positive, {curve.n_negative:,} negative{subjects}."

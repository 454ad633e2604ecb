"""The figures at a cutoff, as every view prints them."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from roc_core.analysis.result import Result
from roc_core.common.arrays import Array
from roc_core.common.formatting import UNDEFINED, fixed, listed, percents, ratios, span
from roc_core.stats.inference.intervals import Estimate


@dataclass(frozen=True)
class Term:
    name: str
    meaning: str
    is_ratio: bool = False


TERMS = {
    "sensitivity": Term("Sensitivity", "Of those who really are positive, the share called positive."),
    "specificity": Term("Specificity", "Of those who really are negative, the share called negative."),
    "ppv": Term("PPV", "Positive predictive value: of those called positive, the share who really are."),
    "npv": Term("NPV", "Negative predictive value: of those called negative, the share who really are."),
    "lr_positive": Term("LR+", "Positive likelihood ratio: a positive call multiplies the odds by this.", True),
    "lr_negative": Term("LR−", "Negative likelihood ratio: a negative call multiplies the odds by this.", True),
    "flagged": Term("Called positive", "The share of everybody that the rule calls positive, or flags."),
}
CELLS = {
    "tp": Term("true positive", "Really positive, and called positive."),
    "fp": Term("false positive", "Really negative, but called positive: a false alarm."),
    "fn": Term("false negative", "Really positive, but called negative: a miss."),
    "tn": Term("true negative", "Really negative, and called negative."),
}
AUC = Term("AUC", "Area under the curve: the chance that a positive outranks a negative. 0.5 is a coin toss.")


def readout(result: Result, cutoffs: Array) -> dict[str, list[str]]:
    """For each cell, rate and rate's interval ("ppv_interval"), its text at each cutoff."""
    table = result.table_at(cutoffs)
    texts = {cell: list(map(cell_text, getattr(table, cell).tolist())) for cell in CELLS}
    for name, rate in result.rates_at(cutoffs).items():
        if TERMS[name].is_ratio:
            texts[name], *ends = (ratios(values).tolist() for values in vars(rate).values())
            texts[f"{name}_interval"] = list(map(span, *ends))
        else:
            texts[name], texts[f"{name}_interval"] = percents(rate.estimate).tolist(), _spans(rate).tolist()
    return texts


def cell_text(size: float) -> str:
    """A count as it is. A weight gets one decimal, or two digits if that would show it as nothing."""
    if isinstance(size, int):
        return f"{size:,}"
    return f"{size:.2g}" if 1e-9 < size < 0.05 else f"{abs(size):,.1f}"


def weighted_words(result: Result) -> str:
    """What the 2x2 table holds, if not counts of rows."""
    summary, study = result.summary, result.spec.study
    if not summary.is_weighted:
        return ""
    causes = [f"by {result.spec.names.quoted(study.weight)}"] if study.weight else []
    causes += ["for censoring"] if summary.n_censored else []
    rows = f"{summary.n_positive:,} positive and {summary.n_negative:,} negative rows"
    return f"The 2x2 table is {' '.join(['weighted', listed(causes)]).strip()}; it rests on {rows}."


def interval(estimate: Estimate, written: Callable[[float], str] = fixed) -> str:
    return span(*map(written, estimate.interval))


def with_interval(estimate: Estimate | None, decimals: int = 3) -> str:
    """One estimate: "0.692 (0.656–0.726)"."""
    if estimate is None:
        return UNDEFINED
    return joined(fixed(estimate.estimate, decimals), interval(estimate, lambda end: fixed(end, decimals)))


def spoken(figure: str) -> str:
    """A table's cell within a sentence, where a dash or a symbol would not read."""
    if figure == UNDEFINED:
        return "undefined"
    return re.sub("^∞", "infinite", figure).replace("–∞", " to infinity")


def joined(value: str, ends: str) -> str:
    return value if ends == UNDEFINED else f"{value} ({ends})"


def with_intervals(rate: Estimate) -> list[str]:
    """A proportion at each cutoff: "77.8% (73.1–81.9)"."""
    texts = percents(rate.estimate) + " (" + _spans(rate) + ")"
    return list(np.where(np.isnan(rate.estimate), UNDEFINED, texts).tolist())


def _spans(rate: Estimate) -> Array:
    low, high = (percents(end, with_sign=False) for end in (rate.low, rate.high))
    return np.where(np.isnan(rate.low), UNDEFINED, low + "–" + high)

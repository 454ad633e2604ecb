"""The table that journals print, with a row for each curve, and the further figures that it can hold."""

import math
from collections.abc import Iterator

import numpy as np

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.result import Result
from roc_core.common.arrays import Array
from roc_core.common.formatting import UNDEFINED, fixed, p_value, percent, ratio, share
from roc_core.common.progress import in_steps
from roc_core.report.blocks import TextTable
from roc_core.report.journal_footnotes import footnotes
from roc_core.report.readout import interval, joined, with_interval
from roc_core.report.references import Citations
from roc_core.report.sections.base import Fields, Section
from roc_core.report.sets import all_results
from roc_core.stats.curve.curve import Curve, auc_p
from roc_core.stats.curve.distributions import kolmogorov_smirnov, quantiles
from roc_core.stats.cutoffs.rates import Tables
from roc_core.stats.inference.intervals import Estimate, ProportionMethod

RATES = {"sensitivity": "Sensitivity", "specificity": "Specificity", "ppv": "PPV", "npv": "NPV"}
CUTOFF_EXTRAS = {
    "youden": "Youden index",
    "accuracy": "Accuracy",
    "f1": "F1",
    "mcc": "MCC",
    "odds_ratio": "Odds ratio",
}
_HEADINGS = {**RATES, "lr_positive": "LR+", "lr_negative": "LR−", **CUTOFF_EXTRAS}


class JournalSection(Section):
    def curve_json(self, result: Result) -> Fields:
        found = {name: figure[0] for name, figure in _at_own_cutoff(result).items() if name in CUTOFF_EXTRAS}
        positive, negative = result.statistic(quantiles, (0.5,))[:, 0]
        return {
            "auc": {"p": p_against_chance(result)},
            "cutoff": found | {"f1": found["f1"].estimate, "mcc": found["mcc"].estimate},
            "gini": 2 * result.summary.auc - 1,
            "ks": result.statistic(kolmogorov_smirnov),
            "median": {"positive": positive, "negative": negative},
        }

    def methods(self, analysis: Analysis, cite: Citations) -> Iterator[str]:
        yield "Each AUC was tested against 0.5 by inverting its confidence interval."


def journal_table(analysis: Analysis, results: list[Result] | None = None) -> TextTable:
    """A row for each of `results`, or else of `all_results(analysis)`. The first column is the score's name."""
    results = results or all_results(analysis)
    rows = [[*_names(result), *_figures(analysis, result)] for result in in_steps("Tabulating curves", results)]
    level = share(analysis.spec.inference.confidence)
    header = [heading.replace("(CI)", f"({level} CI)") for heading, _ in rows[0]]
    title = "Each score at its cutoff" if len(results) > 1 else "The score at its cutoff"
    cells = [[text for _, text in row] for row in rows]
    names = len(_names(results[0]))
    return TextTable(
        "journal",
        title,
        header,
        cells,
        depends_on_cutoff=True,
        footnotes=footnotes(analysis, results),
        name_columns=names,
        main_columns=header.index("NPV", names) + 1,
    )


def extra_texts(result: Result, cutoffs: Array) -> dict[str, list[str]]:
    """Like `readout`: for each of `CUTOFF_EXTRAS` and its interval ("youden_interval"), the text at each cutoff."""
    inference, points = result.spec.inference, result.curve.points_at(cutoffs, result.spec.cutoffs.strict)
    found = Tables.at(result.curve, points).extras(
        inference.confidence, inference.proportion_interval, result.spec.cutoffs.prevalence
    )
    texts = {}
    for name, figure in found.items():
        rows = zip(
            figure.estimate.tolist(), np.asarray(figure.low).tolist(), np.asarray(figure.high).tolist(), strict=True
        )
        pairs = [_written(name, Estimate(*row)) for row in rows]
        texts[name], texts[f"{name}_interval"] = [value for value, _ in pairs], [ends for _, ends in pairs]
    return texts


def curve_extra_texts(analysis: Analysis, result: Result) -> dict[str, dict[str, str]]:
    """The extras that need no cutoff: for "gini", "ks" and "median", their texts by heading."""
    auc, quartiles = result.auc, result.statistic(quantiles, (0.5, 0.25, 0.75)).tolist()
    is_plain = not analysis.spec.study.time and not analysis.spec.scores.classes
    classes = analysis.class_names if is_plain else ("positive", "negative")
    return {
        "gini": {"Gini": with_interval(Estimate(*(2 * value - 1 for value in (auc.estimate, *auc.interval))))},
        "ks": {"KS": fixed(result.statistic(kolmogorov_smirnov))},
        "median": {
            f"Median (IQR), {name}": _median(result, *own) for name, own in zip(classes, quartiles, strict=True)
        },
    }


def p_against_chance(result: Result) -> float:
    method = result.spec.inference.auc_interval
    if method != "bootstrap":
        return result.statistic(auc_p, method)
    p = result.resampled.auc_p if result.summary.has_both_classes else None
    return math.nan if p is None else p


def _names(result: Result) -> list[tuple[str, str]]:
    """Headings and cells, as pairs: a group's column may have any name."""
    spec, names = result.spec, [("Class" if result.spec.scores.classes else "Score", result.whole_name)]
    if result.horizon is not None:
        names.append(("Horizon", result.at_horizon.removeprefix(" at ")))
    if spec.study.group:
        names.append((spec.names.of_column(spec.study.group), "All" if result.group is None else result.name))
    if spec.study.validation:
        name = result.set_name
        names.append(
            ("Set", name.removesuffix(" set").capitalize() if name.endswith(" set") and name.islower() else name)
        )
    return names


def _figures(analysis: Analysis, result: Result) -> list[tuple[str, str]]:
    found, asked = _at_own_cutoff(result), analysis.spec.display.extras
    ratios = ("lr_positive", "lr_negative") if "lr" in asked else ()
    shown = [*RATES, *ratios, *(name for name in CUTOFF_EXTRAS if name in asked)]
    cells = [("AUC (CI)", with_interval(result.auc)), ("p", p_value(p_against_chance(result)))]
    cells.append(("Positive when", result.condition.removeprefix(result.scale.name).strip().removeprefix("is ")))
    cells += [(_HEADINGS[name], joined(*_written(name, found[name][0]))) for name in shown]
    if asked:
        whole = curve_extra_texts(analysis, result)
        cells += [cell for name, own in whole.items() if name in asked for cell in own.items()]
    return cells


def _at_own_cutoff(result: Result) -> dict[str, Estimate]:
    inference, cutoffs = result.spec.inference, result.spec.cutoffs
    how = inference.confidence, inference.proportion_interval, cutoffs.prevalence
    return result.statistic(_figures_at, float(result.cutoff), cutoffs.strict, *how)


def _figures_at(
    curve: Curve, cutoff: float, strict: bool, level: float, method: ProportionMethod, prevalence: float | None
) -> dict[str, Estimate]:
    tables = Tables.at(curve, curve.points_at(np.array([cutoff]), strict))
    return tables.rates(level, method, prevalence) | tables.extras(level, method, prevalence)


def _written(name: str, figure: Estimate) -> tuple[str, str]:
    """The value and its interval."""
    if name in RATES or name == "accuracy":
        return percent(figure.estimate), interval(figure, lambda end: percent(end, ""))
    written = ratio if name in ("lr_positive", "lr_negative", "odds_ratio") else fixed
    return written(figure.estimate), interval(figure, written)


def _median(result: Result, median: float, lower: float, upper: float) -> str:
    if math.isnan(median):
        return UNDEFINED
    middle, low, high = (score_text(result, value) for value in (median, lower, upper))
    joint = "–" if all(text.replace(".", "").isdigit() for text in (low, high)) else " to "
    return f"{middle} ({low}{joint}{high})"


def score_text(result: Result, value: float) -> str:
    """A score for reading, not for typing in as a cutoff. Midway between two grades, it names both."""
    names = result.scale.names
    if value in names:
        return names[value]
    if result.scale.is_ordinal:
        return f"{names[max(v for v in names if v < value)]}/{names[min(v for v in names if v > value)]}"
    return f"{value:,.0f}" if 9999 <= abs(value) < 1e15 else f"{value:.4g}".replace("inf", "∞")

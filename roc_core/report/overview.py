"""The summary table: one column for each curve."""

import numpy as np

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.comparisons import Comparisons
from roc_core.analysis.result import Result
from roc_core.common.formatting import UNDEFINED, fixed, percent, share, shortened
from roc_core.report.comparing import TextTable
from roc_core.report.readout import CELLS, TERMS, interval, readout
from roc_core.stats.curve.precision import prevalence_of
from roc_core.stats.inference.intervals import Estimate


def all_results(analysis: Analysis) -> list[Result]:
    """Each curve, followed by its held-out twin."""
    return [
        own for result in Comparisons(analysis).curves for own in (result, analysis.on_validation_set(result)) if own
    ]


def overview(analysis: Analysis) -> TextTable:
    results = all_results(analysis)
    columns = [_column(result) for result in results]
    header = [f"Estimate ({share(analysis.spec.inference.confidence)} CI)", *map(_heading, results)]
    return TextTable("Summary", header, [[name, *(column[name] for column in columns)] for name in columns[0]])


def _heading(result: Result) -> str:
    spec = result.spec
    group = "" if result.group is None else f", {shortened(str(spec.study.group))} = {shortened(result.group)}"
    rows = (", held-out rows" if result.is_validation else ", choosing rows") if spec.study.validation else ""
    return shortened(result.score) + group + rows


def _column(result: Result) -> dict[str, str]:
    curve, spec = result.curve, result.spec
    texts = {name: text for name, (text,) in readout(result, np.array([result.cutoff])).items()}
    column = {
        "Positive, n": f"{curve.n_positive:,}",
        "Negative, n": f"{curve.n_negative:,}",
        "AUC": _with_interval(result.auc),
    }
    if spec.inference.partial_range:
        raw, scaled = result.partial_estimates or (None, None)
        column |= {
            f"Partial AUC, {spec.inference.partial_range}": _with_interval(raw, 4),
            "Standardised partial AUC": _with_interval(scaled),
        }
    column["Called positive when"] = result.condition
    column |= {f"{term.name.capitalize()}s": texts[cell] for cell, term in CELLS.items()}
    column |= {term.name: _joined(texts[name], texts[f"{name}_interval"]) for name, term in TERMS.items()}
    has_rows = curve.n_positive + curve.n_negative > 0
    column["Prevalence assumed"] = percent(prevalence_of(curve, spec.cutoffs.prevalence)) if has_rows else UNDEFINED
    return column


def _with_interval(estimate: Estimate | None, decimals: int = 3) -> str:
    if estimate is None:
        return UNDEFINED
    return _joined(fixed(estimate.estimate, decimals), interval(estimate, lambda end: fixed(end, decimals)))


def _joined(value: str, ends: str) -> str:
    return value if ends == UNDEFINED else f"{value} ({ends})"

"""An analysis as a few lines for a terminal."""

from collections.abc import Iterator

import numpy as np

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.result import Result
from roc_core.printing import fixed, shortened
from roc_core.report.notes import notes, rows_used
from roc_core.report.readout import CELLS, TERMS, interval, readout


def as_text(analysis: Analysis) -> str:
    lines = [line for result in analysis.results for line in _result(analysis, result)]
    return "\n".join([*lines, *(f"Note: {note}" for note in notes(analysis))]).strip()


def _result(analysis: Analysis, result: Result) -> Iterator[str]:
    texts = {name: text for name, (text,) in readout(result, np.array([result.cutoff])).items()}
    yield f"{shortened(result.score)}: AUC {fixed(result.curve.auc)} (95% CI {interval(result.auc)})"
    yield rows_used(analysis, result)
    how = "best Youden index" if result.choice else "as given"
    yield f"Predicts {analysis.positive} when {result.condition} ({how})."
    yield "  " + ", ".join(f"{term.name} {texts[cell]}" for cell, term in CELLS.items())
    for name, term in TERMS.items():
        yield f"  {term.name:<16}{texts[name]:>7}  {texts[f'{name}_interval']}"
    yield ""

"""Which rows a chart shows, and the note that says so."""

from collections.abc import Sequence

from roc_core.analysis.comparisons import Comparisons
from roc_core.analysis.result import Result
from roc_core.charts.chart import capitalised


def set_note(result: Result) -> str:
    return f"{capitalised(result.set_name)}." if result.set_name else ""


def on_common_rows(found: Comparisons, results: Sequence[Result]) -> tuple[list[Result], str]:
    """Precision and net benefit depend on the prevalence, so curves on different subjects cannot be compared."""
    shared, said = [found.on_common_rows[found.scores.index(result)] for result in results], ""
    if not all(result.summary.has_both_classes for result in shared):
        shared, said = list(results), "Each score is on its own subjects, since those who have them all lack a class."
    elif shared != list(results):
        said = f"On the {shared[0].n_subjects:,} subjects who have every score."
    return shared, f"{set_note(results[0])} {said}".strip()

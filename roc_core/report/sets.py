"""The curves of the training and the validation set, and the words for which of them is shown."""

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.comparisons import Comparisons
from roc_core.analysis.result import Result


def all_results(analysis: Analysis) -> list[Result]:
    """Each curve on the training set, followed by the same curve on any validation set."""
    return [own for result in Comparisons(analysis).curves for own in in_each_set(analysis, result)]


def in_each_set(analysis: Analysis, result: Result) -> list[Result]:
    held = analysis.on_validation_set(result)
    return [result, held] if held else [result]


def which_rows(comparisons: Comparisons) -> str:
    """The ending of a title or caption."""
    return f",{ending}" if (ending := comparisons.active.in_set) else ""

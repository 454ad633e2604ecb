"""Differences in AUC, between scores and between groups, as one list."""

from collections.abc import Iterator

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.comparisons import Comparisons
from roc_core.common.formatting import counted
from roc_core.report.differences import differences_in_words, reversed_words
from roc_core.report.references import Citations
from roc_core.report.sections.base import Fields, Section
from roc_core.report.sections.paired_tests import further_tests, overall_words, paired_title
from roc_core.stats.inference.differences import Difference


class AucDifferencesSection(Section):
    topic = "comparisons"

    def json(self, comparisons: Comparisons) -> Fields:
        return {"comparisons": _tests(comparisons)}

    def methods(self, analysis: Analysis, cite: Citations) -> Iterator[str]:
        if widened := [test for test in _tests(Comparisons.shown(analysis)) if test.is_widened]:
            yield (
                f"In {counted(len(widened), 'comparison')} of AUCs few subjects were out of order, so an interval was "
                f"also built from the two Wilson intervals {cite('zou')}, and the larger p and the outer limits are "
                "reported; this rule is ROC Explorer's own."
            )
        has_pairs = Comparisons(analysis).has_pairs
        if (has_pairs and len(analysis.results) > 2) or len(analysis.flow.groups) > 2:
            yield f"P-values are two-sided, and Holm-adjusted {cite('holm')} within each family of pairwise tests."
        elif has_pairs or analysis.spec.study.group:
            yield "P-values are two-sided."

    def results(self, comparisons: Comparisons) -> Iterator[str]:
        analysis, paired = comparisons.analysis, comparisons.between_scores
        if paired and comparisons.active.set_name:
            yield f"The scores were compared{comparisons.active.in_set}."
        if overall := overall_words(comparisons):
            yield overall
        if paired:
            yield from differences_in_words(comparisons, paired, paired_title(analysis))
            if caution := reversed_words(comparisons):
                yield caution
            yield from further_tests(comparisons)


def _tests(comparisons: Comparisons) -> list[Difference]:
    return [*comparisons.between_scores, *comparisons.between_groups]

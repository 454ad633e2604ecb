"""Differences in AUC, between scores and between groups, as one list."""

import math
from collections.abc import Iterator

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.comparisons import Comparisons
from roc_core.common.formatting import (
    counted,
    fixed,
    span,
)
from roc_core.report.differences import p_words, pair_name
from roc_core.report.references import Citations
from roc_core.report.sections.base import Fields, Section
from roc_core.report.sections.paired_tests import overall_words
from roc_core.stats.inference.differences import Difference

PAIRS_IN_WORDS = 6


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
        tests = _tests(comparisons)
        if tests and comparisons.is_validation:
            yield "Comparisons were made on the held-out rows."
        if overall := overall_words(comparisons):
            yield overall
        if len(tests) > PAIRS_IN_WORDS:
            return
        for test in tests:
            if math.isnan(test.p) and any(comparisons.curves[at].is_model for at in (test.first, test.second)):
                continue
            ends = span(*map(fixed, test.difference.interval), joint=" to ")
            p = p_words(test.p)
            if not math.isnan(test.p) and (test.p_adjusted != test.p or len(tests) > 2):
                p += f", adjusted {p_words(test.p_adjusted)}"
            pair = pair_name(comparisons, test)
            yield f"The difference in AUC for {pair} was {fixed(test.difference.estimate)} ({ends}; {p})."


def _tests(comparisons: Comparisons) -> list[Difference]:
    return [*comparisons.between_scores, *comparisons.between_groups]

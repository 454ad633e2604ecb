"""Tests between scores, on the subjects that have both."""

import math
from collections.abc import Iterator
from dataclasses import replace

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.comparisons import Comparisons
from roc_core.common.formatting import counted, fixed
from roc_core.report.blocks import Block, Context, Text
from roc_core.report.differences import p_words, reversed_words, see_table, tests_table, with_shared_areas
from roc_core.report.references import Citations
from roc_core.report.sections.base import Fields, Section
from roc_core.report.variances import auc_test_name, is_linearized


class PairedTestsSection(Section):
    topic = "comparisons"
    tab = "compare"

    def json(self, comparisons: Comparisons) -> Fields:
        return {
            "overall": comparisons.overall,
            "partial_comparisons": comparisons.partial,
            "cutoff_comparisons": comparisons.at_cutoffs,
        }

    def blocks(self, context: Context) -> Iterator[Block]:
        found = context.comparisons
        if tests := found.between_scores:
            table = tests_table("auc-tests", paired_title(found.analysis), found, tests)
            yield with_shared_areas(table, found, tests)
            # The report has the caution in its results.
            if context.medium != "report" and (caution := reversed_words(found)):
                yield Text("reversed-caution", caution)
        # The report has this sentence in its results.
        if context.medium != "report" and (text := overall_words(found)):
            yield Text("overall", text)
        if tests := found.partial:
            title = _partial_title(found.analysis)
            yield tests_table("partial-auc-tests", title, found, tests, lambda value: fixed(value, 4))
        for name, tests in found.at_cutoffs.items():
            title = _rate_title(found.analysis, name)
            table = tests_table(f"{name}-tests", title, found, tests, _points)
            yield replace(table, depends_on_cutoff=True)

    def methods(self, analysis: Analysis, cite: Citations) -> Iterator[str]:
        if not Comparisons(analysis).has_pairs:
            return
        if is_linearized(analysis):
            areas = f"a paired {'t' if analysis.spec.study.cluster else 'z'} test with the linearised variance"
            rates = "McNemar's test in the effective sample size"
        else:
            areas, rates = f"DeLong's paired test {cite('delong')}", "McNemar's exact test"
        yield (
            f"AUCs were compared by {areas}, and sensitivities and specificities by "
            f"{rates} with adjusted Wald intervals {cite('bonett')}, "
            "each on the subjects with both scores."
        )
        if Comparisons.shown(analysis).overall:
            yield "An overall test asked whether all AUCs were equal."
        if analysis.spec.inference.partial_range:
            is_approximate = any(test.is_approximate for test in Comparisons.shown(analysis).partial)
            large = " or, with many subjects in the range, by its normal approximation" if is_approximate else ""
            yield f"Partial AUCs were compared by the paired bootstrap{large}."


def paired_title(analysis: Analysis) -> str:
    return f"Difference in AUC: paired {auc_test_name(analysis)}"


def _partial_title(analysis: Analysis) -> str:
    return f"Difference in partial AUC, {analysis.spec.inference.partial_range}: paired bootstrap"


def _rate_title(analysis: Analysis, rate: str) -> str:
    test = "test, effective size" if is_linearized(analysis) else "exact test"
    return f"Difference in {rate} at the cutoffs, in points: McNemar's {test}"


def further_tests(found: Comparisons) -> Iterator[str]:
    """Where the other tests that the methods announce are found."""
    if found.analysis.spec.inference.partial_range:
        yield see_table("The tests of partial AUCs", _partial_title(found.analysis))
    yield see_table("The tests at the cutoffs", *(_rate_title(found.analysis, rate) for rate in found.at_cutoffs))


def overall_words(found: Comparisons) -> str:
    if (test := found.overall) is None:
        return ""
    has_clusters = bool(found.analysis.spec.study.cluster)
    on = f"on the {counted(test.n_rows, 'row' if has_clusters else 'subject')} with every score"
    whose = "The" if is_linearized(found.analysis) else "DeLong's"
    if math.isnan(test.p):
        return f"{whose} overall test is undefined {on}."
    figures = f"χ² = {fixed(test.chi_square, 2, full=0)}, {test.df} df, {p_words(test.p)}"
    source = " by Hotelling's F" if has_clusters else ""
    return f"{whose} test that all AUCs{found.active.at_horizon} are equal, {on}, gave {figures}{source}."


def _points(proportion: float) -> str:
    return fixed(100 * proportion, 1, full=100)

"""Subgroups: their rates at the common cutoff, and the tests between them."""

from collections.abc import Iterator

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.result import Result
from roc_core.common.arrays import Array
from roc_core.common.formatting import listed, quoted
from roc_core.report.blocks import Block, Context, Note, SliderTable
from roc_core.report.differences import differences_table
from roc_core.report.readout import with_intervals
from roc_core.report.references import Citations
from roc_core.report.sections.base import Section
from roc_core.report.variances import auc_test_name, is_linearized


class GroupsSection(Section):
    tab = "compare"

    def blocks(self, context: Context) -> Iterator[Block]:
        found = context.comparisons
        if context.medium == "page" and (groups := context.analysis.groups(found.active)):
            header = [str(context.analysis.spec.study.group), "Sensitivity", "Specificity"]
            rows = [(result.name, _rates(result, context.cutoffs)) for result in groups]
            yield SliderTable("group-rates", "Each group at the cutoff", header, rows)
        if tests := found.between_groups:
            title = f"Difference in AUC between groups: unpaired {auc_test_name(context.analysis)}"
            yield differences_table("group-tests", title, found, tests)

    def methods(self, analysis: Analysis, cite: Citations) -> Iterator[str]:
        if column := analysis.spec.study.group:
            if is_linearized(analysis):
                test = "Student's t with linearised variances"
                test += ", allowing for clusters that span groups" if analysis.spec.study.cluster else ""
            else:
                test = f"DeLong's unpaired test {cite('delong')} with Student's t"
            yield f"Groups of {quoted(column)} shared one cutoff, and their AUCs were compared by {test}."

    def cautions(self, analysis: Analysis, result: Result) -> Iterator[Note]:
        if lacking := [quoted(own.name) for own in analysis.groups(result) if not own.summary.has_both_classes]:
            text = f"With only one class, there is no AUC for {quoted(result.score)} in group {listed(lacking)}."
            yield Note("one-class-group", text)


def _rates(result: Result, cutoffs: Array) -> list[list[str]]:
    rates = result.rates_at(cutoffs)
    return [with_intervals(rates[name]) for name in ("sensitivity", "specificity")]

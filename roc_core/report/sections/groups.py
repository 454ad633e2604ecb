"""Subgroups: their rates at the common cutoff, and the tests between them."""

from collections.abc import Iterator

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.comparisons import Comparisons
from roc_core.analysis.group_gaps import RATES, GroupGap, group_gaps
from roc_core.analysis.result import Result
from roc_core.common.arrays import Array
from roc_core.common.formatting import fixed, listed, quoted, span
from roc_core.report.blocks import Block, Context, Note, SliderTable, TextTable
from roc_core.report.differences import ci_heading, differences_in_words, see_table, tests_table
from roc_core.report.readout import joined, spoken, with_interval, with_intervals
from roc_core.report.references import Citations
from roc_core.report.sections.base import Fields, Section
from roc_core.report.sets import which_rows
from roc_core.report.variances import auc_test_name, is_linearized
from roc_core.stats.inference.intervals import Estimate

GAPS_IN_WORDS = 3


class GroupsSection(Section):
    topic = "comparisons"
    tab = "compare"

    def json(self, comparisons: Comparisons) -> Fields:
        return {"group_gaps": group_gaps(comparisons)}

    def blocks(self, context: Context) -> Iterator[Block]:
        found = context.comparisons
        if context.medium == "page" and (groups := context.analysis.groups(found.active)):
            header = [
                context.analysis.spec.names.of_column(str(context.analysis.spec.study.group)),
                "Sensitivity",
                "Specificity",
            ]
            rows = [(result.name, _rates(result, context.cutoffs)) for result in groups]
            yield SliderTable("group-rates", "Each group at the cutoff", header, rows)
        if gaps := group_gaps(found, found.active if context.medium == "page" else None):
            title = _gaps_title(found)
            lines = [[_pair(found, gap), *_in_points(gap)] for gap in gaps]
            header = ["Pair", "Sensitivity", "Specificity", "Called positive"]
            yield TextTable("group-gaps", title, header, lines, depends_on_cutoff=True)
        if tests := found.between_groups:
            title = _tests_title(context.analysis)
            yield tests_table("group-tests", title, found, tests)

    def methods(self, analysis: Analysis, cite: Citations) -> Iterator[str]:
        if column := analysis.spec.study.group:
            if is_linearized(analysis):
                test = "Student's t with linearised variances"
                test += ", allowing for clusters that span groups" if analysis.spec.study.cluster else ""
            else:
                test = f"DeLong's unpaired test {cite('delong')} with Student's t"
            name = analysis.spec.names.quoted(column)
            yield f"Groups of {name} shared one cutoff, and their AUCs were compared by {test}."
            spanning = ", taking the groups as independent" if analysis.spec.study.cluster else ""
            yield (
                "The intervals of gaps between groups in sensitivity, specificity and the share called positive were "
                f"built from each group's own limits {cite('newcombe-difference')}{spanning}, with no adjustment for "
                "their number."
            )

    def results(self, comparisons: Comparisons) -> Iterator[str]:
        analysis, gaps = comparisons.analysis, group_gaps(comparisons)
        for whole in comparisons.curves if analysis.flow.groups else ():
            if whole.group is None:
                areas = listed(map(_area, analysis.groups(whole)), most=len(analysis.flow.groups))
                column = analysis.spec.names.of_column(str(analysis.spec.study.group))
                yield f"By {column}, the AUC of {whole.name}{whole.at_horizon}{whole.in_set} was {areas}."
        yield from differences_in_words(comparisons, comparisons.between_groups, _tests_title(analysis))
        if len(gaps) > GAPS_IN_WORDS:
            yield see_table(
                "The gaps in sensitivity, specificity and the share called positive", _gaps_title(comparisons)
            )
            return
        for gap in gaps:
            sensitivity, specificity, flagged = map(spoken, _in_points(gap))
            yield (
                f"At the common cutoff{which_rows(comparisons)}, the gap for {_pair(comparisons, gap)}, in percentage "
                f"points, was {sensitivity} in sensitivity, {specificity} in specificity and {flagged} in the share "
                "called positive."
            )

    def cautions(self, analysis: Analysis, result: Result) -> Iterator[Note]:
        if lacking := [f'"{own.name}"' for own in analysis.groups(result) if not own.summary.has_both_classes]:
            groups = listed(lacking, most=len(lacking))
            text = f"With only one class, there is no AUC for {quoted(result.score)} in group {groups}."
            yield Note("one-class-group", text)


def _tests_title(analysis: Analysis) -> str:
    return f"Difference in AUC between groups: unpaired {auc_test_name(analysis)}"


def _gaps_title(found: Comparisons) -> str:
    return f"Gaps between groups at the common cutoff, in points ({ci_heading(found)})"


def _area(group: Result) -> str:
    area = with_interval(group.auc) if group.summary.has_both_classes else "undefined"
    return f"{area} for {group.name} ({group.summary.n_positive:,} positive, {group.summary.n_negative:,} negative)"


def _pair(found: Comparisons, gap: GroupGap) -> str:
    first, second = found.curves[gap.first], found.curves[gap.second]
    score = f"{first.whole_name}, " if len(found.scores) > 1 else ""
    return f"{score}{first.name} − {second.name}{first.at_horizon}"


def _in_points(gap: GroupGap) -> list[str]:
    def written(rate: Estimate) -> str:
        value, *ends = (fixed(100 * part, 1, full=100) for part in vars(rate).values())
        return joined(value, span(*ends, joint=" to "))

    return [written(getattr(gap, name)) for name in RATES]


def _rates(result: Result, cutoffs: Array) -> list[list[str]]:
    rates = result.rates_at(cutoffs)
    return [with_intervals(rates[name]) for name in ("sensitivity", "specificity")]

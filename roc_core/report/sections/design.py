"""Clusters and sampling weights: what was declared or assumed, and what follows from it."""

from collections.abc import Iterator

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.result import Result
from roc_core.common.formatting import counted, listed
from roc_core.report.blocks import Note
from roc_core.report.references import Citations
from roc_core.report.sections.base import Section
from roc_core.report.sets import in_each_set

FEW_CLUSTERS = 20
_TOO_NARROW = "the intervals may be too narrow."


class DesignSection(Section):
    def summary_rows(self, result: Result) -> dict[str, str]:
        return {"Clusters, n": f"{result.summary.n_clusters or 0:,}"} if result.spec.study.cluster else {}

    def terminal_lines(self, analysis: Analysis, result: Result) -> Iterator[str]:
        if clusters := result.summary.n_clusters:
            yield f"  Intervals allow for {counted(clusters, 'cluster')} by {_columns(analysis)}."
        if weight := analysis.spec.study.weight:
            yield f"  Rows are weighted by {analysis.spec.names.quoted(weight)}."

    def methods(self, analysis: Analysis, cite: Citations) -> Iterator[str]:
        study, names = analysis.spec.study, analysis.spec.names
        if study.cluster:
            yield (
                f"Rows with the same {_columns(analysis)} formed a cluster. "
                "Estimates are for rows, and their variances allow for the clusters."
            )
        if study.weight:
            yield (
                f"Estimates were weighted by the sampling weights in {names.quoted(study.weight)}, scaled to average "
                "1. No strata or finite population correction were used."
            )

    def participants(self, analysis: Analysis) -> Iterator[str]:
        if found := analysis.flow.clustering:
            yield f"The {counted(found.n_rows, 'row')} used formed {counted(found.n_clusters, 'cluster')}."

    def data_notes(self, analysis: Analysis) -> Iterator[Note]:
        if (found := analysis.flow.clustering) is None:
            return
        columns = _columns(analysis)
        if analysis.is_cluster_assumed:
            sizes = f"{counted(found.n_rows, 'row')} come from {counted(found.n_clusters, 'subject')}"
            text = f"{columns} repeats: {sizes}. Intervals and tests treat each subject's rows as a cluster."
            yield Note("cluster-assumed", text, "Rows are independent", ("independent", "true"))
        if found.n_without_id:
            text = f"The ID in {columns} is missing in {counted(found.n_without_id, 'row')}: each is its own cluster."
            yield Note("no-id", text)

    def cautions(self, analysis: Analysis, result: Result) -> Iterator[Note]:
        if (found := analysis.flow.clustering) is None:
            return
        if found.n_in_both_sets:
            yield Note(
                "in-both-sets",
                f"The training and validation sets share {counted(found.n_in_both_sets, 'cluster')} by "
                f"{_columns(analysis)}, so the validation is not independent and may flatter the score.",
            )
        for own in in_each_set(analysis, result):
            if (clusters := own.summary.n_clusters or 0) < FEW_CLUSTERS:
                where = own.in_set
                yield Note("few-clusters", f"With only {counted(clusters, 'cluster')}{where}, {_TOO_NARROW}")
        if few := sum(0 < (own.summary.n_clusters or 0) < FEW_CLUSTERS for own in analysis.groups(result)):
            text = f"With fewer than {FEW_CLUSTERS} clusters in {counted(few, 'group')}, {_TOO_NARROW}"
            yield Note("few-clusters-in-groups", text)


def _columns(analysis: Analysis) -> str:
    return listed(map(analysis.spec.names.quoted, analysis.spec.study.cluster))

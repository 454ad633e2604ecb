"""The smooth, binormal curve."""

from collections.abc import Iterator

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.result import Result
from roc_core.common.formatting import fixed, share
from roc_core.report.blocks import Note
from roc_core.report.readout import interval, with_interval
from roc_core.report.references import Citations
from roc_core.report.sections.base import Fields, Section
from roc_core.report.sets import in_each_set

WHY_NO_FIT = "the score has too few distinct values, or the classes hardly overlap"


class BinormalSection(Section):
    def curve_json(self, result: Result) -> Fields:
        return {"binormal": result.binormal}

    def summary_rows(self, result: Result) -> dict[str, str]:
        if not result.spec.inference.smooth:
            return {}
        return {"Binormal AUC": with_interval(fit.auc) if (fit := result.binormal) else "No fit"}

    def terminal_lines(self, analysis: Analysis, result: Result) -> Iterator[str]:
        if fit := result.binormal:
            yield f"  Binormal AUC {with_interval(fit.auc)}, with a = {fixed(fit.a)} and b = {fixed(fit.b)}."

    def methods(self, analysis: Analysis, cite: Citations) -> Iterator[str]:
        if analysis.spec.inference.smooth:
            yield (
                f"A binormal ROC curve was also fitted to the order of the scores by maximum likelihood "
                f"{cite('dorfman')}; cutoffs and tests rest on the empirical curve."
            )

    def curve_results(self, analysis: Analysis, result: Result) -> Iterator[str]:
        if fit := result.binormal:
            ends = f"{share(result.spec.inference.confidence)} CI {interval(fit.auc)}"
            yield f"The binormal AUC was {fixed(fit.auc.estimate)} ({ends}; a = {fixed(fit.a)}, b = {fixed(fit.b)})."
        elif analysis.spec.inference.smooth:
            yield f"No binormal curve could be fitted: {WHY_NO_FIT}."

    def cautions(self, analysis: Analysis, result: Result) -> Iterator[Note]:
        if not analysis.spec.inference.smooth:
            return
        for own in in_each_set(analysis, result):
            if own.binormal is None:
                rows = f" on the {own.set_name}" if own.set_name else ""
                yield Note("no-binormal", f"No binormal curve could be fitted for {own.name}{rows}: {WHY_NO_FIT}.")

"""The formulas, and what codes and words were taken to mean."""

from collections.abc import Iterator

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.formulas import LONGEST_FORMULA
from roc_core.common.formatting import quoted, shortened
from roc_core.report.references import Citations
from roc_core.report.sections.base import Section
from roc_core.tables.values.meanings import PHRASES


class PreparationSection(Section):
    topic = "study"

    def methods(self, analysis: Analysis, cite: Citations) -> Iterator[str]:
        preparation = analysis.spec.preparation
        for meaning, column, value in preparation.answers:
            where = f" in {analysis.spec.names.quoted(column)}" if column else ""
            yield f"The value {quoted(value)}{where} was taken as {PHRASES[meaning]}."
        for name, formula in preparation.derive:
            yield f"{analysis.spec.names.quoted(name)} was derived as {shortened(formula, LONGEST_FORMULA)}."
        if preparation.derive:
            yield "A derived value was missing where any of its inputs was."
        if preparation.ignore_weights and not analysis.spec.study.count:
            yield "The file's case weights were not used."

"""The validation set: which rows it is, which were trained on, and its own 2x2 table."""

from collections.abc import Iterator

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.comparisons import Comparisons
from roc_core.analysis.flow import stated
from roc_core.analysis.options import values_for
from roc_core.analysis.result import Result
from roc_core.common.arrays import Array
from roc_core.common.formatting import listed, quoted, shortened
from roc_core.report.blocks import Block, Context, Note, SliderTable, TextTable
from roc_core.report.readout import cell_text
from roc_core.report.references import Citations
from roc_core.report.sections.base import Fields, Section


class ValidationSection(Section):
    topic = "study"
    tab = "compare"
    follows_judged_rows = False

    def json(self, comparisons: Comparisons) -> Fields:
        if comparisons.is_validation:
            return {}
        analysis = comparisons.analysis
        is_split = analysis.spec.study.validation and not analysis.table.validation_file
        return {"trained_on": analysis.flow.trained_on if is_split else None}

    def blocks(self, context: Context) -> Iterator[Block]:
        # The terminal has these cells among each score's lines.
        analysis = context.analysis
        if context.medium == "terminal" or (held := analysis.on_validation_set(analysis.active)) is None:
            return
        weighted = ", weighted" if held.summary.is_weighted else ""
        title = f"The validation set's 2x2 table for {held.name}{held.at_horizon}{weighted}"
        header, rows = ["True class", "Called positive", "Called negative"], _cells(held, context.cutoffs)
        if context.medium == "page":
            yield SliderTable("validation-cells", title, header, rows)
        else:
            lines = [[name, *(texts[0] for texts in cells)] for name, cells in rows]
            yield TextTable("validation-cells", f"{title}: positive when {held.condition}", header, lines)

    def methods(self, analysis: Analysis, cite: Citations) -> Iterator[str]:
        if analysis.table.validation_file:
            yield (
                "The rows of a second file were held out as the validation set: cutoffs were set on the first file "
                "and applied to them unchanged."
            )
            return
        validation = analysis.spec.study.validation
        for column in dict(validation):
            yield (
                f"Rows with {stated(column, values_for(validation, column))} were held out: cutoffs were set on the "
                f"other rows used ({shortened(column)} = {_trained_on(analysis)}) and applied to them unchanged."
            )

    def data_notes(self, analysis: Analysis) -> Iterator[Note]:
        study = analysis.spec.study
        if study.validation and not study.training and not analysis.table.validation_file:
            advice = " Name the training set to use only some of them." if len(analysis.flow.trained_on) > 1 else ""
            text = f"The training set is the rows where {quoted(study.validation[0][0])} is {_trained_on(analysis)}."
            yield Note("trained-on", text + advice)


def _trained_on(analysis: Analysis) -> str:
    values = analysis.flow.trained_on
    # A blank comes first in a long list, since it is the likeliest mistake.
    shown = sorted(values, key=bool) if len(values) > 8 else values
    return listed((quoted(value) if value else "blank" for value in shown), last="or")


def _cells(result: Result, cutoffs: Array) -> list[tuple[str, list[list[str]]]]:
    table = result.table_at(cutoffs)
    rows = {"Positive": (table.tp, table.fn), "Negative": (table.fp, table.tn)}
    return [(name, [list(map(cell_text, cell.tolist())) for cell in cells]) for name, cells in rows.items()]

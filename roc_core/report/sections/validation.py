"""The validation set: which rows it is, which were trained on, and its own 2x2 table."""

from collections.abc import Iterator

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.comparisons import Comparisons
from roc_core.analysis.options import values_for
from roc_core.analysis.result import Result
from roc_core.common.arrays import Array
from roc_core.common.formatting import listed, quoted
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
        title = f"The {held.set_name}'s 2x2 table for {held.name}{held.at_horizon}{weighted}"
        header, rows = ["True class", "Called positive", "Called negative"], _cells(held, context.cutoffs)
        if context.medium == "page":
            yield SliderTable("validation-cells", title, header, rows)
        else:
            lines = [[name, *(texts[0] for texts in cells)] for name, cells in rows]
            yield TextTable("validation-cells", f"{title}: positive when {held.condition}", header, lines)

    def methods(self, analysis: Analysis, cite: Citations) -> Iterator[str]:
        names, validation = analysis.spec.names, analysis.spec.study.validation
        training, held = names.of_set(False), names.of_set(True)
        if analysis.table.validation_file:
            yield f"The first file was the {training}, and a second file the {held}."
        else:
            for column in dict(validation):
                yield (
                    f"Rows with {names.stated(column, values_for(validation, column))} formed the {held}, and the "
                    f"other rows used ({names.of_column(column)} = {_trained_on(analysis)}) the {training}."
                )
        if validation and any(result.choice for result in analysis.results):
            yield f"Cutoffs were chosen in the {training}, and applied unchanged to the {held}."

    def data_notes(self, analysis: Analysis) -> Iterator[Note]:
        study = analysis.spec.study
        if study.validation and not study.training and not analysis.table.validation_file:
            advice = " Name the training set to use only some of them." if len(analysis.flow.trained_on) > 1 else ""
            training, column = analysis.spec.names.of_set(False), quoted(study.validation[0][0])
            text = f"The {training} is the rows where {column} is {_trained_on(analysis)}."
            yield Note("trained-on", text + advice)


def _trained_on(analysis: Analysis) -> str:
    values = analysis.flow.trained_on
    # A blank comes first in a long list, since it is the likeliest mistake.
    shown = sorted(values, key=bool) if len(values) > 8 else values
    column, names = analysis.spec.study.validation[0][0], analysis.spec.names
    return listed((f'"{names.of_value(column, value)}"' if value else "blank" for value in shown), last="or")


def _cells(result: Result, cutoffs: Array) -> list[tuple[str, list[list[str]]]]:
    table = result.table_at(cutoffs)
    rows = {"Positive": (table.tp, table.fn), "Negative": (table.fp, table.tn)}
    return [(name, [list(map(cell_text, cell.tolist())) for cell in cells]) for name, cells in rows.items()]

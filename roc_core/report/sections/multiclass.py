"""Three or more classes: the averages of their AUCs, and the confusion matrix of the highest score."""

from collections.abc import Iterator

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.averages import Multiclass, absent_classes, multiclass_of
from roc_core.analysis.comparisons import Comparisons
from roc_core.analysis.result import Result
from roc_core.analysis.spec import Spec
from roc_core.common.formatting import counted, fixed, listed, percent, quoted, shortened
from roc_core.report.blocks import Block, Context, Note, Text, TextTable
from roc_core.report.differences import ci_heading, see_table
from roc_core.report.readout import cell_text, interval, with_interval
from roc_core.report.references import Citations
from roc_core.report.sections.base import Fields, Section
from roc_core.report.sets import which_rows


class MulticlassSection(Section):
    tab = "compare"

    def json(self, comparisons: Comparisons) -> Fields:
        return {"multiclass": multiclass_of(comparisons)}

    def summary_rows(self, result: Result) -> dict[str, str]:
        label = result.positive_class
        return {} if label is None else {"Positive class": _class_name(result.spec, label)}

    def blocks(self, context: Context) -> Iterator[Block]:
        if (found := multiclass_of(context.comparisons)) is None:
            if context.medium == "page" and (why := _why_undefined(context.comparisons)):
                yield Text("multiclass", why)
            return
        if context.medium == "page":
            yield Text("multiclass-answer", _sentence(context.comparisons, found))
        averages = {
            "Macro: each class counts alike": found.macro,
            "Weighted by the classes' sizes": found.weighted,
            "Hand-Till: each pair of classes": found.hand_till,
        }
        rows = [[name, fixed(auc.estimate), interval(auc)] for name, auc in averages.items()]
        title = f"Average AUC of {len(found.classes)} classes"
        yield TextTable("multiclass", title, ["Average", "AUC", ci_heading(context.comparisons)], rows)
        names = [_class_name(context.analysis.spec, name) for name in found.classes]
        if context.medium == "page":
            names = [shortened(name, 30) for name in names]
        rows = [[name, *map(cell_text, own)] for name, own in zip(names, found.confusion_matrix.tolist(), strict=True)]
        title = _matrix_title(context.analysis.spec)
        yield TextTable("confusion-matrix", title, ["True class", *names], rows)

    def methods(self, analysis: Analysis, cite: Citations) -> Iterator[str]:
        if classes := analysis.spec.scores.classes:
            spec = analysis.spec
            pairs = listed(
                (f"{spec.names.of_column(column)} for {_class_name(spec, label)}" for label, column in classes), most=20
            )
            yield (
                f"The scores were {pairs}. On the rows with every score, the classes' AUCs were averaged equally "
                f"(macro), by the classes' sizes (weighted), and over all pairs of classes {cite('hand')}, with "
                "variances from each row's influence on the average. The confusion matrix calls each row by its "
                "highest score or, at a tie, the first such class."
            )
            if analysis.spec.inference.auc_interval == "bootstrap":
                yield "The averages have Wilson intervals, and were not resampled."

    def results(self, comparisons: Comparisons) -> Iterator[str]:
        if found := multiclass_of(comparisons):
            yield _sentence(comparisons, found)
            yield see_table("The calls for each class", _matrix_title(comparisons.analysis.spec))

    def notes(self, analysis: Analysis) -> Iterator[Note]:
        for is_validation in (False, True) if analysis.spec.study.validation else (False,):
            if why := _why_undefined(Comparisons(analysis, is_validation=is_validation)):
                yield Note("absent-class", why)


def _why_undefined(comparisons: Comparisons) -> str | None:
    if not (absent := absent_classes(comparisons)):
        return None
    names = listed((quoted(_class_name(comparisons.analysis.spec, label)) for label in absent), last="or")
    return (
        f"The average AUCs are undefined{comparisons.active.in_set}: no row of class {names} has every class's score."
    )


def _matrix_title(spec: Spec) -> str:
    return f"Confusion matrix: the class of the highest score is across{', weighted' if spec.study.weight else ''}"


def _class_name(spec: Spec, label: str) -> str:
    return spec.names.of_value(str(spec.study.outcome), label)


def _sentence(comparisons: Comparisons, found: Multiclass) -> str:
    right = percent(found.confusion_matrix.trace() / found.confusion_matrix.sum())
    return (
        f"Over {len(found.classes)} classes and {counted(found.n_rows, 'subject')}{which_rows(comparisons)}, the macro "
        f"AUC was {with_interval(found.macro)}, the weighted AUC {with_interval(found.weighted)} and the Hand-Till AUC "
        f"{with_interval(found.hand_till)}. The highest score named the true class in {right}."
    )

"""The study: its classes, its scores, and the rows used and left out."""

from collections.abc import Iterator
from dataclasses import replace

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.comparisons import Comparisons
from roc_core.analysis.count_columns import likely_count_columns
from roc_core.analysis.flow import LeftOut
from roc_core.analysis.options import values_for
from roc_core.analysis.result import Result
from roc_core.common.formatting import counted, listed, quoted, shortened
from roc_core.report.blocks import Note
from roc_core.report.references import Citations
from roc_core.report.sections.base import Fields, Section


class StudySection(Section):
    topic = "study"

    def json(self, comparisons: Comparisons) -> Fields:
        if comparisons.is_validation:
            return {}
        flow = comparisons.analysis.flow
        return {
            "n_rows": flow.n_rows,
            "n_filtered": flow.n_filtered,
            "outcome": comparisons.analysis.spec.study.outcome,
            "positive": flow.positive,
            "negative": flow.negative,
            "competing": flow.competing,
        }

    def terminal_lines(self, analysis: Analysis, result: Result) -> Iterator[str]:
        if not result.is_validation:
            yield rows_used(analysis, result)

    def methods(self, analysis: Analysis, cite: Citations) -> Iterator[str]:
        study = analysis.spec.study
        if study.count:
            yield f"Each row stood for the number of subjects in {analysis.spec.names.quoted(study.count)}."
        for direction in ("higher", "lower"):
            if names := [own.scale.name for own in analysis.results if own.direction == direction]:
                meant = "their own class" if analysis.spec.scores.classes else "a positive outcome"
                scores = listed(names, most=len(names))
                yield f"{direction.capitalize()} values of {scores} were taken to indicate {meant}."
        for result in analysis.results:
            named = list(map(shortened, result.scale.names.values()))
            if result.scale.is_ordinal:
                yield f"The grades of {result.scale.name} were ordered {' < '.join(named)}."
            elif named:
                yield f"Results of {result.name} past a limit ({listed(named)}) were tied beyond all measured values."

    def participants(self, analysis: Analysis) -> Iterator[str]:
        source = "two files" if analysis.table.validation_file else "table"
        opening = f"The {source} had {counted(analysis.flow.n_total, 'row')}"
        several = len(analysis.results) > 1
        if shared := [left for left in analysis.flow.left_out if left.score is None or not several]:
            yield f"{opening}; we left out {_reasons(analysis, shared)}."
        else:
            yield f"{opening}." if analysis.flow.left_out else f"{opening}, and all were used."
        if several and len(shared) < len(analysis.flow.left_out):
            yield from _rows_by_score(analysis)

    def data_notes(self, analysis: Analysis) -> Iterator[Note]:
        study, flow = analysis.spec.study, analysis.flow
        for text in (*analysis.table.notes, *flow.notes):
            yield Note("reading", text)
        if not study.positive:
            yield Note("positive-class", f"{analysis.event} was taken as positive.")
        if flow.n_ungrouped:
            missing = f"{quoted(str(study.group))} is missing in {counted(flow.n_ungrouped, 'row')}"
            yield Note("ungrouped", f"{missing}: in the whole curve, but in no group.")
        models = {fitted.name for fitted in analysis.models}
        for left in flow.left_out:
            if left.score not in models:  # A model's own notes say where it has no prediction, and why.
                yield Note("left-out", str(left), without_values=str(replace(left, values=())))

    def notes(self, analysis: Analysis) -> Iterator[Note]:
        for name in analysis.unused_labels:
            text = f"The label for {quoted(name)} has no effect: no column, model, class, group or set has that name."
            yield Note("unused-label", text)

    def cautions(self, analysis: Analysis, result: Result) -> Iterator[Note]:
        study = analysis.spec.study
        if study.count or study.weight or study.time or analysis.spec.preparation.ignore_weights:
            return
        for name in likely_count_columns(analysis.table):
            if name not in analysis.spec.columns:
                text = f"Each row counts once, but {quoted(name)} may say how many subjects it stands for."
                yield Note("count-column", text, "Use it as the count column", ("count", name))


def _reasons(analysis: Analysis, left_out: list[LeftOut]) -> str:
    return listed((f"{left.count:,} where {analysis.with_names(left.reason)}" for left in left_out), most=30)


def _rows_by_score(analysis: Analysis) -> Iterator[str]:
    yield "Each score was analysed on the rows that have it."
    complete = []
    for result in analysis.results:
        if own := [left for left in analysis.flow.left_out if left.score == result.score]:
            count = sum(left.count for left in own)
            reasons = f"{count:,} that lack one of its columns" if result.is_model else _reasons(analysis, own)
            yield f"For {result.name}, we left out {reasons}, which leaves {n_used(analysis, result):,}."
        else:
            complete.append(result)
    if complete:
        names = listed((result.name for result in complete), most=len(complete))
        yield f"For {names}, all {counted(n_used(analysis, complete[0]), 'row')} were used."


def n_used(analysis: Analysis, result: Result) -> int:
    return analysis.flow.n_rows - sum(curve.n_dropped for curve in result.whole)


def rows_used(analysis: Analysis, result: Result) -> str:
    used, total = n_used(analysis, result), analysis.flow.n_total
    rows = f"All {counted(total, 'row')}" if used == total else f"{used:,} of {counted(total, 'row')}"
    subjects = " subjects" if analysis.spec.study.count else ""
    sizes = [
        f"{curve.n_positive:,} positive, {curve.n_negative:,} negative{subjects}"
        + (f", {curve.n_censored:,} censored by the horizon" if curve.n_censored else "")
        for curve in result.whole
    ]
    names, test = analysis.spec.names, analysis.spec.study.validation
    if test:
        sizes = [f"{size} in the {names.of_set(bool(position))}" for position, size in enumerate(sizes)]
    stated = [names.stated(column, values_for(test, column)) for column in dict(test)]
    which = "".join(f" ({text})" for text in stated if text != names.of_set(True))
    return f"{rows} used: {'; '.join(sizes)}{' (the second file)' if analysis.table.validation_file else which}."

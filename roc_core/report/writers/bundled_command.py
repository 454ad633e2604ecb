"""The command that repeats an analysis on the reproducing bundle's rows.csv."""

from dataclasses import replace

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.names import Names, value_key
from roc_core.analysis.options import Pair, Preparation
from roc_core.analysis.prespecification import prespecification_of
from roc_core.analysis.scores import predictor_of
from roc_core.common.formatting import number
from roc_core.report.writers.bundled_models import (
    predictor_roles,
)
from roc_core.report.writers.bundled_rows import bundled_classes, bundled_names
from roc_core.report.writers.command import command_of
from roc_core.tables.reading import Reading
from roc_core.tables.values.columns import Categories, Numbers
from roc_core.tables.values.doubts import suspected_codes


def command_for_rows(analysis: Analysis) -> str:
    names = bundled_names(analysis)
    spec = analysis.spec
    scores = {score: names[f"score{position}"] for position, score in enumerate(spec.scores.columns, 1)}
    scores |= {name: name for name in dict(spec.scores.models)}
    predictors = {column: names[role] for column, role in predictor_roles(analysis).items()}
    renamed = predictors | scores

    def answered(answer: str, given: tuple[Pair, ...]) -> tuple[Pair, ...]:
        typed = (own for own in analysis.results if given and own.is_typed and prespecification_of(own) == answer)
        return tuple((scores[own.score], number(own.cutoff)) for own in typed)

    on_rows = spec.with_options(
        model=tuple((name, predictors[column]) for name, column in spec.scores.models),
        class_score=tuple((label, scores[score]) for score, label in bundled_classes(analysis).items()),
        fold=names.get("fold"),
        train=(),
        outcome=names["outcome"],
        score=tuple(scores.values()),
        lower=tuple(scores[score] for score in spec.scores.lower),
        active=scores[analysis.active.score],
        cutoff=tuple((scores[result.score], number(result.cutoff)) for result in analysis.results if result.is_typed),
        count=names.get("count"),
        group=names.get("group"),
        test=((names["part"], "validation"),) if spec.study.validation else (),
        weight=names.get("weight"),
        time=names.get("time"),
        cluster=(names["cluster"],) if spec.study.cluster else (),
        positive=("1",) if spec.study.time else (),
        negative=("0",) if spec.study.time and analysis.flow.negative else (),
        competing=("2",) if analysis.flow.competing else (),
        levels=(),
        probability=tuple(scores[name] for name in spec.display.probabilities if name in scores),
        fixed_before=answered("yes", spec.display.fixed_before),
        fixed_after=answered("no", spec.display.fixed_after),
        unit=tuple((renamed[name], unit) for name, unit in spec.names.units if name in renamed),
        label=_labels(analysis, renamed, names),
        where=(),
    )
    # The rows hold derived and explained values, so the formulas and answers have done their work.
    percent = tuple(scores[name] for name, scale in analysis.scales.items() if scale.is_percent)
    read: dict[str, Numbers | Categories] = {
        scores[name]: analysis.sample.scores[name] for name in spec.scores.measured
    }
    read |= {name: predictor_of(analysis.table, column) for column, name in predictors.items()}
    measured = tuple((name, number(code)) for name, own in read.items() for code in _like_codes(analysis, own))
    on_rows = replace(on_rows, preparation=Preparation(measured=measured, percent=percent))
    return command_of(replace(on_rows, reading=Reading(delimiter=",", decimal=".", header_row=1)), "rows.csv")


def _like_codes(analysis: Analysis, column: Numbers | Categories) -> list[float]:
    """The values that would be asked about in rows.csv."""
    if isinstance(column, Categories):
        return []
    return suspected_codes(Numbers(column.values[analysis.sample.used_rows]), 0)


def _labels(analysis: Analysis, renamed: dict[str, str], names: dict[str, str]) -> tuple[Pair, ...]:
    """The names given, for rows.csv, where the classes are 1 and 0 and the sets have a column of their own."""
    given, study, flow = analysis.spec.names, analysis.spec.study, analysis.flow
    outcome = str(study.outcome)
    gone = [*dict(study.validation), *study.cluster]
    classes: list[Pair] = []
    if not analysis.spec.scores.classes:
        values = (*flow.positive, *flow.negative, *flow.competing)
        gone += [key for value in values for key in (value, value_key(outcome, value))]
        for code, own in (("1", flow.positive), ("0", flow.negative)):
            if len(own) == 1 and given.of_value(outcome, own[0]) != Names().of_value(outcome, own[0]):
                classes.append((value_key(names["outcome"], code), given.of_value(outcome, own[0])))
    kept = ((renamed.get(name, name), text) for name, text in given.labels if name in renamed or name not in gone)
    return (*kept, *classes)

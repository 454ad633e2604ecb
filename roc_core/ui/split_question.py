"""Asks which values of a column train and which validate, where "all the others" could be a mistake."""

import re
from collections.abc import Sequence

from roc_core.analysis import columns
from roc_core.analysis.analysis import Analysis
from roc_core.analysis.options import values_for
from roc_core.common.formatting import counted, listed, shortened
from roc_core.problem import Answer, Problem, Question

MOST_VALUES = 50  # A column with more holds sites or the like, where all the others are meant.
MOST_ANSWERS = 6


def raise_if_open(analysis: Analysis) -> None:
    study, trained_on = analysis.spec.study, analysis.flow.trained_on
    if study.training or not 1 < len(trained_on) <= MOST_VALUES:
        return
    column = study.validation[0][0]
    held = values_for(study.validation, column)
    found = columns.categories(analysis.table, column)
    labels = [label for label in found.labels if label.name in (*held, *trained_on)]
    values = listed((f"{shortened(label.name, 30)} ({label.rows:,})" for label in labels), most=8)
    text = f"{shortened(column)} has the values {values}. "
    if "" in trained_on:
        text += f"It is blank in {counted(int((found.codes < 0).sum()), 'row')}, which will be left out. "
    text += "Which values train, and which validate?"
    splits = _likely_splits([label.name for label in labels], held)[:MOST_ANSWERS]
    raise Problem(text, "train", [Question(text, tuple(_answer(column, *split) for split in splits))])


def _likely_splits(values: Sequence[str], held: Sequence[str]) -> list[tuple[list[str], list[str]]]:
    """Training and validation values. Any other split can be ticked in the side bar."""
    training = [value for value in values if re.match("(?i)train|deriv", value) and value not in held]
    others = [value for value in values if value not in training]
    choices = [list(held), *([value] for value in others if [value] != list(held))]
    if not training:
        return [([value for value in values if value not in chosen], chosen) for chosen in choices]
    splits = [(training, chosen) for chosen in choices]
    if others not in choices:
        splits += [([value for value in values if value not in held], list(held)), (training, others)]
    return splits


def _answer(column: str, training: list[str], validation: list[str]) -> Answer:
    def named(values: list[str]) -> str:
        return listed((f"“{shortened(value, 30)}”" for value in values), most=4)

    options = (
        ("test", [(column, value) for value in validation]),
        ("train", [(column, value) for value in training]),
    )
    return Answer(f"Train on {named(training)}, validate on {named(validation)}", options)

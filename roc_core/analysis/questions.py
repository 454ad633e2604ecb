"""Everything that could go either way and would change the result, asked at once."""

import shlex
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from roc_core.analysis import columns
from roc_core.analysis.classes import sides
from roc_core.analysis.derived import PreparedTable
from roc_core.analysis.options import Scores, Study, values_for
from roc_core.analysis.sample import rows_matching
from roc_core.common.arrays import Array
from roc_core.common.formatting import counted, listed, quoted, shortened
from roc_core.problem import Answer, Problem, Question
from roc_core.tables.table import Table
from roc_core.tables.values.columns import Categories, Numbers
from roc_core.tables.values.doubts import Doubt, doubts_of, has_doubts, is_numeric, reads_as_result

MOST_QUESTIONS = 12

_FOR_WORDS = {
    "below": "Below every measured value",
    "above": "Above every measured value",
    "missing": "Not measured: leave them out",
}
_FOR_CODES = {"missing": "Not measured: leave them out", "measured": "A measured value"}


def raise_open_questions(
    table: Table,
    study: Study,
    scores: Scores,
    asked: Sequence[str],
    numbers: Mapping[str, Numbers],
    categories: Mapping[str, Categories],
) -> None:
    """`asked` are the scores and the numeric predictors.

    If only the classes are open, this passes, and making the sample asks for them.
    """
    measured = {name: numbers[name] for name in asked if not _is_graded(table, scores, name, numbers[name])}
    for name in (*numbers, *categories):
        measured |= source_numbers(table, name)
    doubtful = {name: own for name, own in measured.items() if has_doubts(own, table.summary_rows)}
    problems = list(_about_weights(table, study))
    if not (doubtful or problems):
        return
    name = str(study.outcome)
    outcome, rows = categories[name], _wanted(table, study, categories)
    classes, about_classes = np.where(rows, outcome.codes, -1), []
    try:
        labels, has_follow_up = outcome.among(rows & _has_score(asked, numbers)), study.time is not None
        ones, others, competing = sides(
            name, labels, study.positive, study.negative, study.competing, has_follow_up=has_follow_up
        )
        others += competing
        classes = np.select([rows & outcome.rows_of(ones), rows & outcome.rows_of(others)], [1, 0], -1)
    except Problem as problem:
        about_classes = [problem] if problem.questions else []
    for column, own in doubtful.items():
        problems += [_about_value(column, doubt) for doubt in doubts_of(own, classes, table.summary_rows)]
    if problems:
        shown = [*about_classes, *problems][:MOST_QUESTIONS]
        questions = [question for problem in shown for question in problem.questions]
        raise Problem(" ".join(map(str, shown)), about_classes[0].option if about_classes else None, questions)


def source_numbers(table: Table, name: str) -> dict[str, Numbers]:
    """The columns whose numbers a derived column was worked out from."""
    sources = table.number_sources.get(name, ()) if isinstance(table, PreparedTable) else ()
    return columns.read(table, sources)[0] if sources else {}


def _is_graded(table: Table, scores: Scores, name: str, numbers: Numbers) -> bool:
    if values_for(scores.levels, name) or name in table.levels:
        return True
    return bool(values_for(scores.levels, "")) and (len(scores.columns) == 1 or numbers.is_mostly_words)


def _wanted(table: Table, study: Study, categories: Mapping[str, Categories]) -> Array:
    rows = np.ones(len(categories[str(study.outcome)].codes), bool)
    rows[len(rows) - table.summary_rows :] = False
    for name in dict(study.where):
        rows &= rows_matching(categories[name], name, values_for(study.where, name), "where")
    return rows


def _has_score(names: Sequence[str], numbers: Mapping[str, Numbers]) -> Array:
    """Or may have, once the questions are answered. A units row has none, so its text is no third class."""
    found = np.asarray(not names)
    for own in (numbers[name] for name in names):
        present = ~np.isnan(own.values)
        if own.is_word is not None and not is_numeric(own):
            present |= own.is_word
        for word in own.common_words:
            present[word.rows] |= len(word.rows) > 1 or reads_as_result(word.text)
        found = found | present
    return found


def _about_value(column: str, doubt: Doubt) -> Problem:
    rows, value = counted(len(doubt.rows), "row"), shortened(doubt.value)
    labels = _FOR_CODES if doubt.is_code else _FOR_WORDS
    answers = tuple(Answer(label, ((option, ((column, doubt.value),)),)) for option, label in labels.items())
    typed = shlex.quote(f"{shortened(column)}={value}")
    flags = listed((f"--{option} {typed}" for option in labels), last="or")
    if doubt.is_code:
        text = f"{shortened(column)} is {value} in {rows}, unlike its other values. What does that mean?"
        message = f"Column {quoted(column)} has {value} in {rows}, which may be a code. Say which: {flags}."
    else:
        text = f"{shortened(column)} says “{value}” in {rows}. What does that mean?"
        message = f"Column {quoted(column)} says {quoted(value)} in {rows}. Say what that means: {flags}."
    return Problem(message, questions=[Question(text, answers)])


def _about_weights(table: Table, study: Study) -> Iterator[Problem]:
    name = table.count_column
    if not name or study.count or name in study.number_columns:
        return
    if isinstance(table, PreparedTable) and table.ignores_weights:
        return
    answers = (
        Answer(f"As many as {shortened(name)} says", (("count", name),)),
        Answer("They are sampling weights", (("weight", name),)),
        Answer("One: ignore the weights", (("ignore_weights", True),)),
    )
    text = f"The file weights its cases by {shortened(name)}. How many subjects does each row stand for?"
    flags = f"--count {shlex.quote(shortened(name))}, --weight {shlex.quote(shortened(name))} or --ignore-weights"
    message = f"The file weights its cases by {quoted(name)}. Say whether to use that: {flags}."
    yield Problem(message, questions=[Question(text, answers)])

"""Which rows are analysed. Every other row is counted under a reason."""

from dataclasses import dataclass

import numpy as np

from roc_core.analysis import columns
from roc_core.analysis.classes import sides
from roc_core.analysis.options import values_for
from roc_core.analysis.scores import Score, score_of
from roc_core.analysis.spec import Spec
from roc_core.common import cache
from roc_core.common.arrays import Array
from roc_core.common.formatting import counted, listed, quoted, shortened
from roc_core.common.labels import Label, find
from roc_core.problem import Problem
from roc_core.stats.curve.frequencies import whole_counts
from roc_core.tables.table import Table
from roc_core.tables.values.categories import Categories

EXAMPLES = 5
MOST_GROUPS = 20


@dataclass(frozen=True)
class LeftOut:
    """`rows` are the first few, counted from 1 under the header, and `values` are examples."""

    reason: str
    count: int
    rows: tuple[int, ...] = ()
    values: tuple[str, ...] = ()
    score: str | None = None  # If they are left out for this score only.

    def __str__(self) -> str:
        such = f" ({listed(map(quoted, self.values), most=EXAMPLES)})" if self.values else ""
        return f"Left out {counted(self.count, 'row')} where {self.reason}{such}."


@dataclass(frozen=True, eq=False)
class Rows:
    """Masks over the table's rows: `wanted` pass the filter, `eligible` also have a class and a count, and
    `usable` also have each score. `groups` gives each group's code in `group_codes`.
    """

    wanted: Array
    eligible: Array
    usable: dict[str, Array]
    is_positive: Array
    held_out: Array | None
    weights: Array | None
    groups: dict[str, int]
    group_codes: Array | None
    scores: dict[str, Score]
    positive: tuple[str, ...]
    negative: tuple[str, ...]
    left_out: tuple[LeftOut, ...]
    notes: tuple[str, ...]

    @property
    def nbytes(self) -> int:
        return len(self.wanted) * (10 + 9 * len(self.scores))

    def weights_of(self, rows: Array | slice) -> Array | None:
        return None if self.weights is None else self.weights[rows]


class _Ledger:
    def __init__(self, kept: Array, reasons: list[LeftOut], score: str | None = None) -> None:
        self.kept, self.reasons, self.score = kept, reasons, score

    def leave_out(self, rows: Array | None, reason: str, values: tuple[str, ...] = ()) -> None:
        if rows is not None and (lost := rows & self.kept).any():
            first = np.flatnonzero(lost[lost.argmax() :][:1_000_000])[:EXAMPLES] + lost.argmax() + 1
            self.reasons.append(LeftOut(reason, int(np.count_nonzero(lost)), tuple(first.tolist()), values, self.score))
            self.kept = self.kept & ~lost


def rows_of(table: Table, spec: Spec) -> Rows:
    key = table.identity, "rows", spec.study.outcome, spec.scores.columns, spec.study.positive, spec.study.negative
    return cache.get_or_compute(
        (*key, spec.study.count, spec.scores.levels, spec.study.where, spec.study.validation, spec.study.group),
        lambda: _select(table, spec),
        heavy=table.heavy,
    )


def _select(table: Table, spec: Spec) -> Rows:
    assert spec.study.outcome is not None
    counts = [spec.study.count] if spec.study.count else []
    numbers, categories = columns.read(table, [*spec.scores.columns, *counts], spec.study.label_columns)
    outcome, name = categories[spec.study.outcome], quoted(spec.study.outcome)
    scores = {score: score_of(table, spec, score, numbers[score]) for score in spec.scores.columns}

    ledger = _Ledger(np.ones(len(outcome.codes), bool), [LeftOut(*reason) for reason in table.withheld])
    if table.summary_rows:
        is_summary = np.zeros_like(ledger.kept)
        is_summary[-table.summary_rows :] = True
        ledger.leave_out(is_summary, "the table ends in totals or averages")
    within = ledger.kept
    for column in dict(spec.study.where):
        values = values_for(spec.study.where, column)
        reason = f"{quoted(column)} is not {listed(map(quoted, values), last='or')}"
        ledger.leave_out(~matching(categories[column], column, values, "where"), reason)
    wanted = ledger.kept | ~within
    ledger.leave_out(outcome.codes < 0, f"{name} is missing")

    weights = None
    if spec.study.count:
        given = numbers[spec.study.count]
        if given.is_word is not None and (given.is_word & ledger.kept).any():
            raise Problem(
                f"Count {quoted(spec.study.count)} holds {quoted(given.words[0])}, which is no number.", "count"
            )
        ledger.leave_out(np.isnan(given.values), f"{quoted(spec.study.count)} is missing")
        weights = whole_counts(np.where(ledger.kept, given.values, 0), f"Count {quoted(spec.study.count)}")
        ledger.leave_out(weights == 0, f"{quoted(spec.study.count)} is 0")

    unscored = {score: np.isnan(found.numbers.values) for score, found in scores.items()}
    for score, absent in unscored.items():
        if ledger.kept.any() and not (ledger.kept & ~absent).any():
            raise Problem(f"Score {quoted(score)} has no value in the rows that have an outcome.", "score")
    if not (wanted & within).any():
        raise Problem("No row passes the filter.", "where")
    # A units row or a footer has no score, so its text does not count as a third class.
    scored = ~np.logical_and.reduce(list(unscored.values())) if scores else ledger.kept
    labels = outcome.among(ledger.kept & scored)
    ones, others = sides(spec.study.outcome, labels, spec.study.positive, spec.study.negative)
    is_positive = outcome.rows_of(ones)
    if (unnamed := ledger.kept & ~(is_positive | outcome.rows_of(others))).any():
        rest = tuple(label.name for label in outcome.among(unnamed) if label.rows)
        ledger.leave_out(unnamed, f"{name} is neither positive nor negative", rest)

    usable = {}
    for score, found in scores.items():
        own = _Ledger(ledger.kept, ledger.reasons, score)
        what = "in the order given" if found.levels else "a number"
        own.leave_out(found.numbers.is_word, f"{quoted(score)} is not {what}", found.numbers.words)
        own.leave_out(unscored[score], f"{quoted(score)} is missing")
        usable[score] = own.kept

    notes = [note for column in categories.values() for note in column.notes]
    for read in (*(found.numbers for found in scores.values()), *(numbers[column] for column in counts)):
        notes += read.notes
    positive, negative = _names(labels, ones), _names(labels, others)
    if not spec.study.positive:
        notes.append(f"{stated(spec.study.outcome, positive)} was taken as positive.")
    held_out = None
    for column in dict(spec.study.validation):
        held_out = matching(categories[column], column, values_for(spec.study.validation, column), "test")
    grouping = categories[spec.study.group] if spec.study.group else None
    groups = _groups(grouping, str(spec.study.group), ledger.kept & scored, notes) if grouping else {}
    return Rows(
        wanted=wanted,
        eligible=ledger.kept,
        usable=usable,
        is_positive=is_positive,
        held_out=held_out,
        weights=weights,
        groups=groups,
        group_codes=grouping.codes if grouping else None,
        scores=scores,
        positive=positive,
        negative=negative,
        left_out=tuple(ledger.reasons),
        notes=tuple(notes),
    )


def _groups(column: Categories, name: str, used: Array, notes: list[str]) -> dict[str, int]:
    groups = {label.name: code for code, label in enumerate(column.among(used)) if label.rows}
    if len(groups) > MOST_GROUPS:
        raise Problem(f"Column {quoted(name)} has {len(groups):,} values; the limit is {MOST_GROUPS} groups.", "group")
    if missing := int(np.count_nonzero(used & (column.codes < 0))):
        notes.append(f"{quoted(name)} is missing in {counted(missing, 'row')}: in the whole curve, but in no group.")
    return groups


def matching(column: Categories, name: str, values: tuple[str, ...], option: str) -> Array:
    return column.rows_of([find(column.labels, value, name, option) for value in values])


def stated(column: str, values: tuple[str, ...]) -> str:
    return f"{shortened(column)} = {listed(map(shortened, values), most=3, last='or')}"


def _names(labels: list[Label], positions: list[int]) -> tuple[str, ...]:
    return tuple(labels[position].name for position in positions if labels[position].rows)

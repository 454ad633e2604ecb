"""The one `Sample` that files, frames and arrays all become. Every curve and test starts from it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce

import numpy as np

from roc_core.analysis.classes import sides
from roc_core.analysis.flow import Clustering, Exclusions, Flow, LeftOut, filter_reason, stated
from roc_core.analysis.options import Study, values_for
from roc_core.analysis.study_design import check_horizons, clusters_of, counts_of, times_of, weights_of
from roc_core.common.arrays import Array
from roc_core.common.formatting import listed, quoted
from roc_core.common.labels import Label, find
from roc_core.problem import Problem
from roc_core.stats.curve.counts import Direction, sign_of
from roc_core.stats.curve.curve import Curve
from roc_core.stats.design.design import Design
from roc_core.stats.design.follow_up import FollowUp
from roc_core.stats.inference.paired import PairedScores
from roc_core.tables.values.columns import Categories, Identifiers, Numbers

MOST_GROUPS = 20


@dataclass(frozen=True)
class Columns:
    """What a sample is made from: the scores, and the study's other columns by name.

    The last `summary_rows` are totals or the like. `withheld` says why, and how many, rows are not in a link.
    """

    scores: Mapping[str, Numbers]
    categories: Mapping[str, Categories]
    numbers: Mapping[str, Numbers]
    summary_rows: int = 0
    withheld: Sequence[tuple[str, int]] = ()
    identifiers: Mapping[str, Identifiers] = field(default_factory=dict)


@dataclass(frozen=True)
class Subset:
    """By default, the whole training set: all rows, if there is no validation set. Follow-up needs a `horizon`."""

    is_validation: bool = False
    group: str | None = None
    horizon: float | None = None
    having: tuple[str, ...] = ()  # Only the rows that have all these scores.


TRAINING, VALIDATION = Subset(), Subset(is_validation=True)


@dataclass(frozen=True, eq=False)
class Sample:
    """Arrays with an item for each row of the table.

    Rows that are `wanted` pass the filter, the `eligible` also have a class and a count, and the `usable` a score.
    """

    design: Design
    scores: Mapping[str, Numbers]
    is_validation: Array | None
    groups: Categories | None
    wanted: Array
    eligible: Array
    usable: Mapping[str, Array]
    flow: Flow

    @property
    def nbytes(self) -> int:
        return len(self.wanted) * (10 + 9 * len(self.scores) + (0 if self.design.follow_up is None else 70))

    @property
    def is_used(self) -> Array:
        """A mask of the rows that any score uses."""
        return reduce(np.logical_or, self.usable.values())

    @property
    def used_rows(self) -> Array:
        return np.flatnonzero(self.is_used)

    def mask(self, subset: Subset) -> Array:
        rows = self.wanted
        if self.is_validation is not None:
            rows = rows & (self.is_validation == subset.is_validation)
        if self.groups is not None and subset.group is not None:
            rows = rows & rows_matching(self.groups, "", (subset.group,), "group")
        for score in subset.having:
            rows = rows & self.usable[score]
        return rows

    def rows_with(self, score: str, subset: Subset = TRAINING) -> tuple[Array | slice, Design]:
        rows = _positions(self.mask(subset) & self.usable[score])
        return rows, self._design(rows, subset)

    def of_score(self, score: str, subset: Subset = TRAINING) -> tuple[Design, Array]:
        """The design and the values of the rows that have this score."""
        rows, design = self.rows_with(score, subset)
        return design, self.scores[score].values[rows]

    def curve(self, score: str, direction: Direction, subset: Subset = TRAINING) -> Curve:
        design, values = self.of_score(score, subset)
        curve = Curve.under(design, values, direction)
        n_dropped = int(np.count_nonzero(self.mask(subset))) - len(values)
        is_single, factor = values.dtype == np.float32, self.scores[score].variance_factor
        return replace(curve, n_dropped=n_dropped, is_single_precision=is_single, variance_factor=factor)

    def paired(self, directions: Mapping[str, Direction], subset: Subset = TRAINING) -> PairedScores:
        rows, design = self.eligible_rows(subset)
        keys = [np.multiply(sign_of(way), self.scores[n].values[rows], dtype=float) for n, way in directions.items()]
        return PairedScores(design, keys, [self.scores[name].variance_factor for name in directions])

    def eligible_rows(self, subset: Subset = TRAINING) -> tuple[Array | slice, Design]:
        rows = _positions(self.mask(subset) & self.eligible)
        return rows, self._design(rows, subset)

    def _design(self, rows: Array | slice, subset: Subset) -> Design:
        return replace(self.design[rows], horizon=subset.horizon)


def sample_of(columns: Columns, study: Study) -> Sample:
    name = str(study.outcome)
    outcome = columns.categories[name]
    rows = Exclusions(np.ones(len(outcome.codes), bool), [LeftOut(*reason) for reason in columns.withheld])
    wanted = _filter(rows, columns, study)
    rows.leave_out(outcome.codes < 0, f"{quoted(name)} is missing")
    is_validation, trained_on = _split(rows, columns, study)
    counts = counts_of(rows, columns.numbers[study.count], study.count) if study.count else None
    weights = weights_of(rows, columns.numbers[study.weight], study.weight) if study.weight else None
    times = times_of(rows, columns.numbers[study.time], study.time) if study.time else None

    absent = {score: numbers.missing() for score, numbers in columns.scores.items()}
    scored = _with_any_score(rows.kept, absent)
    # A units row or a footer has no score, so its text does not count as a third class.
    labels = outcome.among(scored)
    ones, others, competing = sides(
        name, labels, study.positive, study.negative, study.competing, has_follow_up=times is not None
    )
    negative, others = _names(labels, others), [*others, *competing]
    is_positive = outcome.rows_of(ones)
    if len(ones) + len(others) < len(labels):
        unnamed = rows.kept & ~(is_positive | outcome.rows_of(others))
        rest = _names(outcome.among(unnamed), range(len(labels)))
        rows.leave_out(unnamed, f"{quoted(name)} is neither positive nor negative", rest)
    usable = {score: _with_score(rows, score, columns.scores[score], absent[score]) for score in absent}

    groups = columns.categories[study.group] if study.group else None
    clusters, is_unknown = clusters_of(columns.identifiers) if study.cluster else (None, np.empty(0, bool))
    read: list[Categories | Numbers] = [
        *columns.categories.values(),
        *columns.scores.values(),
        *columns.numbers.values(),
    ]
    flow = Flow(
        n_rows=int(np.count_nonzero(wanted)),
        n_read=len(wanted),
        n_total=len(wanted) + sum(count for _, count in columns.withheld),
        positive=_names(labels, ones),
        negative=negative,
        trained_on=trained_on,
        competing=_names(labels, competing),
        clustering=None if clusters is None else _clustering(clusters, is_unknown, rows.kept & scored, is_validation),
        groups=_group_names(groups, str(study.group), scored) if groups else (),
        n_ungrouped=int(np.count_nonzero(scored & (groups.codes < 0))) if groups else 0,
        left_out=tuple(rows.reasons),
        notes=tuple(dict.fromkeys(note for column in read for note in column.notes)),
    )
    follow_up = None if times is None else FollowUp(times, is_positive, outcome.rows_of(competing), weights)
    design = Design(is_positive, counts, weights, clusters, follow_up)
    sample = Sample(design, columns.scores, is_validation, groups, wanted, rows.kept, usable, flow)
    _check_both_classes(sample, study)
    return sample


def _filter(rows: Exclusions, columns: Columns, study: Study) -> Array:
    """Gives the rows that pass. Summary rows are left out first, and do not count as filtered."""
    if columns.summary_rows:
        is_summary = np.zeros_like(rows.kept)
        is_summary[-columns.summary_rows :] = True
        rows.leave_out(is_summary, "the table ends in totals or averages")
    before = rows.kept
    for column in dict(study.where):
        values = values_for(study.where, column)
        reason = filter_reason(column, listed(map(quoted, values), last="or"))
        rows.leave_out(~rows_matching(columns.categories[column], column, values, "where"), reason)
    if study.where and not rows.kept.any():
        raise Problem("No row passes the filter.", "where")
    return rows.kept | ~before if columns.summary_rows else rows.kept


def _split(rows: Exclusions, columns: Columns, study: Study) -> tuple[Array | None, tuple[str, ...]]:
    """Which rows are the validation set, and the values of the training set's rows; "" stands for a blank."""
    if not study.validation:
        return None, ()
    (name,) = dict(study.validation)
    column = columns.categories[name]
    is_validation = rows_matching(column, name, values_for(study.validation, name), "test")
    if study.training:
        is_training = rows_matching(column, name, values_for(study.training, name), "train")
        if (is_training & is_validation).any():
            raise Problem("A value cannot name both the training set and the validation set.", "train")
        rows.leave_out(
            ~(is_training | is_validation), f"{quoted(name)} names neither the training nor the validation set"
        )
    trained = rows.kept & ~is_validation
    blank = ("",) if (trained & (column.codes < 0)).any() else ()
    return is_validation, (*_names(column.among(trained), range(len(column.labels))), *blank)


def _clustering(clusters: Array, is_unknown: Array, used: Array, is_validation: Array | None) -> Clustering:
    def present(rows: Array) -> Array:
        return np.bincount(clusters[rows], minlength=clusters.max() + 1) > 0

    in_both = 0 if is_validation is None else (present(used & is_validation) & present(used & ~is_validation)).sum()
    return Clustering(int(present(used).sum()), int(used.sum()), int((used & is_unknown).sum()), int(in_both))


def _with_any_score(kept: Array, absent: Mapping[str, Array | None]) -> Array:
    present = {score: kept & ~own for score, own in absent.items() if own is not None}
    for score, own in present.items():
        if kept.any() and not own.any():
            raise Problem(f"Score {quoted(score)} has no value in the rows that have an outcome.", "score")
    return reduce(np.logical_or, present.values()) if present and len(present) == len(absent) else kept


def _with_score(rows: Exclusions, name: str, score: Numbers, is_absent: Array | None) -> Array:
    own = Exclusions(rows.kept, rows.reasons, name)
    what = "in the order given" if score.is_ordinal else "a number"
    own.leave_out(score.is_word, f"{quoted(name)} is not {what}", score.words)
    own.leave_out(is_absent, f"{quoted(name)} is missing")
    return own.kept


def _group_names(column: Categories, name: str, used: Array) -> tuple[str, ...]:
    names = _names(column.among(used), range(len(column.labels)))
    if len(names) > MOST_GROUPS:
        raise Problem(f"Column {quoted(name)} has {len(names):,} values; the limit is {MOST_GROUPS} groups.", "group")
    return names


def _check_both_classes(sample: Sample, study: Study) -> None:
    if len(sample.scores) == 1 and not study.validation and not study.horizons:
        return  # The classes were found among this score's rows.
    sets = {TRAINING: ""}
    if study.validation:
        sets = {TRAINING: "the training set's rows", VALIDATION: "the validation set's rows"}
    for score, usable in sample.usable.items():
        for subset, among in sets.items():
            rows = sample.mask(subset) & usable
            n_positive = np.count_nonzero(rows & sample.design.is_positive)
            if n_positive and (follow_up := sample.design.follow_up):
                check_horizons(follow_up[_positions(rows)], study, f" among {among}" if among else "")
                continue
            if 0 < n_positive < np.count_nonzero(rows):
                continue
            lacking = stated(str(study.outcome), sample.flow.negative if n_positive else sample.flow.positive)
            if not study.validation:
                raise Problem(f"Score {quoted(score)} has no value where {lacking}.", "score")
            filtered = " that pass the filter" if study.where else ""
            raise Problem(f"No row with {lacking} and a value of {quoted(score)} is among {among}{filtered}.", "test")


def rows_matching(column: Categories, name: str, values: tuple[str, ...], option: str) -> Array:
    return column.rows_of([find(column.labels, value, name, option) for value in values])


def _names(labels: list[Label], positions: Sequence[int]) -> tuple[str, ...]:
    return tuple(labels[position].name for position in positions if labels[position].rows)


def _positions(mask: Array) -> Array | slice:
    """A slice copies nothing."""
    return slice(None) if mask.all() else np.flatnonzero(mask)

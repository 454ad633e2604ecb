"""A study's counts, weights, clusters and follow-up: from their columns to a `Design`."""

from collections.abc import Mapping, Sequence
from functools import reduce

import numpy as np

from roc_core.analysis.flow import Exclusions
from roc_core.analysis.options import Study
from roc_core.common.arrays import Array
from roc_core.common.formatting import number, quoted
from roc_core.problem import Problem
from roc_core.stats.curve.frequencies import whole_counts
from roc_core.stats.design.follow_up import FollowUp
from roc_core.tables.values.columns import Identifiers, Numbers


def check_design(study: Study, scores: Sequence[str]) -> None:
    """Refuses, by name, what cannot be analysed as it was declared."""
    for other, option in (("sampling weights", "weight"), ("follow-up", "time")):
        if study.count and getattr(study, option):
            raise Problem(f"A count column cannot be combined with {other}. Give a row for each subject.", option)
    if study.time and not study.horizons:
        raise Problem(
            f"Choose a horizon: the time, in the units of {quoted(study.time)}, by which the event counts.", "horizon"
        )
    if not study.time and (study.horizons or study.competing):
        raise Problem("Horizons and competing events need a column of follow-up times.", "time")
    roles = [("weight", study.weight), ("time", study.time), *(("cluster", name) for name in study.cluster)]
    for option, name in roles:
        if name and name in (study.outcome, *scores):
            also = "the outcome" if name == study.outcome else "a score"
            raise Problem(f"{quoted(name)} cannot be both {also} and the {option} column.", option)


def counts_of(rows: Exclusions, given: Numbers, name: str) -> Array:
    counts = whole_counts(_present(rows, given, "Count", name), f"Count {quoted(name)}")
    rows.leave_out(counts == 0, f"{quoted(name)} is 0")
    return counts


def weights_of(rows: Exclusions, given: Numbers, name: str) -> Array:
    weights = _not_negative(_present(rows, given, "Weight", name), "Weight", name)
    rows.leave_out(weights == 0, f"{quoted(name)} is 0")
    return weights


def times_of(rows: Exclusions, given: Numbers, name: str) -> Array:
    return _not_negative(_present(rows, given, "Time", name), "Time", name)


def _present(rows: Exclusions, given: Numbers, role: str, name: str) -> Array:
    """Rows that lack the value are left out, and all those left out get a zero."""
    if given.is_word is not None and (given.is_word & rows.kept).any():
        raise Problem(f"{role} {quoted(name)} holds {quoted(given.words[0])}, which is no number.", role.lower())
    if given.names:
        text = next(iter(given.names.values()))
        raise Problem(f"{role} {quoted(name)} holds {quoted(text)}, which is no exact number.", role.lower())
    rows.leave_out(given.missing(), f"{quoted(name)} is missing")
    return given.values if rows.kept.all() else np.where(rows.kept, given.values, 0)


def _not_negative(values: Array, role: str, name: str) -> Array:
    if values.min(initial=0) < 0 or values.max(initial=0) == np.inf:
        row = int(((values < 0) | np.isinf(values)).argmax())
        raise Problem(
            f"{role} {quoted(name)} is {number(values[row])} in row {row + 1:,} under the header. "
            f"A {role.lower()} cannot be negative or infinite.",
            role.lower(),
        )
    return values


def clusters_of(columns: Mapping[str, Identifiers]) -> tuple[Array, Array]:
    """A code for each combination of IDs, and which rows lack one. Each of those is a cluster of its own."""

    def combined(first: Array, second: Array) -> Array:
        return Identifiers.of_numbers((first.astype(np.int64) + 1) * (second.max() + 2) + second + 1).codes

    codes = reduce(combined, (column.codes for column in columns.values()))
    is_unknown = reduce(np.logical_or, (column.codes < 0 for column in columns.values()))
    if is_unknown.any():
        codes = np.where(is_unknown, codes.max() + np.cumsum(is_unknown, dtype=np.int32), codes)
    return codes, is_unknown


def check_horizons(follow_up: FollowUp, study: Study, where: str) -> None:
    """Each must come after an event, and before the end of somebody's follow-up."""
    name = quoted(str(study.time))
    first, last = follow_up.times.min(where=follow_up.is_event, initial=np.inf), follow_up.times.max(initial=0)
    for horizon in study.horizons:
        if not first <= horizon < last:
            why = "nobody was followed past it" if horizon >= last else "no event had happened by then"
            raise Problem(
                f"The horizon {number(horizon)} cannot be used{where}: {why}. "
                f"Choose a value of {name} from {number(first)} to below {number(last)}.",
                "horizon",
            )

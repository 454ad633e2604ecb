"""Follow-up: Kaplan-Meier curves, and classes and weights at a horizon."""

from dataclasses import dataclass

import numpy as np

from roc_core.common.arrays import Array
from roc_core.common.properties import cached_property
from roc_core.stats.curve.counting import cumulative
from roc_core.stats.curve.ordering import sorted_runs


@dataclass(frozen=True, eq=False)
class Incidence:
    """At each distinct time: the share who have had the event, and how many rows were at risk just before."""

    times: Array
    shares: Array
    at_risk: Array

    def at(self, times: Array) -> Array:
        return np.append(0, self.shares)[np.searchsorted(self.times, times, "right")]

    def at_risk_at(self, times: Array) -> Array:
        return np.append(self.at_risk, 0)[np.searchsorted(self.times, times, "left")]


@dataclass(frozen=True, eq=False)
class FollowUp:
    """A row that has neither the event nor a competing one is censored. `weights` are sampling weights."""

    times: Array
    is_event: Array
    is_competing: Array
    weights: Array | None = None

    def __getitem__(self, rows: Array | slice) -> "FollowUp":
        weights = None if self.weights is None else self.weights[rows]
        return FollowUp(self.times[rows], self.is_event[rows], self.is_competing[rows], weights)

    def at_horizon(self, horizon: float) -> tuple[Array, Array]:
        """Who has had the event by then, and inverse probability of censoring weights (Blanche et al. 2013).

        A subject censored by the horizon has no weight. If nobody is followed past it, only events have any.
        """
        is_past = self.times > horizon
        is_positive = self.is_event & ~is_past
        times, uncensored, at_own_time = self._censoring
        if not is_past.any():
            return is_positive, at_own_time * is_positive
        return is_positive, np.where(is_past, 1 / uncensored[np.searchsorted(times, horizon, "right")], at_own_time)

    def incidence(self) -> Incidence:
        """One minus Kaplan and Meier's estimate; with competing events, Aalen and Johansen's."""
        table = _LifeTable.of(self)
        events, competing, at_risk = table.total(self.is_event), table.total(self.is_competing), table.at_risk()[:-1]
        event_free = np.cumprod(np.append(1, (1 - (events + competing) / at_risk).clip(0)))[:-1]
        return Incidence(table.times, np.cumsum(event_free * events / at_risk), len(self.times) - table.edges[:-1])

    @cached_property
    def _censoring(self) -> tuple[Array, Array, Array]:
        """What every horizon needs. The life table is several times as large, so it is not kept.

        They are the distinct times; Kaplan and Meier's curve of censoring, before each and after the last; and its
        inverse at each row's own time, which is zero for the censored. At a tie, events come first.
        """
        table, has_ended = _LifeTable.of(self), self.is_event | self.is_competing
        censored, later = table.total(~has_ended), table.at_risk()[1:]
        uncensored = np.ones(len(later) + 1)
        np.divide(later, later + censored, out=uncensored[1:], where=censored > 0)
        del censored, later
        np.cumprod(uncensored, out=uncensored)
        inverse = table.by_row(1 / uncensored[:-1])
        inverse *= has_ended
        return table.times, uncensored, inverse


@dataclass(frozen=True, eq=False)
class _LifeTable:
    """The rows at `times[i]` are `order[edges[i] : edges[i + 1]]`. `weights` are in that order."""

    times: Array
    order: Array
    edges: Array
    weights: Array | None

    @staticmethod
    def of(follow_up: FollowUp) -> "_LifeTable":
        times, order, edges = sorted_runs(follow_up.times)
        return _LifeTable(times, order, edges, None if follow_up.weights is None else follow_up.weights[order])

    def total(self, rows: Array) -> Array:
        """The weight of a mask's rows at each time."""
        return self._by_time(rows[self.order] if self.weights is None else self.weights * rows[self.order])

    def at_risk(self) -> Array:
        """The weight of those who are followed to each time or beyond; and then none."""
        if self.weights is None:
            return len(self.order) - self.edges
        return cumulative(self._by_time(self.weights)[::-1])[::-1]

    def by_row(self, values: Array) -> Array:
        """From a value for each time."""
        found = np.empty(len(self.order))
        found[self.order] = values.repeat(np.diff(self.edges))
        return found

    def _by_time(self, ordered: Array) -> Array:
        if len(self.times) == len(ordered):
            return ordered.astype(float, copy=False)
        return np.add.reduceat(ordered, self.edges[:-1], dtype=float)

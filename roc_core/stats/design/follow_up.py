"""Follow-up: Kaplan-Meier curves, and classes and weights at a horizon."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from roc_core.common.arrays import Array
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
        if not is_past.any():
            return is_positive, self._inverse_at_own_time * is_positive
        inverse = 1 / self._uncensored[np.searchsorted(self._runs[0], horizon, "right")]
        return is_positive, np.where(is_past, inverse, self._inverse_at_own_time)

    def incidence(self) -> Incidence:
        """One minus Kaplan and Meier's estimate; with competing events, Aalen and Johansen's."""
        times, _, edges = self._runs
        events, competing, _, at_risk = self._life_table
        event_free = np.cumprod(np.append(1, (1 - (events + competing) / at_risk).clip(0)))[:-1]
        return Incidence(times, np.cumsum(event_free * events / at_risk), len(self.times) - edges[:-1])

    @cached_property
    def _runs(self) -> tuple[Array, Array, Array]:
        return sorted_runs(self.times)

    @cached_property
    def _life_table(self) -> tuple[Array, Array, Array, Array]:
        """At each distinct time, the weight of events, competing events and censorings, and of those at risk."""
        _, order, edges = self._runs
        weights = np.ones(len(order)) if self.weights is None else self.weights[order]
        is_event, is_competing = self.is_event[order], self.is_competing[order]
        events, competing, censored = (
            np.add.reduceat(weights * kind, edges[:-1]) if len(edges) <= len(order) else weights * kind
            for kind in (is_event, is_competing, ~(is_event | is_competing))
        )
        return events, competing, censored, cumulative((events + competing + censored)[::-1])[:0:-1]

    @cached_property
    def _uncensored(self) -> Array:
        """Kaplan and Meier's curve of censoring, before each distinct time and after the last. Events come first."""
        _, _, censored, at_risk = self._life_table
        later = np.append(at_risk[1:], 0)
        staying = np.divide(later, later + censored, out=np.ones(len(later)), where=censored > 0)
        return np.cumprod(np.append(1.0, staying))

    @cached_property
    def _inverse_at_own_time(self) -> Array:
        """Zero for the censored."""
        _, order, edges = self._runs
        inverse = np.empty(len(order))
        inverse[order] = (1 / self._uncensored[:-1]).repeat(np.diff(edges))
        inverse *= self.is_event | self.is_competing
        return inverse

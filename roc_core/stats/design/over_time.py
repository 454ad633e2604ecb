"""A score over the whole follow-up: its AUC against time, and what happens on each side of a cutoff."""

from dataclasses import dataclass, replace

import numpy as np

from roc_core.common.arrays import Array
from roc_core.common.parallel import parallel_map
from roc_core.stats.curve.counts import is_called
from roc_core.stats.curve.curve import Curve, auc_estimate
from roc_core.stats.curve.ordering import sorted_runs
from roc_core.stats.design.design import Design
from roc_core.stats.design.follow_up import Incidence
from roc_core.stats.inference.intervals import Estimate

TIMES = 14
MOST_STEPS = 400


def auc_over_time(
    keys: Array, design: Design, horizons: tuple[float, ...], method: str, confidence_level: float
) -> tuple[Array, Estimate]:
    """At the horizons, and at even times from the first 5% of events to where 5% of the subjects are left."""
    order = sorted_runs(keys)[1]  # Once, which leaves little for each curve's own sort to do.
    keys, design = keys[order], design[order]
    follow_up = design.follow_up
    assert follow_up is not None
    events = follow_up.times[follow_up.is_event]
    first, last = np.quantile(events, 0.05), min(np.quantile(follow_up.times, 0.95), events.max())
    times = np.union1d(np.linspace(first, max(first, last), TIMES), horizons)
    follow_up.at_horizon(first)  # The curve of censoring is found before the threads ask for it.

    def at(time: float) -> list[float]:
        found = auc_estimate(Curve.under(replace(design, horizon=time), keys, "lower"), method, confidence_level)
        return [float(found.estimate), *found.interval]

    return times, Estimate(*np.array(parallel_map(at, times.tolist(), size=len(keys))).T)


@dataclass(frozen=True, eq=False)
class Side:
    """The share who have had the event, as steps; and the number at risk at each of the `Sides`' ticks."""

    times: Array
    shares: Array
    at_risk: Array


@dataclass(frozen=True, eq=False)
class Sides:
    """Those called positive, and the others. `ticks` are round times from 0 to the end of follow-up."""

    ticks: Array
    positive: Side
    negative: Side


def incidence_by_side(keys: Array, design: Design, limit: float, strict: bool) -> Sides:
    follow_up = design.follow_up
    assert follow_up is not None
    end = float(follow_up.times.max()) or 1.0
    power = 10 ** np.floor(np.log10(end / 6))
    step = next(power * m for m in (1, 2, 2.5, 5, 10) if end / (power * m) <= 6)
    ticks, called = step * np.arange(end // step + 1), is_called(keys, limit, strict)
    return Sides(ticks, *(_side(follow_up[rows].incidence(), ticks) for rows in (called, ~called)))


def _side(incidence: Incidence, ticks: Array) -> Side:
    times = incidence.times
    if len(times) > MOST_STEPS:
        times = np.union1d(times[:: len(times) // (MOST_STEPS // 2)], np.linspace(0, times[-1], MOST_STEPS // 2))
    times = np.union1d(times, [0.0]) if len(times) else times
    return Side(times, incidence.at(times), incidence.at_risk_at(ticks))

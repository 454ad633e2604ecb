"""A score's figures over the whole follow-up, whichever horizon is shown."""

from dataclasses import replace

from roc_core.analysis.cached import CurveSpec, row_statistic
from roc_core.analysis.result import Result
from roc_core.common.arrays import Array
from roc_core.stats.curve.counts import sign_of
from roc_core.stats.design.concordance import harrell_c
from roc_core.stats.design.over_time import Sides, auc_over_time, incidence_by_side
from roc_core.stats.inference.intervals import Estimate


def concordance_of(result: Result) -> Estimate | None:
    """Harrell's C. None without follow-up."""
    if not result.spec.study.time:
        return None
    return row_statistic(result.table, _without_horizon(result), harrell_c, result.spec.inference.confidence)


def auc_over_time_of(result: Result) -> tuple[Array, Estimate]:
    horizons, inference = result.spec.study.horizons, result.spec.inference
    method, level = inference.closed_form_method, inference.confidence
    return row_statistic(result.table, _without_horizon(result), auc_over_time, horizons, method, level)


def incidence_by_side_of(result: Result) -> Sides:
    limit, strict = sign_of(result.direction) * result.cutoff, result.spec.cutoffs.strict
    return row_statistic(result.table, _without_horizon(result), incidence_by_side, limit, strict)


def _without_horizon(result: Result) -> CurveSpec:
    """So that every horizon finds the same value in the cache."""
    return replace(result.curve_spec, subset=replace(result.subset, horizon=None))

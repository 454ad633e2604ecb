"""A least AUC, for a model's continuous integration."""

from numbers import Real

from roc_core.analysis.analysis import Analysis
from roc_core.common.formatting import number, number_towards, quoted
from roc_core.problem import AucTooLow, Problem


def check_least_auc(least: object) -> None:
    if least is not None and (isinstance(least, bool) or not isinstance(least, Real) or not 0 <= float(least) <= 1):
        raise Problem(f"The AUC to fail below must be from 0 to 1, such as 0.8, not {least!r}.")


def fail_below(analysis: Analysis, least: float) -> None:
    """Every score must reach it at every horizon: on the validation set, if there is one."""
    judged = (analysis.on_validation_set(result) or result for result in analysis.results)
    failures = [
        # With as many digits as it takes to show that the AUC is lower.
        f"The AUC of {quoted(own.score)}{own.at_horizon}{own.in_set} is {number_towards(own.summary.auc, least)}, "
        f"below {number(least)}."
        for result in judged
        for own in analysis.at_horizons(result)
        if not own.summary.auc >= least
    ]
    if failures:
        raise AucTooLow(" ".join(failures))

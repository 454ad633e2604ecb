"""Whether planned sizes deliver: fresh studies, analysed one at a time by the product's own tests and intervals."""

from statistics import NormalDist

import numpy as np

import roc_core
from benchmarks.timing import heading, line
from roc_core.common.options import flag
from roc_core.stats.design.design import Design
from roc_core.stats.inference.ranking import rank

STUDIES = 2000
TESTS = [
    {"auc": 0.55},
    {"auc": 0.7},
    {"auc": 0.8, "power": 0.9},
    {"auc": 0.95},
    {"auc": 0.9, "ratio": 10},
    {"auc": 0.9, "ratio": 0.1},
    {"auc": 0.85, "null": 0.7},
    {"auc": 0.98, "null": 0.9, "ratio": 10},
    {"auc": 0.85, "against": 0.75, "correlation": 0.5},
    {"auc": 0.98, "against": 0.8, "ratio": 0.2},
    {"auc": 0.95, "against": 0.95, "margin": 0.05, "ratio": 0.2},
    {"auc": 0.97, "against": 0.95, "margin": 0.1, "ratio": 0.25},
    {"auc": 0.8, "against": 0.8, "margin": 0.03, "correlation": 0.3},
]
WIDTHS = [
    {"auc": 0.8, "width": 0.1},
    {"auc": 0.95, "width": 0.2},
    {"auc": 0.98, "width": 0.1, "ratio": 10},
    {"sensitivity": 0.9, "width": 0.1},
    {"specificity": 0.98, "width": 0.15},
]
# Plans for which the scores are not as assumed: the positives' spread is twice the negatives'.
SPREAD = [{"auc": 0.7}, {"auc": 0.75, "ratio": 4}, {"auc": 0.85, "null": 0.7, "ratio": 4}]
NORMAL = NormalDist()


def outcome(rng, options, size, spread):
    """Whether one study succeeds, or the width of its interval."""
    y = np.arange(size["n_positive"] + size["n_negative"]) < size["n_positive"]
    noise = rng.normal(size=len(y))

    def scores(auc, noise):
        return np.where(y, spread * noise + np.hypot(1, spread) * NORMAL.inv_cdf(auc), noise)

    for rate, cutoff in (("sensitivity", -1), ("specificity", 1)):
        if rate in options:
            return np.ptp(roc_core.roc(y, noise).at(cutoff * NORMAL.inv_cdf(options[rate])).interval(rate))
    first = scores(options["auc"], noise)
    if "against" in options:
        r = options.get("correlation", 0)
        both = {"a": first, "b": scores(options["against"], r * noise + (1 - r * r) ** 0.5 * rng.normal(size=len(y)))}
        level = 0.9 if "margin" in options else 0.95
        return roc_core.compare(y, both, confidence_level=level).pairs[0].difference.low > -options.get("margin", 0)
    if "width" in options:
        return np.ptp(roc_core.roc(y, first).auc_interval())
    if "null" in options:
        return roc_core.roc(y, first).auc_interval()[0] > options["null"]
    ranked = rank(Design(y), [first[None]], "wilson", 0.95)
    return ranked.p[0] < 0.05 and ranked.auc.estimate[0] > 0.5


def delivered(options, size, spread=1, studies=STUDIES):
    rng = np.random.default_rng(1)
    return np.mean([outcome(rng, options, size, spread) for _ in range(studies)])


def _command(options):
    return f"`{' '.join(f'{flag(name)} {value}' for name, value in options.items())}`"


def _size(size):
    return f"{size['n_positive']:,} + {size['n_negative']:,}"


def run():
    heading("Power", "Plan", "Formula's size", "Its power", "Raised to", "Its power")
    for options in TESTS:
        plan = roc_core.plan(**options).to_dict()
        raised = ["", ""]
        if plan["falls_short"]:
            raised = [_size(plan["recommended"]), f"{delivered(options, plan['recommended']):.1%}"]
        line(_command(options), _size(plan), f"{delivered(options, plan):.1%}", *raised)
    heading("Width", "Plan", "Size", "Mean width")
    for options in WIDTHS:
        plan = roc_core.plan(**options).to_dict()
        line(_command(options), _size(plan), f"{delivered(options, plan):.3f}")
    heading("Positives with twice the spread", "Plan", "Size", "Power")
    for options in SPREAD:
        size = roc_core.plan(**options).to_dict()["recommended"]
        line(_command(options), _size(size), f"{delivered(options, size, spread=2):.1%}")

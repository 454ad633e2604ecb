"""How often the intervals hold the truth, and how far out-of-bag figures are from it, on binormal scores."""

from statistics import NormalDist

import numpy as np

import roc_core
from benchmarks.timing import heading, line

STUDIES = 2000
RESAMPLES = 1000
DESIGNS = [(15, 15, 0.75), (15, 15, 0.95), (30, 30, 0.75), (30, 30, 0.9), (100, 100, 0.75), (50, 500, 0.9)]
NORMAL = NormalDist()


def study(rng, positives, negatives, area):
    shift = 2**0.5 * NORMAL.inv_cdf(area)
    y = np.arange(positives + negatives) < positives
    curve = roc_core.roc(y, rng.normal(size=len(y)) + shift * y)

    def holds(interval, truth):
        return interval[0] <= truth <= interval[1]

    def height(false_alarms):
        return NORMAL.cdf(shift + NORMAL.inv_cdf(false_alarms))

    partial = 0.2 * np.mean([height(x) for x in np.arange(0.0005, 0.2, 0.001)])
    resampling = {"n_resamples": RESAMPLES, "rng": rng}
    band, chosen, validation = curve.band(**resampling), curve.best(), curve.validate(**resampling)
    at = np.abs(band.specificity - 0.8).argmin()
    true_youden = NORMAL.cdf(chosen.value) - NORMAL.cdf(chosen.value - shift)
    return [
        *(holds(curve.auc_interval(method, **resampling), area) for method in ("logit", "wald", "bootstrap")),
        holds(curve.partial_auc_interval("specificity", 0.8, 1, **resampling), partial),
        holds((band.low[at], band.high[at]), height(0.2)),
        holds(curve.at(shift / 2).interval("sensitivity"), NORMAL.cdf(shift / 2)),
        chosen.sensitivity + chosen.specificity - 1 - true_youden,
        validation.sensitivity.estimate + validation.specificity.estimate - 1 - true_youden,
    ]


def run():
    intervals = ["AUC, logit", "AUC, Wald", "AUC, bootstrap", "Partial AUC", "Band", "Wilson"]
    heading(
        "Coverage of 95% intervals, and bias", "Rows", "True AUC", *intervals, "Apparent Youden", "Out-of-bag Youden"
    )
    for positives, negatives, area in DESIGNS:
        rng = np.random.default_rng(0)
        means = np.mean([study(rng, positives, negatives, area) for _ in range(STUDIES)], axis=0)
        line(f"{positives} + {negatives}", area, *(f"{m:.1%}" for m in means[:6]), *(f"{m:+.3f}" for m in means[6:]))

"""How well scores that are probabilities agree with what happened, and what acting on them gains."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from roc_core.common.arrays import Array
from roc_core.common.parallel import slices
from roc_core.stats.curve.counts import Counts
from roc_core.stats.curve.curve import Curve
from roc_core.stats.curve.precision import prevalence_of
from roc_core.stats.design.ordered import OrderedDesign
from roc_core.stats.inference.intervals import Estimate, ProportionMethod, normal, proportion
from roc_core.stats.models.logistic import Fit, Observations, expit, maximum_likelihood

BINS = 10
UNDEFINED = Estimate(np.nan, np.nan, np.nan)


@dataclass(frozen=True)
class Calibration:
    """`intercept` is fitted with the slope fixed at 1.

    A probability of exactly 0 or 1 has no logit, so the `n_certain` subjects with one are in the Brier score
    but in neither fit. `n_certain_wrong` of them had the other outcome.
    """

    brier: float
    slope: Estimate
    intercept: Estimate
    n_certain: int
    n_certain_wrong: int


def why_not_probabilities(counts: Counts) -> str | None:
    if counts.direction == "lower":
        return "its lower values point to positive"
    return None if counts.keys[0] >= -1 and counts.keys[-1] <= 0 else "it has values outside 0 to 1"


def brier_score(counts: Counts) -> float:
    """The keys are the probabilities, negated."""
    errors = (
        np.diff(counts.tp[part.start : part.stop + 1]) @ (1 + counts.keys[part]) ** 2
        + np.diff(counts.fp[part.start : part.stop + 1]) @ counts.keys[part] ** 2
        for part in slices(len(counts.keys))
    )
    return float(sum(errors) / (counts.total_positive + counts.total_negative))


def calibration(counts: Curve, confidence_level: float) -> Calibration:
    keys, tp, fp, brier = counts.keys, counts.tp, counts.fp, brier_score(counts)
    # The fits use the points between a probability of 1 and a probability of 0.
    first, last = int(keys[0] == -1), len(keys) - int(keys[-1] == 0)
    n_tp, n_fp = counts.subjects_at(np.array([first, last]))
    wrong = int(n_fp[0] + counts.n_positive - n_tp[1])
    certain = int(n_tp[0] + counts.n_negative - n_fp[1]) + wrong
    tp, fp = tp[first : last + 1], fp[first : last + 1]
    if tp[0] == tp[-1] or fp[0] == fp[-1]:
        return Calibration(brier, UNDEFINED, UNDEFINED, certain, wrong)
    logits = np.log(-keys[first:last] / (1 + keys[first:last]))
    # Unless each class has a score above one of the other's, the best slope is infinite.
    (tp_from, tp_to), (fp_from, fp_to) = (
        (np.searchsorted(c, c[0], "right"), np.searchsorted(c, c[-1])) for c in (tp, fp)
    )
    overlap = tp_from < fp_to and fp_from < tp_to
    successes, ones = np.diff(tp).astype(float), np.ones(len(logits))
    trials = successes + np.diff(fp)

    def last_coefficient(data: Observations) -> Estimate:
        if (found := maximum_likelihood(data)) is None:
            return UNDEFINED
        variance = found.covariance[-1, -1] if counts.ordered is None else _sandwich(counts.ordered, first, data, found)
        return normal(float(found.coefficients[-1]), float(variance), confidence_level)

    slope = last_coefficient(Observations(np.array([ones, logits]), successes, trials)) if overlap else UNDEFINED
    intercept = last_coefficient(Observations(ones[None], successes, trials, offset=logits))
    return Calibration(brier, slope, intercept, certain, wrong)


def _sandwich(ordered: OrderedDesign, first: int, data: Observations, found: Fit) -> float:
    """The last coefficient's variance under a design. The observations are the keys from `first` on."""
    chance, slopes = np.zeros((2, len(ordered.edges) - 1))
    fitted = slice(first, first + len(data.successes))
    chance[fitted], slopes[fitted] = expit(data.logits(found.coefficients)), found.covariance[-1] @ data.features
    design = ordered.design
    totals = design.totals((design.is_positive - ordered.by_row(chance)) * ordered.by_row(slopes))
    return float(totals @ totals) * min(design.corrections()) ** 2


def calibration_bins(counts: Curve, confidence_level: float, method: ProportionMethod) -> tuple[Array, Estimate]:
    """Mean predicted and observed shares in groups of about equal size. Tied scores stay together."""
    everybody = counts.tp + counts.fp
    subjects = everybody if counts.ordered is None else counts.ordered.edges
    bins = int(np.clip(subjects[-1] // 10, 2, BINS))
    ends = np.unique(np.searchsorted(subjects, np.arange(bins + 1) * subjects[-1] // bins))
    predicted = np.add.reduceat(-counts.keys * np.diff(everybody), ends[:-1]) / np.diff(everybody[ends])
    hits, misses = (np.diff(running[ends]).astype(float) for running in (counts.tp, counts.fp))
    scale = np.ones(len(hits))
    if counts.ordered is not None:
        designs = (counts.ordered.design[start:end] for start, end in pairwise(subjects[ends]))
        scale = np.array([design.effective_trials() for design in designs]) / (hits + misses)
    return predicted, proportion(scale * hits, scale * misses, confidence_level, method)


def net_benefit(counts: Counts, thresholds: Array, prevalence: float | None) -> tuple[Array, Array]:
    """Vickers and Elkin (2006): of treating those at or above each threshold, and of treating all."""
    share, points = prevalence_of(counts, prevalence), counts.points_at(thresholds, strict=False)
    harm = (1 - share) * thresholds / (1 - thresholds)
    treating_some = share * counts.tp[points] / counts.total_positive - harm * counts.fp[points] / counts.total_negative
    return treating_some, share - harm

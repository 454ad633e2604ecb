"""How well scores that are probabilities agree with what happened, and what acting on them gains."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from roc_core.common.arrays import Array
from roc_core.common.parallel import parallel_map
from roc_core.stats.curve.counts import Counts, slices
from roc_core.stats.curve.curve import Curve
from roc_core.stats.curve.precision import prevalence_of
from roc_core.stats.design.ordered import OrderedDesign
from roc_core.stats.inference.intervals import Estimate, ProportionMethod, normal, proportion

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


def calibration(counts: Curve, confidence_level: float) -> Calibration:
    keys, tp, fp = counts.keys, counts.tp, counts.fp
    errors = (
        np.diff(tp[part.start : part.stop + 1]) @ (1 + keys[part]) ** 2
        + np.diff(fp[part.start : part.stop + 1]) @ keys[part] ** 2
        for part in slices(len(keys))
    )
    brier = float(sum(errors) / (counts.total_positive + counts.total_negative))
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

    def fitted(*, with_slope: bool) -> Estimate:
        at, information = _fit(logits, tp, fp, with_slope=with_slope)
        weights = np.linalg.pinv(information)[-1]
        variance = weights[-1] if counts.ordered is None else _sandwich(counts.ordered, first, logits, at, weights)
        return normal(float(at[len(weights) - 1]), float(variance) or np.nan, confidence_level)

    return Calibration(
        brier, fitted(with_slope=True) if overlap else UNDEFINED, fitted(with_slope=False), certain, wrong
    )


def _sandwich(ordered: OrderedDesign, first: int, logits: Array, at: Array, weights: Array) -> float:
    """A coefficient's variance under a design. `weights` are its row of the inverse information."""
    chance, slopes = np.zeros((2, len(ordered.edges) - 1))
    chance[first : first + len(logits)] = 1 / (1 + np.exp(np.minimum(-at[0] - at[1] * logits, 700)))
    slopes[first : first + len(logits)] = weights[0] + weights[1:].sum() * logits
    design = ordered.design
    totals = design.totals((design.is_positive - ordered.by_row(chance)) * ordered.by_row(slopes))
    return float(totals @ totals) * min(design.corrections()) ** 2


def _fit(logits: Array, tp: Array, fp: Array, *, with_slope: bool) -> tuple[Array, Array]:
    """Logistic regression on the logits, by Newton's method. Gives intercept and slope, and their information."""
    free = 1 + with_slope

    def derivatives(at: Array, logits: Array, tp: Array, fp: Array) -> tuple[Array, Array]:
        def sums(part: slice) -> Array:
            x, ends = logits[part], slice(part.start, part.stop + 1)
            positives = np.diff(tp[ends])
            subjects = positives + np.diff(fp[ends])
            chance = 1 / (1 + np.exp(np.minimum(-at[0] - at[1] * x, 700)))
            expected = subjects * chance
            excess, weight = positives - expected, expected * (1 - chance)
            return np.array(
                [excess.sum(), (excess * x).sum(), weight.sum(), (weight := weight * x).sum(), (weight * x).sum()]
            )

        g0, g1, h00, h01, h11 = np.sum(parallel_map(sums, slices(len(logits)), size=len(logits)), axis=0)
        return np.array([g0, g1])[:free], np.array([[h00, h01], [h01, h11]])[:free, :free]

    at = np.array([np.log((tp[-1] - tp[0]) / (fp[-1] - fp[0])), 0.0] if with_slope else [0.0, 1.0])
    # On many scores, a fit to a thinned table first leaves only a step or two to take on them all.
    for stride in dict.fromkeys([max(1, len(logits) // 20_000), 1]):
        ends = np.append(np.arange(0, len(logits), stride), len(logits))
        table = (logits[(ends[:-1] + ends[1:] - 1) // 2], tp[ends], fp[ends]) if stride > 1 else (logits, tp, fp)
        gradient, information = derivatives(at, *table)
        for _ in range(300):
            step = np.linalg.lstsq(information + 1e-200 * np.eye(free), gradient)[0]
            if abs(step).max() < 1e-9 * (1 + abs(at).max()):
                break
            step *= min(1, (5 + abs(at).max()) / abs(step).max())
            gain = gradient @ step
            for _ in range(60):  # A step that overshoots the top by much is halved.
                moved = at + np.append(step, 0)[:2]
                gradient, information = derivatives(moved, *table)
                if gradient @ step > -0.5 * gain:
                    break
                step, gain = step / 2, gain / 2
            at = moved
    return at, information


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
    return share * counts.tp[points] / counts.total_positive - harm * counts.fp[
        points
    ] / counts.total_negative, share - harm

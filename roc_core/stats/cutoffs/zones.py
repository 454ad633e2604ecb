"""A rule-out and a rule-in cutoff, and the grey zone between them."""

from dataclasses import dataclass

from roc_core.stats.curve.counts import Counts
from roc_core.stats.curve.precision import prevalence_of
from roc_core.stats.cutoffs.goal import Goal
from roc_core.stats.cutoffs.search import best_points

OUT_OF_REACH = "No cutoff reaches the grey zone's sensitivity or specificity, since some scores are infinite."


@dataclass(frozen=True)
class Zone:
    """`share` of everybody, and the `risk` of being positive in it, follow the prevalence. Counts are weighted."""

    n_positive: float
    n_negative: float
    share: float
    risk: float


@dataclass(frozen=True)
class Zones:
    """Rows that meet `rule_in` are ruled in; those that fail `rule_out` are ruled out."""

    rule_out: float
    rule_in: float
    ruled_out: Zone
    grey: Zone
    ruled_in: Zone


def grey_zone_cutoffs(
    counts: Counts, sensitivity: float, specificity: float, strict: bool
) -> tuple[float, float] | None:
    """If the two would cross, the rule-out cutoff meets both goals, and serves for both.

    Undefined if a goal is out of reach: no cutoff lies beyond an infinite score.
    """
    best_out = best_points(counts, Goal("specificity", min_sensitivity=sensitivity), strict)
    best_in = best_points(counts, Goal("sensitivity", min_specificity=specificity), strict)
    if not len(best_out) or not len(best_in):
        return None
    out, into = int(best_out[-1]), int(best_in[-1])  # The most sensitive of the best.
    return float(counts.cutoffs_at(out, strict)), float(counts.cutoffs_at(min(into, out), strict))


def zones(counts: Counts, rule_out: float, rule_in: float, strict: bool, prevalence: float | None) -> Zones:
    prevalence = prevalence_of(counts, prevalence)
    points = [0, int(counts.points_at(rule_in, strict)), int(counts.points_at(rule_out, strict)), len(counts.keys)]

    def zone(start: int, end: int) -> Zone:
        positives, negatives = ((own[end] - own[start]).item() for own in (counts.tp, counts.fp))
        ill = prevalence * positives / counts.total_positive
        share = ill + (1 - prevalence) * negatives / counts.total_negative
        return Zone(positives, negatives, share, ill / share if share else float("nan"))

    ruled_in, grey, ruled_out = map(zone, points, points[1:])
    return Zones(rule_out, rule_in, ruled_out, grey, ruled_in)

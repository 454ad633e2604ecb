"""The 2x2 table and every rate that is read from it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from roc_core.common.arrays import Array
from roc_core.stats.curve.counts import Counts
from roc_core.stats.inference.intervals import Estimate, ProportionMethod, likelihood_ratio, proportion


@dataclass(frozen=True)
class Confusion:
    """One table, or arrays of them."""

    tp: Any
    fp: Any
    tn: Any
    fn: Any

    @staticmethod
    def at(counts: Counts, points: Array | slice | int) -> "Confusion":
        tp, fp = counts.tp[points], counts.fp[points]
        return Confusion(tp, fp, counts.n_negative - fp, counts.n_positive - tp)

    @property
    def positives(self) -> Any:
        return self.tp + self.fn

    @property
    def negatives(self) -> Any:
        return self.fp + self.tn

    @property
    def total(self) -> Any:
        return self.positives + self.negatives

    def __getitem__(self, index: Any) -> "Confusion":
        return Confusion(self.tp[index], self.fp[index], self.tn[index], self.fn[index])

    def cast(self, kind: type) -> "Confusion":
        return Confusion(*(np.asarray(n).astype(kind) for n in (self.tp, self.fp, self.tn, self.fn)))


def rates(
    table: Confusion,
    confidence_level: float = 0.95,
    method: ProportionMethod = "wilson",
    prevalence: float | None = None,
) -> dict[str, Estimate]:
    """PPV, NPV and the flagged share assume `prevalence`, or else the table's own."""
    t = table.cast(float)
    found = {
        "sensitivity": proportion(t.tp, t.fn, confidence_level, method),
        "specificity": proportion(t.tn, t.fp, confidence_level, method),
        "ppv": proportion(t.tp, t.fp, confidence_level, method),
        "npv": proportion(t.tn, t.fn, confidence_level, method),
        "lr_positive": likelihood_ratio(t.tp, t.positives, t.fp, t.negatives, confidence_level),
        "lr_negative": likelihood_ratio(t.fn, t.positives, t.tn, t.negatives, confidence_level),
        "flagged": proportion(t.tp + t.fp, t.tn + t.fn, confidence_level, method),
    }
    return found if prevalence is None else found | _at_prevalence(found, prevalence)


@np.errstate(divide="ignore", invalid="ignore")
def _at_prevalence(found: dict[str, Estimate], prevalence: float) -> dict[str, Estimate]:
    """Bayes' rule on the likelihood ratios and their limits: the logit interval of Mercaldo et al. (2007)."""
    se, sp, odds = found["sensitivity"], found["specificity"], prevalence / (1 - prevalence)

    def chance_of_positive(ratio: Estimate, least: Array, most: Array) -> list[Array]:
        # A zero cell leaves a ratio without limits; those of its two proportions then bound it.
        lacking = np.isnan(ratio.low) & ~np.isnan(ratio.estimate)
        limits = np.where(lacking, least, ratio.low), np.where(lacking, most, ratio.high)
        return [1 / (1 + 1 / (odds * r)) for r in (ratio.estimate, *limits)]

    ppv = chance_of_positive(found["lr_positive"], se.low / (1 - sp.low), se.high / (1 - sp.high))
    missed, fewest, most = chance_of_positive(found["lr_negative"], (1 - se.high) / sp.high, (1 - se.low) / sp.low)
    # A weighted sum of two proportions: their distances to their limits add in squares.
    flagged = prevalence * se.estimate + (1 - prevalence) * (1 - sp.estimate)
    down = np.hypot(prevalence * (se.estimate - se.low), (1 - prevalence) * (sp.high - sp.estimate))
    up = np.hypot(prevalence * (se.high - se.estimate), (1 - prevalence) * (sp.estimate - sp.low))
    return {
        "ppv": Estimate(*ppv),
        "npv": Estimate(1 - missed, 1 - most, 1 - fewest),
        "flagged": Estimate(flagged, np.maximum(flagged - down, 0), np.minimum(flagged + up, 1)),
    }

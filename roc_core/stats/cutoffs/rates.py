"""Every rate that is read from the 2x2 table, with its interval under the curve's design."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from roc_core.common.arrays import Array
from roc_core.stats.curve.curve import Curve
from roc_core.stats.cutoffs.confusion import Confusion
from roc_core.stats.cutoffs.criteria import CRITERIA
from roc_core.stats.inference.intervals import Estimate, ProportionMethod, difference_of, log_interval, proportion

# Cells are in the order of `OrderedDesign.cell_products`.
TP, FP, FN, TN = np.eye(4)[:, :, None]
# Each proportion's hits and misses.
PROPORTIONS = {
    "sensitivity": (TP, FN),
    "specificity": (TN, FP),
    "ppv": (TP, FP),
    "npv": (TN, FN),
    "flagged": (TP + FP, TN + FN),
}
ORDER = ("sensitivity", "specificity", "ppv", "npv", "lr_positive", "lr_negative", "flagged")


@dataclass(frozen=True, eq=False)
class Tables:
    """2x2 tables, one in each column of `cells`, and how they vary from study to study.

    For independent subjects that is all. Other designs add the `products` of the units' cells, the `correction`
    for their number, and the `rows` in each cell.
    """

    cells: Array
    products: Array | None = None
    correction: float = 1.0
    rows: Array | None = None

    @staticmethod
    def at(curve: Curve, points: Array) -> "Tables":
        cells = _stacked(Confusion.at(curve, points))
        if (ordered := curve.ordered) is None:
            return Tables(cells)
        (tp, fp), n_clusters = curve.subjects_at(points), curve.n_clusters
        rows = Confusion(tp, fp, curve.n_negative - fp, curve.n_positive - tp)
        correction = 1.0
        if n_clusters is not None:
            correction = n_clusters / (n_clusters - 1) if n_clusters > 1 else np.nan
        return Tables(cells, ordered.cell_products(points), correction, _stacked(rows))

    def rates(self, confidence_level: float, method: ProportionMethod, prevalence: float | None) -> dict[str, Estimate]:
        found = {name: self.proportion(*cells, confidence_level, method) for name, cells in PROPORTIONS.items()}
        found["lr_positive"] = self.likelihood_ratio(TP, FP, confidence_level)
        found["lr_negative"] = self.likelihood_ratio(FN, TN, confidence_level)
        if prevalence is not None:
            found |= _at_prevalence(found, prevalence)
        return {name: found[name] for name in ORDER}

    @np.errstate(divide="ignore", invalid="ignore")
    def extras(
        self, confidence_level: float, method: ProportionMethod, prevalence: float | None
    ) -> dict[str, Estimate]:
        """Accuracy, the Youden index and the odds ratio; and F1 and MCC, which have no interval."""
        se, sp = (
            self.proportion(*PROPORTIONS[name], confidence_level, method) for name in ("sensitivity", "specificity")
        )
        tp, fp, fn, tn = self.cells
        odds = log_interval(tp * tn / (fp * fn), self.variance(TP / tp + TN / tn - FP / fp - FN / fn), confidence_level)
        accuracy = self.proportion(TP + TN, FP + FN, confidence_level, method)
        if prevalence is not None:
            accuracy = _mixture(se, sp, prevalence)
            tp, fn = prevalence * se.estimate, prevalence * (1 - se.estimate)
            tn, fp = (1 - prevalence) * sp.estimate, (1 - prevalence) * (1 - sp.estimate)
        table, no_limit = Confusion(tp, fp, tn, fn), np.full(len(tp), np.nan)
        plain = {name: Estimate(CRITERIA[name].value(table, Fraction(1)), no_limit, no_limit) for name in ("f1", "mcc")}
        return {"accuracy": accuracy, "youden": difference_of(se, _complement(sp)), "odds_ratio": odds, **plain}

    def total(self, cells: Array) -> Array:
        return np.asarray(cells[:, 0] @ self.cells)

    def variance(self, gradient: Array) -> Array:
        """Of a statistic with this gradient in the cells, by the delta method. Scaling must leave it unchanged."""
        if self.products is None:
            return np.asarray((gradient**2 * self.cells).sum(axis=0))
        return np.asarray(self.correction * self._form(gradient).clip(0))

    @np.errstate(divide="ignore", invalid="ignore")
    def proportion(self, hits: Array, misses: Array, confidence_level: float, method: ProportionMethod) -> Estimate:
        """Under a design, in the number of trials that would give its variance (Korn and Graubard 1998)."""
        found, missed = self.total(hits), self.total(misses)
        if self.rows is None:
            return proportion(found, missed, confidence_level, method)
        total, both = found + missed, np.broadcast_to(hits + misses, self.cells.shape)
        rate, rest = found / total, missed / total
        trials = rate * rest / self.variance((hits * rest - misses * rate) / total)
        # A rate of 0 or 1 has no variance. Kish's effective size takes each unit's subjects to go the same way.
        trials = np.where(rate * rest > 0, trials, total**2 / self._form(both))
        trials = np.minimum(trials, (both * self.rows).sum(axis=0))
        ends = proportion(rate * trials, rest * trials, confidence_level, method)
        return Estimate(rate, ends.low, ends.high)

    @np.errstate(divide="ignore", invalid="ignore")
    def likelihood_ratio(self, of_positives: Array, of_negatives: Array, confidence_level: float) -> Estimate:
        """With the log interval of Simel et al. (1991); none if either cell is zero."""
        a, b, positives, negatives = map(self.total, (of_positives, of_negatives, TP + FN, FP + TN))
        gradient = of_positives / a - (TP + FN) / positives - of_negatives / b + (FP + TN) / negatives
        return log_interval((a / positives) / (b / negatives), self.variance(gradient), confidence_level)

    def _form(self, gradient: Array) -> Array:
        assert self.products is not None
        return np.asarray(np.einsum("ip,ijp,jp->p", gradient, self.products, gradient))


def _stacked(table: Confusion) -> Array:
    return np.array([table.tp, table.fp, table.fn, table.tn], float)


def rates(
    curve: Curve,
    points: Array,
    confidence_level: float = 0.95,
    method: ProportionMethod = "wilson",
    prevalence: float | None = None,
) -> dict[str, Estimate]:
    """At one point or an array of them. PPV, NPV and the flagged share assume `prevalence`, or else the rows' own."""
    found = Tables.at(curve, np.atleast_1d(points)).rates(confidence_level, method, prevalence)
    return found if np.ndim(points) else {name: rate[0] for name, rate in found.items()}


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
    return {
        "ppv": Estimate(*ppv),
        "npv": Estimate(1 - missed, 1 - most, 1 - fewest),
        "flagged": _mixture(se, _complement(sp), prevalence),
    }


def _complement(rate: Estimate) -> Estimate:
    return Estimate(1 - rate.estimate, 1 - rate.high, 1 - rate.low)


def _mixture(first: Estimate, second: Estimate, share: float) -> Estimate:
    """A weighted sum of two proportions. Their distances to their limits add in squares."""
    mean = share * first.estimate + (1 - share) * second.estimate
    down = np.hypot(share * (first.estimate - first.low), (1 - share) * (second.estimate - second.low))
    up = np.hypot(share * (first.high - first.estimate), (1 - share) * (second.high - second.estimate))
    return Estimate(mean, np.maximum(mean - down, 0), np.minimum(mean + up, 1))

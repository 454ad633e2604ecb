"""Several markers combined into one score by logistic regression."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from roc_core.common.arrays import Array
from roc_core.common.parallel import parallel_map
from roc_core.stats.design.design import Design
from roc_core.stats.inference.differences import chi_square_p
from roc_core.stats.models import logistic
from roc_core.stats.models.logistic import Fit, Observations, expit

FOLDS = 10
COLLINEAR = 1e-9  # The share of a term's variance that the terms before it must leave unexplained.


@dataclass(frozen=True, eq=False)
class Model:
    """The intercept, then a coefficient for each of the `kept` terms, in the terms' own units.

    The other terms are constant, or follow from those before them. `chi_square` is against the intercept alone.
    """

    kept: tuple[int, ...]
    coefficients: Array
    covariance: Array
    is_firth: bool
    chi_square: float

    def predict(self, terms: Sequence[Array]) -> Array:
        logits = np.full(len(terms[0]), self.coefficients[0])
        for position, coefficient in zip(self.kept, self.coefficients[1:], strict=True):
            logits += coefficient * terms[position]
        return expit(logits)

    @property
    def variance_factor(self) -> float:
        """How many times DeLong's variance a cross-validated AUC has, since that ignores the refitting.

        It is about 2 for a model of noise, and falls towards 1 as the signal outgrows the terms. The rule is our own.
        """
        return 1 + min(1.25, 3 * len(self.kept) / max(self.chi_square, 1e-9))


@dataclass(frozen=True)
class NestedTest:
    """That the larger model's further terms add nothing: by likelihood ratio or, under a design, by Wald's test."""

    chi_square: float
    df: int
    p: float
    n_rows: int
    is_wald: bool


@dataclass(frozen=True, eq=False)
class Regression:
    """Terms in standard units, ready to fit. `unscale` turns coefficients back into the terms' own units."""

    design: Design
    data: Observations
    kept: tuple[int, ...]
    unscale: Array
    whole: Fit

    @staticmethod
    def of(terms: Sequence[Array], design: Design) -> "Regression":
        """No value may be missing or infinite, and the design must have both classes."""
        design = design.observed()[1]
        features, means, scales = _standardized(terms)
        rows = [0, *(1 + position for position in _independent(features[1:]))]
        unscale = np.diag(1 / scales)
        unscale[0, 1:] = -means[1:] / scales[1:]
        successes = design.is_positive * (1.0 if design.sizes is None else design.sizes)
        data = Observations(features if len(rows) == len(features) else features[rows], successes, design.sizes)
        return Regression(
            design, data, tuple(row - 1 for row in rows[1:]), unscale[np.ix_(rows, rows)], logistic.fit(data)
        )

    def model(self) -> Model:
        coefficients, covariance = self.unscale @ self.whole.coefficients, self._covariance()
        chi_square = self.test_beyond(0).chi_square if self.kept else 0.0
        return Model(
            self.kept, coefficients, self.unscale @ covariance @ self.unscale.T, self.whole.is_firth, chi_square
        )

    def cross_validated(self, folds: Array) -> Array:
        """Each row's probability, from the fit to the other folds."""
        logits = np.empty(len(folds))
        for fold in range(folds.max() + 1):
            is_held = folds == fold
            rows = np.flatnonzero(is_held)
            held = self.data[rows]
            own = logistic.fit(logistic.without_rows(self.data, is_held), logistic.start_without(self.whole, held))
            logits[rows] = held.logits(own.coefficients)
        return expit(logits)

    def test_beyond(self, n_first: int) -> NestedTest:
        """Of the terms after the first so many."""
        inner = 1 + sum(position < n_first for position in self.kept)
        df, design = len(self.kept) + 1 - inner, self.design
        if design.is_simple:
            smaller = Observations(self.data.features[:inner], self.data.successes, self.data.trials)
            gain = _best_log_likelihood(self.data, self.whole) - _best_log_likelihood(smaller, logistic.fit(smaller))
            chi_square = max(2 * gain, 0.0)
        else:
            added = self.whole.coefficients[inner:]
            chi_square = float(added @ np.linalg.pinv(self._covariance()[inner:, inner:]) @ added)
        p = chi_square_p(chi_square, df, design.n_clusters)
        return NestedTest(chi_square, df, p, design.n_subjects, not design.is_simple)

    def _covariance(self) -> Array:
        """Under a design, the sandwich."""
        covariance, design = self.whole.covariance, self.design
        if design.is_simple:
            return covariance
        residuals = design.is_positive - expit(self.data.logits(self.whole.coefficients))
        scores = np.array([design.totals(residuals * feature) for feature in self.data.features])
        return np.asarray(covariance @ (scores @ scores.T) @ covariance * min(design.corrections()) ** 2)


def stratified_folds(design: Design, seed: int) -> Array:
    """Each class is dealt at random into the folds. A cluster stays whole, and goes with its share of positives."""
    rng = np.random.default_rng(seed)
    if design.clusters is None:
        units, shares = np.arange(len(design)), design.is_positive
    else:
        units = (np.cumsum(np.bincount(design.clusters) > 0) - 1)[design.clusters]
        shares = np.bincount(units, design.is_positive) / np.bincount(units)
    shuffled = rng.permutation(len(shares))
    folds = np.empty(len(shares), np.int8)
    folds[shuffled[np.argsort(shares[shuffled], kind="stable")]] = np.arange(len(shares)) % FOLDS
    return folds if design.clusters is None else folds[units]


def _best_log_likelihood(data: Observations, found: Fit) -> float:
    """With separated classes, the bound that the likelihood approaches."""
    return logistic.log_likelihood(data, logistic.towards_separation(data) if found.is_firth else found.coefficients)


def _standardized(terms: Sequence[Array]) -> tuple[Array, Array, Array]:
    """Ones, then each term less its mean and over its spread. A constant term becomes zeros."""
    features = np.ones((len(terms) + 1, len(terms[0])))

    def standardize(position: int) -> tuple[float, float]:
        term, row = terms[position], features[position + 1]
        low, high = float(term.min()), float(term.max())
        width = high / 2 - low / 2 or 1.0  # In halves, and first, so that no square overflows.
        np.divide(term - low, width, out=row)
        mean = row.mean()
        row -= mean
        spread = float(np.sqrt(row @ row / len(row))) or 1.0
        row /= spread
        return low + mean * width, spread * width

    means, scales = np.array([(0.0, 1.0), *parallel_map(standardize, range(len(terms)), size=features.size)]).T
    return features, means, scales


def _independent(features: Array) -> list[int]:
    """Those that the ones before them do not determine."""
    left, kept = features @ features.T / features.shape[1], []
    for position in range(len(features)):
        if left[position, position] > COLLINEAR:
            kept.append(position)
            left = left - np.outer(left[position], left[position]) / left[position, position]
    return kept

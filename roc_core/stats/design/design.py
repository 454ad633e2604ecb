"""The study's design, which every variance and resample asks."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from roc_core.common.arrays import Array
from roc_core.common.properties import cached_property
from roc_core.stats.design.follow_up import FollowUp
from roc_core.stats.inference.intervals import NO_VARIANCE

Rows = Array | slice


@dataclass(frozen=True, eq=False)
class Design:
    """Each row's class, and what it stands for. With nothing else, rows are independent subjects.

    `counts` are whole numbers of subjects, `weights` are real, and rows with one code in `clusters` belong together.
    With `follow_up`, classes and weights are known only once `observed` has applied the `horizon`.
    """

    is_positive: Array
    counts: Array | None = None
    weights: Array | None = None
    clusters: Array | None = None
    follow_up: FollowUp | None = None
    horizon: float | None = None

    def __len__(self) -> int:
        return len(self.is_positive)

    def __getitem__(self, rows: Rows) -> "Design":
        if isinstance(rows, slice) and rows == slice(None):
            return self
        parts: list[Any] = [self.is_positive, self.counts, self.weights, self.clusters, self.follow_up]
        is_positive, counts, weights, clusters, follow_up = (None if own is None else own[rows] for own in parts)
        assert is_positive is not None
        return Design(is_positive, counts, weights, clusters, follow_up, self.horizon)

    def observed(self) -> tuple[Rows, "Design"]:
        """The rows whose class is known at the horizon, and their design, with weights that average 1 over all."""
        design, rows = replace(self, follow_up=None, horizon=None), slice(None)
        weights = None if self.weights is None else _averaging_one(self.weights)
        if self.follow_up is None or self.horizon is None:
            return rows, replace(design, weights=weights)
        is_positive, inverse = self.follow_up.at_horizon(self.horizon)
        design = replace(design, is_positive=is_positive, weights=inverse if weights is None else weights * inverse)
        known = slice(None) if inverse.all() else np.flatnonzero(inverse)
        return known, design[known]

    @cached_property
    def is_simple(self) -> bool:
        """Whether rows are independent and weigh the same, so that the counts at each score say everything."""
        return self.clusters is None and (self.weights is None or bool((self.weights == 1).all()))

    @property
    def sizes(self) -> Array | None:
        """What each row adds to its class's total. None if that is 1."""
        return self.counts if self.weights is None or self.is_simple else self.weights

    @property
    def n_subjects(self) -> int:
        return len(self) if self.counts is None else int(self.counts.sum())

    def count(self, among: Array) -> int:
        """The subjects in a mask's rows, whatever their weights."""
        return int(np.count_nonzero(among) if self.counts is None else self.counts.sum(where=among))

    @cached_property
    def n_by_class(self) -> tuple[int, int]:
        """Subjects, whatever their weights: the positive, then the negative."""
        positive = self.count(self.is_positive)
        return positive, self.n_subjects - positive

    @cached_property
    def n_clusters(self) -> int | None:
        return None if self.clusters is None else int(np.count_nonzero(np.bincount(self.clusters)))

    @property
    def degrees_of_freedom(self) -> float:
        """For Student's t in a test. Without clusters, tests use the normal distribution, as DeLong's does."""
        return np.inf if self.n_clusters is None else self.n_clusters - 1

    @cached_property
    def effective_sizes(self) -> tuple[float, float]:
        """Kish's effective number of independent units in each class."""
        if self.is_simple:
            return self.n_by_class
        return self.effective_size(self.is_positive), self.effective_size(~self.is_positive)

    def effective_size(self, among: Array) -> float:
        totals = self.totals(among.astype(float))
        size = np.count_nonzero(among) if self.sizes is None else self.sizes.sum(where=among)
        return float(size * size / (totals @ totals)) if size else 0.0

    def effective_trials(self) -> float:
        """The number of independent subjects in which the share of positives would be as precise."""
        everybody, share = np.ones(len(self), bool), np.average(self.is_positive, weights=self.sizes)
        totals = self.totals(self.is_positive - share) / (len(self) if self.sizes is None else self.sizes.sum())
        if (variance := float(totals @ totals)) < NO_VARIANCE:
            return self.effective_size(everybody)
        return float(min(share * (1 - share) / variance, len(self)))

    def totals(self, values: Array) -> Array:
        """Subjects' values, weighted and summed within each independent unit.

        Where the values are influences on two estimates, the dot product of their totals is the covariance.
        """
        if self.clusters is not None:
            return np.bincount(self.clusters, values if self.sizes is None else values * self.sizes)
        if self.counts is not None:
            return np.asarray(values * np.sqrt(self.counts))
        return values if self.sizes is None else np.asarray(values * self.sizes)

    def corrections(self) -> tuple[float, float]:
        """For each class's influences: the root of G / (G - 1), over the clusters or else the class's subjects."""
        units = self.n_by_class if self.n_clusters is None else (self.n_clusters, self.n_clusters)
        is_defined = min(self.n_by_class) > 1 and min(units) > 1
        first, second = (float(np.sqrt(n / (n - 1))) if is_defined else np.nan for n in units)
        return first, second


def _averaging_one(weights: Array) -> Array:
    """By way of the largest, so that equal weights become exactly 1 and no sum overflows."""
    if not len(weights):
        return weights
    scaled = weights / weights.max()
    scaled *= len(scaled) / scaled.sum()
    return np.asarray(scaled)


def numbered_by_first_rows(clusters: Array) -> Array:
    """Codes from 0 that keep nothing of the IDs, not even their order."""
    _, first_rows, codes = np.unique(clusters, return_index=True, return_inverse=True)
    return np.asarray(first_rows.argsort().argsort()[codes])

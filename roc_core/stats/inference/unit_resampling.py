"""Resamples of a design's independent units: its clusters, or its weighted rows."""

from dataclasses import dataclass

import numpy as np

from roc_core.common.arrays import Array
from roc_core.stats.curve.counting import cumulative
from roc_core.stats.design.ordered import OrderedDesign

# More units than this are dealt at random into so many groups, which are resampled in their place.
MOST_UNITS = 1000


@dataclass(frozen=True, eq=False)
class Units:
    """Each row's unit among those of its class. If a cluster has both classes, they share one set of units."""

    ordered: OrderedDesign
    codes: Array
    counts: tuple[int, int]
    is_shared: bool

    @staticmethod
    def of(ordered: OrderedDesign, rng: np.random.Generator) -> "Units":
        design = ordered.design
        clusters = np.arange(len(design)) if design.clusters is None else design.clusters
        positive, negative = np.zeros((2, clusters.max() + 1), bool)
        positive[clusters[design.is_positive]] = negative[clusters[~design.is_positive]] = True
        is_shared = bool((positive & negative).any())
        # Those with a positive are dealt first, so that a rare class is spread over the groups.
        hands = [rng.permutation(np.flatnonzero(own)) for own in (positive, negative & ~positive)]
        hands = [np.concatenate(hands)] * 2 if is_shared else hands
        codes = np.zeros(len(positive), np.int16)
        for hand in hands:
            codes[hand] = np.arange(len(hand)) % MOST_UNITS
        first, second = (min(len(hand), MOST_UNITS) for hand in hands)
        return Units(ordered, codes[clusters], (first, second), is_shared)

    def running_totals(self, points: Array) -> list[Array]:
        """For each class, each unit's weight up to each of these points."""
        design, cells = self.ordered.design, len(points) - 1
        places = np.arange(cells, dtype=np.int32).repeat(np.diff(self.ordered.edges[points]))
        places += self.codes * np.int32(cells)
        found = []
        for side, count in zip((design.is_positive, ~design.is_positive), self.counts, strict=True):
            weights = None if design.sizes is None else design.sizes[side]
            totals = np.bincount(places[side], weights, count * cells).astype(float)
            found.append(cumulative(totals.reshape(count, cells)))
        return found

    def times_drawn(self, resamples: int, rng: np.random.Generator) -> list[Array]:
        def draw(count: int) -> Array:
            picks = rng.integers(count, size=(resamples, count)) + count * np.arange(resamples)[:, None]
            return np.bincount(picks.ravel(), minlength=picks.size).reshape(picks.shape).astype(float)

        first = draw(self.counts[0])
        return [first, first if self.is_shared else draw(self.counts[1])]

    def dirichlet_weights(self, resamples: int, rng: np.random.Generator) -> list[Array]:
        """Rubin's (1981) Bayesian bootstrap."""
        first = rng.standard_exponential((resamples, self.counts[0]))
        return [first, first if self.is_shared else rng.standard_exponential((resamples, self.counts[1]))]

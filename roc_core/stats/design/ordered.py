"""A design's rows in order of score, from which variances at any cutoff follow."""

from dataclasses import dataclass

import numpy as np

from roc_core.common.arrays import Array
from roc_core.common.parallel import parallel_map
from roc_core.common.properties import cached_property
from roc_core.stats.curve.counting import cumulative
from roc_core.stats.design.design import Design

BLOCK = 128  # Running sums are kept for every block of rows, and found inside one when asked for.
BLOCKS_AT_ONCE = 256


@dataclass(frozen=True, eq=False)
class _ClusterWeights:
    """Of one class: for each row, the weight `before` it in its cluster; and each cluster's `whole` weight."""

    before: Array
    whole: Array


@dataclass(frozen=True, eq=False)
class OrderedDesign:
    """Point `i` of the curve calls the first `edges[i]` rows positive."""

    design: Design
    edges: Array

    @property
    def nbytes(self) -> int:
        return len(self.design) * (18 if self.design.clusters is None else 46)

    @cached_property
    def positive_rows(self) -> Array:
        return np.flatnonzero(self.design.is_positive)

    def by_row(self, values: Array) -> Array:
        """From a value for each distinct score."""
        return values if len(values) == len(self.design) else values.repeat(np.diff(self.edges))

    def cell_products(self, points: Array) -> Array:
        """For each point, a 4x4 matrix: the sum over units of the products of their totals in tp, fp, fn and tn.

        The variance of anything that is read from the 2x2 table is a quadratic form in it.
        """
        if not len(self.design):  # A group may have no row in one of the sets.
            return np.zeros((4, 4, len(points)))
        aa, bb, ab, a_a, a_b, b_a, b_b = self._running_sums(self.edges[points])
        end_aa, end_bb, end_ab = self._block_sums[:3, -1]
        fn_fn, tn_tn, fn_tn = end_aa - 2 * a_a + aa, end_bb - 2 * b_b + bb, end_ab - a_b - b_a + ab
        products = [
            [aa, ab, a_a - aa, a_b - ab],
            [ab, bb, b_a - ab, b_b - bb],
            [a_a - aa, b_a - ab, fn_fn, fn_tn],
            [a_b - ab, b_b - bb, fn_tn, tn_tn],
        ]
        return np.array(products)

    def _running_sums(self, ends: Array) -> Array:
        blocks, position = np.unique(ends // BLOCK, return_inverse=True)
        inside = cumulative(self._increments(blocks))[:, position, ends % BLOCK]
        return np.asarray(self._block_sums[:, ends // BLOCK] + inside)

    @cached_property
    def _block_sums(self) -> Array:
        _ = self._cluster_weights  # Once, before the threads ask.
        blocks = np.arange(len(self.design) // BLOCK + 1)
        batches = np.split(blocks, range(BLOCKS_AT_ONCE, len(blocks), BLOCKS_AT_ONCE))
        sums = parallel_map(lambda batch: self._increments(batch).sum(axis=-1), batches, size=len(self.design))
        return cumulative(np.concatenate(sums, axis=1))

    def _increments(self, blocks: Array) -> Array:
        """What each row of these blocks adds to the sums over units of a², b², ab, aA, aB, bA and bB.

        a and b are a unit's weight so far in the positive and the negative class, and A and B its whole weight there.
        """
        design, rows = self.design, blocks[:, None] * BLOCK + np.arange(BLOCK)
        weight = (rows < len(design)) * (1.0 if design.sizes is None else design.sizes.take(rows, mode="clip"))
        p = weight * design.is_positive.take(rows, mode="clip")
        q = weight - p
        a, b, whole_a, whole_b = 0.0, 0.0, p, q
        if design.clusters is not None:
            clusters = design.clusters.take(rows, mode="clip")
            a, b = (side.before.take(rows, mode="clip") for side in self._cluster_weights)
            whole_a, whole_b = (side.whole[clusters] for side in self._cluster_weights)
        products = p * (2 * a + p), q * (2 * b + q), p * b + q * a, p * whole_a, p * whole_b, q * whole_a, q * whole_b
        return np.array(products)

    @cached_property
    def _cluster_weights(self) -> list[_ClusterWeights]:
        """The positive class's, then the negative's."""
        design = self.design
        if design.clusters is None:
            return []
        # Sorting cluster and position as one number is several times as fast as a stable argsort.
        order = design.clusters.astype(np.int64) << 32
        order |= np.arange(len(design))
        order.sort()
        order &= (1 << 32) - 1
        lengths = np.bincount(design.clusters)
        edges, found = cumulative(lengths), []
        for side in (design.is_positive, ~design.is_positive):
            running = cumulative((side if design.sizes is None else side * design.sizes)[order])
            whole = np.diff(running[edges])
            running[:-1] -= running[edges[:-1]].repeat(lengths)
            before = np.empty(len(design), running.dtype)
            before[order] = running[:-1]
            found.append(_ClusterWeights(before, whole))
        return found

"""A curve thinned for drawing. Each of its points is exact."""

from dataclasses import dataclass

import numpy as np

from roc_core.analysis.cached import CurveSpec, curve_in, description_of
from roc_core.common.arrays import Array
from roc_core.common.cache import cached
from roc_core.stats.curve.counts import Counts
from roc_core.stats.cutoffs.confusion import Confusion
from roc_core.tables.table import Table


@dataclass(frozen=True, eq=False)
class Outline:
    """Cutoffs from the strictest to the most lenient, with the text and the 2x2 table of each."""

    cutoffs: Array
    texts: list[str]
    table: Confusion

    @property
    def nbytes(self) -> int:
        return 100 * len(self.texts)

    def table_at(self, cutoff: float) -> Confusion:
        """At one of its cutoffs."""
        return self.table[np.flatnonzero(self.cutoffs == cutoff)]


def spread_cutoffs(curve: Counts, strict: bool, most: int, including: float) -> Array:
    """Every attainable cutoff, or about `most` along the curve. Ascending."""
    attainable = curve.attainable(strict)
    points = curve.spread(np.linspace(0, 1, most // 2)).clip(attainable.start, attainable.stop - 1)
    return np.union1d(curve.cutoffs_at(points, strict), [including])


@cached
def outline_of(table: Table, spec: CurveSpec, strict: bool, most: int, including: float) -> Outline:
    curve, (_, scales) = curve_in(table, spec), description_of(table, spec.whole[0].study, spec.scores)
    (scale,) = scales.values()
    cutoffs = spread_cutoffs(curve, strict, most, including)[:: int(curve.sign)]
    texts = scale.texts(cutoffs, [curve_in(table, own) for own in spec.whole], strict)
    return Outline(cutoffs, texts, Confusion.at(curve, curve.points_at(cutoffs, strict)))

"""The 2x2 table."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from roc_core.common.arrays import Array
from roc_core.stats.curve.counts import Counts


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
        return Confusion(tp, fp, counts.total_negative - fp, counts.total_positive - tp)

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

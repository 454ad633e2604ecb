"""The numbers of subjects in a study."""

import math
from dataclasses import dataclass

from roc_core.problem import Problem
from roc_core.stats.inference.delong import UNBALANCED

FEWEST = 2  # A class of one has no variance.
MOST_SUBJECTS = 100_000_000


@dataclass(frozen=True)
class Size:
    n_positive: int
    n_negative: int

    @staticmethod
    def of(positives: float, ratio: float) -> "Size":
        """Each class is rounded up by itself."""
        # Rounding first keeps 50 * 1.1 at 55.
        return Size(*(max(FEWEST, math.ceil(round(count, 6))) for count in (positives, positives * ratio)))

    @property
    def total(self) -> int:
        return self.n_positive + self.n_negative

    @property
    def smaller_class(self) -> int:
        return min(self.n_positive, self.n_negative)

    @property
    def is_unbalanced(self) -> bool:
        """Enough for the paired test to use its guard."""
        return max(self.n_positive, self.n_negative) >= UNBALANCED * self.smaller_class

    def check_feasible(self) -> None:
        if self.total > MOST_SUBJECTS:
            raise Problem(
                f"This would take over {MOST_SUBJECTS:,} subjects. Plan for a larger difference or a wider interval."
            )

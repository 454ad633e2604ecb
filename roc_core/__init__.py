"""ROC Explorer: ROC curves, cutoffs and comparisons. Start with `roc`."""

from roc_core.api.curve import Curve, Cutoff
from roc_core.api.engines import count_table
from roc_core.api.functions import Comparison, compare, compare_groups, rank, roc
from roc_core.problem import Problem
from roc_core.version import VERSION as __version__

__all__ = [
    "Comparison",
    "Curve",
    "Cutoff",
    "Problem",
    "__version__",
    "compare",
    "compare_groups",
    "count_table",
    "rank",
    "roc",
]

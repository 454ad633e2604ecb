"""ROC Explorer: ROC curves, cutoffs and comparisons. Start with `roc`."""

from roc_core.api import roc
from roc_core.problem import Problem
from roc_core.stats.curve import Curve, Cutoff
from roc_core.version import VERSION as __version__

__all__ = ["Curve", "Cutoff", "Problem", "__version__", "roc"]

"""ROC Explorer: ROC curves, cutoffs and comparisons. Start with `analyze`, `explore` or `roc`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from roc_core.api.comparison import Comparison, compare, compare_groups
from roc_core.api.curve import Curve
from roc_core.api.cutoff import Cutoff
from roc_core.api.engines import count_table
from roc_core.api.models import Combined, Multiclass, combine, multiclass
from roc_core.api.ranking import rank
from roc_core.api.roc import roc, time_roc
from roc_core.problem import AucTooLow, Problem
from roc_core.version import VERSION as __version__

if TYPE_CHECKING:
    from roc_core.api.analysis import Analysis, analyze
    from roc_core.api.explorer import Explorer, explore
    from roc_core.api.planning import Plan, plan

# These need Arrow, which is slow to import, so they are loaded on first use.
_LAZY = {
    "Analysis": "analysis",
    "analyze": "analysis",
    "Explorer": "explorer",
    "explore": "explorer",
    "Plan": "planning",
    "plan": "planning",
}

__all__ = [
    "Analysis",
    "AucTooLow",
    "Combined",
    "Comparison",
    "Curve",
    "Cutoff",
    "Explorer",
    "Multiclass",
    "Plan",
    "Problem",
    "__version__",
    "analyze",
    "combine",
    "compare",
    "compare_groups",
    "count_table",
    "explore",
    "multiclass",
    "plan",
    "rank",
    "roc",
    "time_roc",
]


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'roc_core' has no attribute {name!r}")
    return getattr(import_module(f"roc_core.api.{_LAZY[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})

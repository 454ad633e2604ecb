"""A curve from arrays, on matplotlib axes. It has no analysis, and so no chart."""

from typing import TYPE_CHECKING, Any

import numpy as np

from roc_core.api.names import check_name
from roc_core.common.formatting import fixed
from roc_core.stats.curve.curve import Curve

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_PLOTTED = 4_000
LIMITS = (-0.015, 1.015)  # A line along the frame stays whole.


def plot_curve(curve: Curve, name: str, ax: "Axes | None", axis: str, line: dict[str, Any]) -> "Axes":
    from matplotlib import pyplot

    check_name(axis, ("specificity", "fpr"), "axis")
    is_fpr = axis == "fpr"
    if ax is None:
        _, ax = pyplot.subplots(layout="constrained")
    if not ax.lines:
        ax.plot([0, 1] if is_fpr else [1, 0], [0, 1], color="grey", linewidth=0.8)
    points = curve.spread(np.linspace(0, 1, MOST_PLOTTED // 2))
    fpr, sensitivity = curve.fp[points] / curve.total_negative, curve.tp[points] / curve.total_positive
    name = name.replace("$", r"\$").lstrip("_")  # matplotlib gives both signs a meaning.
    line.setdefault("label", f"{name}: AUC {fixed(curve.auc)}" if name else f"AUC {fixed(curve.auc)}")
    ax.plot(fpr if is_fpr else 1 - fpr, sensitivity, **line)
    ax.set(xlabel="1 − specificity" if is_fpr else "Specificity", ylabel="Sensitivity", box_aspect=1)
    ax.set(xlim=LIMITS if is_fpr else LIMITS[::-1], ylim=LIMITS)
    ax.legend(loc="lower right")
    return ax

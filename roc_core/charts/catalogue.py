"""Every chart of an analysis, by its name in the Spec."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.comparisons import Comparisons
from roc_core.analysis.names import LONGEST_NAME
from roc_core.charts.calibration import calibration_chart, decision_chart
from roc_core.charts.chart import Chart
from roc_core.charts.cutoffs import cutoffs_chart
from roc_core.charts.dots import dots_chart
from roc_core.charts.follow_up import survival_chart, time_chart
from roc_core.charts.forest import forest_chart
from roc_core.charts.gains import gains_chart
from roc_core.charts.precision import precision_chart
from roc_core.charts.roc import roc_chart
from roc_core.charts.scores import scores_chart
from roc_core.common.arrays import Array
from roc_core.common.formatting import shortened

_CHARTS: dict[str, Callable[[Analysis, Array], Chart]] = {
    "roc": roc_chart,
    "scores": scores_chart,
    "dots": dots_chart,
    "cutoff": cutoffs_chart,
    "forest": lambda analysis, _: forest_chart(Comparisons.shown(analysis)),
    "precision": lambda analysis, at: precision_chart(Comparisons.shown(analysis), at),
    "gains": lambda analysis, _: gains_chart(Comparisons.shown(analysis)),
    "calibration": lambda analysis, _: calibration_chart(Comparisons.shown(analysis)),
    "decision": lambda analysis, at: decision_chart(Comparisons.shown(analysis), at),
    "time": lambda analysis, _: time_chart(Comparisons.shown(analysis)),
    "survival": lambda analysis, _: survival_chart(Comparisons.shown(analysis)),
}


def chart_of(analysis: Analysis, name: str) -> Chart:
    """With its cursors at the current cutoff, and the user's title."""
    chart = _CHARTS[name](analysis, np.array([analysis.active.cutoff]))
    return replace(chart, heading=shortened(analysis.spec.names.title or "", LONGEST_NAME).strip())

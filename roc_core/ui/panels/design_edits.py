"""Giving a column a role in the study design, or taking the role away."""

import re

from roc_core.analysis.spec import OPTIONS, Spec
from roc_core.analysis.spec_format import changed
from roc_core.common.formatting import quoted
from roc_core.common.labels import Label
from roc_core.problem import Problem
from roc_core.ui.panels.export import FOLLOW_UP_CHARTS
from roc_core.ui.score_edits import without_score
from roc_core.ui.state import PageState


def _likeliest(labels: list[Label], option: str) -> Label:
    if option == "where":
        return max(labels, key=lambda label: label.rows)
    return min(labels, key=lambda label: (not re.match("(?i)test|valid|hold|held", label.name), label.rows))


def with_column(state: PageState, option: str, column: str | None, value: str | None = None) -> Spec:
    """An option that takes pairs gets the likeliest of the column's values, unless one is given."""
    if option == "cluster":  # Without `independent`, a repeated ID would come straight back.
        return changed(state.spec, cluster=[column] if column else [], independent=not column)
    if option == "time":
        return _with_time(state.spec, column)
    if OPTIONS[option].takes != "pairs":
        return changed(state.spec, **{option: column})
    spec = changed(state.spec, train=()) if option == "test" else state.spec
    if column is None:
        return changed(spec, **{option: ()})
    if not (labels := state.labels(column, option)):
        raise Problem(f"Column {quoted(column)} has no values.")
    return changed(spec, **{option: [(column, value or _likeliest(labels, option).name)]})


def _with_time(spec: Spec, column: str | None) -> Spec:
    """Horizons are in the units of their column, so they go with it."""
    if column != spec.study.time:
        spec = changed(spec, time=column, horizon=(), active_horizon=None)
    if column:
        return without_score(spec, column)
    return changed(spec, competing=(), chart="roc" if spec.display.chart in FOLLOW_UP_CHARTS else spec.display.chart)


def without_column(spec: Spec, column: str) -> Spec:
    """For a column that goes. It leaves each role that takes only a name."""
    study = spec.study
    if column == study.time:
        spec = _with_time(spec, None)
    return changed(
        spec,
        cluster=[name for name in study.cluster if name != column],
        **{option: None for option in ("group", "fold", "count", "weight") if spec.value_of(option) == column},
    )

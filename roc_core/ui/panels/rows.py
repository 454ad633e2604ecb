"""The controls for groups, held-out rows, the filter and the count column."""

import re
from contextlib import suppress

from roc_core.analysis import columns
from roc_core.analysis.spec import OPTIONS, Spec
from roc_core.analysis.spec_format import changed
from roc_core.common.formatting import quoted
from roc_core.common.labels import Label
from roc_core.problem import Problem
from roc_core.ui.controls import Layout, choice, column_dropdown, dropdown, folded, shown
from roc_core.ui.panels.columns import label_options
from roc_core.ui.state import Editor, PageState
from roc_core.ui.view import Props, Value, merged

PAIRED = ("test", "where")
JUDGING_TABS = ("compare", "precision")


def layout() -> Layout:
    pairs = [
        control
        for name in PAIRED
        for control in (
            column_dropdown(f"{name}-column", OPTIONS[name].label, placeholder="No column"),
            dropdown(f"{name}-value", "has the value", clearable=False),
        )
    ]
    return folded(
        "Groups, held-out rows, counts",
        column_dropdown("group", placeholder="No column"),
        *pairs,
        column_dropdown("count", placeholder="Each row is one subject"),
        id="rows-section",
    )


def judged_switch(tab: str) -> Layout:
    return choice(f"judge-{tab}", "Judged on", OPTIONS["judge_on"].choices)


def props(state: PageState) -> Props:
    spec = state.spec
    switches: Props = {}
    for tab in JUDGING_TABS:
        switches |= {
            f"judge-{tab}": {"value": spec.display.judge_on},
            f"judge-{tab}-field": {"hidden": not spec.study.validation},
        }
    return merged(shown(spec, "count", "group"), switches, *(_pair(state, name) for name in PAIRED))


def _labels(state: PageState, column: str, name: str) -> list[Label]:
    return columns.categories(state.table, state.table.require(column, name)).labels


def _pair(state: PageState, name: str) -> Props:
    column, value = next(iter(state.spec.value_of(name)), (None, None))
    labels = []
    with suppress(Problem):
        labels = _labels(state, column, name) if column else []
    return {
        f"{name}-column": {"value": column},
        f"{name}-value": {"options": label_options(labels), "value": value},
        f"{name}-value-field": {"hidden": column is None},
    }


def _likeliest(labels: list[Label], name: str) -> Label:
    if name == "where":
        return max(labels, key=lambda label: label.rows)
    return min(labels, key=lambda label: (not re.match("(?i)test|valid|hold|held", label.name), label.rows))


def _editors(name: str) -> dict[str, Editor]:
    def column(state: PageState, chosen: Value) -> Spec:
        if not chosen:
            return changed(state.spec, **{name: ()})
        if not (labels := _labels(state, str(chosen), name)):
            raise Problem(f"Column {quoted(str(chosen))} has no values.")
        return changed(state.spec, **{name: [(chosen, _likeliest(labels, name).name)]})

    def value(state: PageState, chosen: Value) -> Spec:
        return changed(state.spec, **{name: [(pair[0], chosen) for pair in state.spec.value_of(name)[:1]]})

    return {f"{name}-column": column, f"{name}-value": value}


EDITORS = {id: editor for name in PAIRED for id, editor in _editors(name).items()}
EDITORS |= {f"judge-{tab}": lambda state, value: changed(state.spec, judge_on=value) for tab in JUDGING_TABS}

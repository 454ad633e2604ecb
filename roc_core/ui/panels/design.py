"""The study design in the side bar: one "+ Add" menu, and a removable row for each thing added."""

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
from dash import html

from roc_core.analysis.spec import OPTIONS, Spec
from roc_core.analysis.spec_format import changed
from roc_core.common.formatting import quoted
from roc_core.problem import Problem
from roc_core.ui.controls import (
    Layout,
    aria,
    button,
    column_list,
    data,
    dropdown,
    label_options,
    parsed,
    remover,
)
from roc_core.ui.measurements import is_measurement
from roc_core.ui.panels import design_summary, horizons, judged_set, second_file, split_values
from roc_core.ui.panels.design_edits import with_column
from roc_core.ui.state import Editor, PageState
from roc_core.ui.view import Props, Value, merged


@dataclass(frozen=True)
class Entry:
    """An option that names a column. One that takes pairs also gets a list of the column's values.

    With `splits`, a column of measurements is first split in two.
    """

    option: str
    title: str
    hint: str
    label: str
    splits: bool = False

    @property
    def has_value(self) -> bool:
        return OPTIONS[self.option].takes == "pairs"

    @property
    def id(self) -> str:
        return f"{self.option}-column" if self.has_value else self.option


ENTRIES = (
    Entry("group", "Groups", "A curve for each site, sex or stage", "Groups by", splits=True),
    Entry("where", "Filter", "Keep only some of the rows", "Keep only", splits=True),
    Entry("test", "Validation set", "Split the rows, or drop a second file", "Split by", splits=True),
    Entry("fold", "Folds", "Predictions from cross-validation", "Folds in"),
    Entry("count", "Counts", "Each row stands for several subjects", "Counts in"),
    Entry("cluster", "Clusters", "Several rows for a patient, user or site", "Clusters by"),
    Entry("weight", "Sampling weights", "Rows were sampled with unequal chances", "Weights in"),
    Entry("time", "Follow-up", "Time to an event, with censoring", "Follow-up"),
)


def layout() -> Layout:
    items = [
        button([entry.title, html.Small(entry.hint)], ("add", entry.option), id=f"add-{entry.option}", className="")
        for entry in ENTRIES
    ]
    formula: list[Layout] = ["Derived column…", html.Small("A ratio, a logarithm or a condition")]
    items.append(html.Button(formula, id="add-derived", **data(form="derive")))
    summary = html.Summary(["+ Add ", html.Small("groups, validation, follow-up…")])
    return html.Section(
        [
            html.H2("Study design"),
            design_summary.layout(),
            second_file.layout(),
            *map(_row, ENTRIES),
            html.Div(id="derived-rows"),
            html.Details([summary, html.Div(items, role="group", **aria(label="Add"))], id="add", className="menu"),
        ]
    )


def _row(entry: Entry) -> Layout:
    parts = [
        html.Label(entry.label, id=f"{entry.id}-label", htmlFor=entry.id),
        column_list(entry.id, placeholder="Pick a column", clearable=False),
        remover(entry.title.lower(), (entry.id, None), id=f"remove-{entry.option}"),
    ]
    if entry.option == "test":
        parts += split_values.layout()
    elif entry.has_value:
        parts.append(dropdown(f"{entry.option}-value", "equal to", clearable=False))
    if entry.option == "time":
        parts.append(horizons.layout())
    return html.Div(parts, id=f"{entry.option}-field", className="added", hidden=True)


def weights_offer() -> Layout:
    """For the notice, beside the refusal of counts that are not whole."""
    return button(
        "Use it as sampling weights", ("count-as-weight", ""), id="count-as-weight", className="", hidden=True
    )


def _has_fractional_counts(state: PageState) -> bool:
    name = state.spec.study.count
    if name and state.problem and state.problem.option == "count":
        with suppress(Problem):
            values = state.numbers(name, "count").values
            return bool((values > np.floor(values)).any())
    return False


def in_page_words(state: PageState) -> Problem | None:
    """The state's problem. The refusal of counts that are not whole names a flag, where the page has a button."""
    if _has_fractional_counts(state):
        column = quoted(str(state.spec.study.count))
        return Problem(f"{column} has fractions, but a count is a whole number of subjects.", "count")
    return state.problem


def props(state: PageState) -> Props:
    offer = {"count-as-weight": {"hidden": not _has_fractional_counts(state)}}
    return merged(
        judged_set.props(state.spec),
        offer,
        design_summary.props(state),
        horizons.props(state.spec),
        *(_entry_props(state, entry) for entry in ENTRIES),
    )


def awaited_control(state: PageState) -> str | None:
    """The list of a row that was just added, which takes the focus."""
    return next((entry.id for entry in ENTRIES if entry.option == state.draft.adding), None)


def _entry_props(state: PageState, entry: Entry) -> Props:
    name = entry.option
    found: Props = {}
    column = state.spec.value_of(name)
    if name == "cluster":  # It may have been assumed.
        column = next(iter(column if state.problem else state.analysis.spec.study.cluster), None)
    if entry.has_value:
        column, value = next(iter(column), (None, None))
    if name == "where":
        labels = []
        with suppress(Problem):
            labels = state.labels(column, name) if column else []
        found = {
            f"{name}-value": {"options": label_options(labels), "value": value},
            f"{name}-value-field": {"hidden": column is None},
        }
    is_shown = column is not None or state.draft.adding == name
    is_taken = is_shown or (name == "test" and bool(state.spec.reading.test_file))
    return merged(
        found,
        {entry.id: {"value": column}, f"{name}-field": {"hidden": not is_shown}, f"add-{name}": {"hidden": is_taken}},
    )


def _independent(state: PageState, value: Value) -> Spec:
    if parsed("independent", value):
        return with_column(state, "cluster", None)
    return changed(state.spec, independent=False)


def _count_as_weight(state: PageState, _: Value) -> Spec:
    study = state.spec.study
    return changed(state.spec, count=None, weight=study.count or study.weight)


def _column_editor(entry: Entry) -> Editor:
    def edit(state: PageState, chosen: Value) -> PageState:
        if chosen and entry.splits and state.is_readable and is_measurement(state.table, str(chosen)):
            return state.with_draft(splitting=(entry.option, str(chosen)))
        return replace(state, spec=with_column(state, entry.option, str(chosen) if chosen else None))

    return edit


def _filter_value(state: PageState, value: Value) -> Spec:
    return changed(state.spec, where=[(column, value) for column, _ in state.spec.study.where[:1]])


EDITORS: dict[str, Editor] = {
    "add": lambda state, option: state.with_draft(adding=str(option)),
    "where-value": _filter_value,
    "independent": _independent,
    "count-as-weight": _count_as_weight,
    **{entry.id: _column_editor(entry) for entry in ENTRIES},
    **horizons.EDITORS,
    **judged_set.EDITORS,
}

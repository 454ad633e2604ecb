"""The outcome and its classes, in the side bar."""

from contextlib import suppress
from dataclasses import replace

from roc_core.analysis.classes import conventional_positive
from roc_core.analysis.spec import Spec
from roc_core.analysis.spec_format import changed
from roc_core.common.labels import Label
from roc_core.problem import Problem
from roc_core.ui.class_columns import may_match, with_matching_classes
from roc_core.ui.controls import Layout, choice, column_dropdown, dropdown, label_options, parsed, shown
from roc_core.ui.measurements import MOST_OUTCOME_VALUES, is_measurement
from roc_core.ui.score_edits import with_scores, without_score
from roc_core.ui.state import Editor, PageState
from roc_core.ui.view import Props, Value

NAMES = {"positive-one": "Positive outcome", "positive": "Positive outcomes", "negative": "Negative outcomes"}
FOLLOW_UP_NAMES = {"positive-one": "Event", "positive": "Event", "negative": "Censored"}
SIDES = ("positive", "negative", "competing")


def layout() -> list[Layout]:
    return [
        column_dropdown("outcome", clearable=False, placeholder="The true class"),
        choice("positive-one", "Positive outcome"),
        dropdown("positive", multi=True),
        dropdown("negative", multi=True),
        dropdown("competing", multi=True, placeholder="None"),
    ]


def props(state: PageState) -> Props:
    return shown(state.spec, "outcome") | _classes(state)


def _classes(state: PageState) -> Props:
    spec = state.spec
    labels: list[Label] = []
    positive, negative, is_pair = spec.study.positive, spec.study.negative, False
    with suppress(Problem):
        if spec.study.outcome:
            labels = state.labels(spec.study.outcome, "outcome")
            is_pair = len(labels) == 2
            if is_pair and not positive and (assumed := conventional_positive(labels)):
                positive = (assumed.name,)
            rows = state.analysis.flow
            positive, negative = rows.positive, rows.negative
    offered = label_options(labels, with_rows=not spec.study.count)
    names = FOLLOW_UP_NAMES if spec.study.time else NAMES
    has_sides = len(labels) > 2 and not (spec.scores.classes or state.draft.is_matching)
    return {
        **{f"{id}-label": {"children": name} for id, name in names.items()},
        "competing": {"options": offered, "value": spec.study.competing},
        "competing-field": {"hidden": not spec.study.time or (len(labels) <= 2 and not spec.study.competing)},
        "positive-one": {"options": offered if is_pair else [], "value": next(iter(positive), None)},
        "positive": {"options": offered, "value": positive},
        "negative": {"options": offered, "value": negative},
        "positive-one-field": {"hidden": not is_pair},
        **{f"{side}-field": {"hidden": not has_sides} for side in ("positive", "negative")},
    }


def with_outcome(spec: Spec, column: Value) -> Spec:
    if spec.scores.classes:  # They were the old outcome's.
        spec = with_scores(spec, [])
    return changed(without_score(spec, column), outcome=column, positive=(), negative=(), competing=(), cutoff=())


def _outcome(state: PageState, value: Value) -> PageState:
    name = value if isinstance(value, str) and state.is_readable else None
    if name and is_measurement(state.table, name, MOST_OUTCOME_VALUES) and not may_match(state.table, name):
        return state.with_draft(splitting=("outcome", name))
    spec = with_outcome(state.spec, value)
    if name and (state.draft.is_score_suggested or not spec.scores.columns):
        spec = with_matching_classes(spec, state.table, name) or spec
    return replace(state, spec=spec).with_draft(is_matching=False)


def _with_sides(spec: Spec, **sides: object) -> Spec:
    """Models are fitted again, so a cutoff that was set on their predictions goes."""
    models = dict(spec.scores.models)
    return changed(spec, cutoff=[pair for pair in spec.cutoffs.given if pair[0] not in models], **sides)


def _side(name: str) -> Editor:
    def edit(state: PageState, value: Value) -> Spec:
        chosen = parsed(name, value)
        rest = {side: [label for label in state.spec.value_of(side) if label not in chosen] for side in SIDES}
        return _with_sides(state.spec, **rest | {name: chosen})

    return edit


EDITORS: dict[str, Editor] = {
    "outcome": _outcome,
    "positive-one": lambda state, value: _with_sides(state.spec, positive=[value], negative=(), competing=()),
    **{side: _side(side) for side in SIDES},
}

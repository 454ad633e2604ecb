"""The outcome, its classes, the scores and their direction."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from dash import html

from roc_core.analysis import columns
from roc_core.analysis.classes import conventional_positive
from roc_core.analysis.options import Pair, values_for
from roc_core.analysis.scores import levels_of
from roc_core.analysis.spec import Spec
from roc_core.analysis.spec_format import changed
from roc_core.common.formatting import shortened, told_apart
from roc_core.common.labels import Label
from roc_core.problem import Problem
from roc_core.ui.controls import Layout, button, choice, column_dropdown, dropdown, options, parsed, select, shown
from roc_core.ui.state import Editor, PageState
from roc_core.ui.view import Props, Value

MOST_OFFERED = 1_000


def layout() -> Layout:
    return html.Section(
        [
            html.H2("Columns"),
            column_dropdown("outcome", clearable=False, placeholder="The true class"),
            choice("positive-one", "Positive outcome"),
            dropdown("positive", multi=True),
            dropdown("negative", multi=True),
            column_dropdown("score", multi=True, closeOnSelect=True, placeholder="The test or prediction"),
            select("active"),
            dropdown("levels", multi=True, closeOnSelect=False, placeholder="Pick the lowest first"),
            choice("direction", "Points to positive when", {"higher": "Higher", "lower": "Lower"}),
        ]
    )


def props(state: PageState) -> Props:
    spec, active = state.spec, state.spec.active_score
    return {
        **shown(spec, "outcome", "score"),
        "active": {
            "options": options(dict(zip(spec.scores.columns, told_apart(spec.scores.columns, 30), strict=True))),
            "value": active,
        },
        "active-field": {"hidden": len(spec.scores.columns) < 2},
        "direction": {"value": spec.scores.direction(active or "")},
        "direction-field": {"hidden": active is None},
        "direction-label": {"children": f"{active if len(active or '') <= 14 else 'It'} points to positive when"},
        **_classes(state),
        **_levels(state),
    }


def label_options(labels: list[Label], *, with_rows: bool = True) -> list[dict[str, str]]:
    return options(
        {own.name: shortened(own.name, 40) + (f" ({own.rows:,})" if with_rows else "") for own in labels[:MOST_OFFERED]}
    )


def _classes(state: PageState) -> Props:
    spec = state.spec
    labels: list[Label] = []
    positive, negative, is_pair = spec.study.positive, spec.study.negative, False
    with suppress(Problem):
        if spec.study.outcome:
            labels = columns.categories(state.table, state.table.require(spec.study.outcome, "outcome")).labels
            is_pair = len(labels) == 2
            if is_pair and not positive and (assumed := conventional_positive(labels)):
                positive = (assumed.name,)
            rows = state.analysis.flow
            positive, negative = rows.positive, rows.negative
    offered = label_options(labels, with_rows=not spec.study.count)
    asks = labels if is_pair and not positive else []
    return {
        "positive-one": {"options": offered if is_pair else [], "value": next(iter(positive), None)},
        "positive": {"options": offered, "value": positive},
        "negative": {"options": offered, "value": negative},
        "remedies": {
            "children": [
                button(f"{shortened(a.name, 30)} is positive", ("positive-one", a.name), className="") for a in asks
            ]
        },
        "positive-one-field": {"hidden": not is_pair},
        **{f"{side}-field": {"hidden": len(labels) <= 2} for side in ("positive", "negative")},
    }


def _levels(state: PageState) -> Props:
    score, labels = state.spec.active_score, []
    order = values_for(state.spec.scores.levels, score or "")
    with suppress(Problem):
        if score and (order or columns.numbers(state.table, state.table.require(score, "score")).is_mostly_words):
            labels = words.labels if (words := levels_of(state.table, score)) else []
    return {
        "levels": {"options": label_options(labels), "value": order},
        "levels-field": {"hidden": not labels},
    }


def for_active(spec: Spec, pairs: tuple[Pair, ...], values: Any) -> list[Pair]:
    """The pairs, with the active score's values replaced."""
    score = spec.active_score
    return [
        *(pair for pair in pairs if pair[0] != score),
        *((score, value) for value in values or () if score),
    ]


def with_scores(spec: Spec, scores: Sequence[str]) -> Spec:
    """A newly added score becomes the active one. The settings of a removed score are dropped."""
    return changed(
        spec,
        score=scores,
        active=next(
            (score for score in scores if score not in spec.scores.columns),
            spec.display.active if spec.display.active in scores else None,
        ),
        lower=[score for score in spec.scores.lower if score in scores],
        levels=[pair for pair in spec.scores.levels if pair[0] in scores],
        cutoff=[pair for pair in spec.cutoffs.given if pair[0] in scores],
    )


def _outcome(state: PageState, value: Value) -> Spec:
    spec = with_scores(state.spec, [score for score in state.spec.scores.columns if score != value])
    return changed(spec, outcome=value, positive=(), negative=(), cutoff=())


def _direction(state: PageState, value: Value) -> Spec:
    spec, score = state.spec, state.spec.active_score
    others = [name for name in spec.scores.lower if name != score]
    lower = [*others, score] if value == "lower" and score else others
    return changed(spec, lower=lower, cutoff=for_active(spec, spec.cutoffs.given, []))


def _side(name: str, other: str) -> Editor:
    def edit(state: PageState, value: Value) -> Spec:
        chosen = parsed(name, value)
        rest = [label for label in state.spec.value_of(other) if label not in chosen]
        return changed(state.spec, **{name: chosen, other: rest})

    return edit


EDITORS: dict[str, Editor] = {
    "outcome": _outcome,
    "positive-one": lambda state, value: changed(state.spec, positive=[value], negative=()),
    "positive": _side("positive", "negative"),
    "negative": _side("negative", "positive"),
    "score": lambda state, value: with_scores(state.spec, parsed("score", value)),
    "levels": lambda state, value: changed(
        state.spec,
        levels=for_active(state.spec, state.spec.scores.levels, value if isinstance(value, list) else []),
        cutoff=for_active(state.spec, state.spec.cutoffs.given, []),
    ),
    "direction": _direction,
}

"""The side bar's lists of the values that validate and the values that train."""

from contextlib import suppress

from roc_core.analysis.spec import Spec
from roc_core.analysis.spec_format import changed
from roc_core.common.labels import Label
from roc_core.problem import Problem
from roc_core.ui.controls import Layout, dropdown, label_options
from roc_core.ui.state import Editor, PageState
from roc_core.ui.view import Props, Value


def layout() -> list[Layout]:
    return [
        dropdown("test-value", "Validation", multi=True, clearable=False),
        dropdown("train-value", "Training", multi=True, clearable=False),
    ]


def _column(spec: Spec) -> str | None:
    return next(iter(dict(spec.study.validation)), None)


def _values(spec: Spec, option: str) -> list[str]:
    return [value for _, value in spec.value_of(option)]


def _labels(state: PageState) -> list[Label]:
    with suppress(Problem):
        if column := _column(state.spec):
            return state.labels(column, "test")
    return []


def props(state: PageState) -> Props:
    spec, offered = state.spec, label_options(_labels(state), with_rows=False)
    training, placeholder = _values(spec, "train"), "Pick values"
    if not training and not state.problem:
        found = state.analysis.flow.trained_on
        training = list(found) if len(found) == 1 and all(found) else []
        placeholder = "The blanks" if found == ("",) else "All other rows"
    return {
        "test-value": {"options": offered, "value": _values(spec, "test")},
        "train-value": {"options": offered, "value": training, "placeholder": placeholder},
        **{f"{name}-value-field": {"hidden": _column(spec) is None} for name in ("test", "train")},
    }


def _ticked(value: Value) -> list[str]:
    if isinstance(value, list):
        return value
    return [str(value)] if value else []


def _with_sets(spec: Spec, training: list[str], validation: list[str]) -> Spec:
    if (column := _column(spec)) is None:
        return spec
    if not validation:
        raise Problem("The validation set needs a value. Tick another first, or remove the validation set.", "test")
    return changed(spec, test=[(column, own) for own in validation], train=[(column, own) for own in training])


def _validation(state: PageState, value: Value) -> Spec:
    ticked, before = _ticked(value), _values(state.spec, "test")
    if len(ticked) == len(_labels(state)) > len(before):  # Nothing would be left to train on, so the two swap.
        return _with_sets(state.spec, before, [own for own in ticked if own not in before])
    return _with_sets(state.spec, [own for own in _values(state.spec, "train") if own not in ticked], ticked)


def _training(state: PageState, value: Value) -> Spec:
    ticked = _ticked(value)
    return _with_sets(state.spec, ticked, [own for own in _values(state.spec, "test") if own not in ticked])


EDITORS: dict[str, Editor] = {"test-value": _validation, "train-value": _training}

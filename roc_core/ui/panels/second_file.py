"""A second file as the validation set: the offer, which assets/upload.js opens, and its row in the side bar."""

import json
from contextlib import suppress
from dataclasses import replace

from dash import html

from roc_core.analysis.spec import Spec
from roc_core.analysis.spec_format import changed
from roc_core.common.formatting import shortened
from roc_core.problem import Problem
from roc_core.ui.controls import Layout, plain_dialog, remover
from roc_core.ui.datasets import Dataset
from roc_core.ui.state import Editor, PageState
from roc_core.ui.view import Props, Value


def offer_layout() -> Layout:
    buttons = [
        html.Button("Use as the validation set", id="second-file-use", className="primary close"),
        html.Button("Replace", id="second-file-replace", className="close"),
    ]
    text = html.Div(id="second-file-text", className="part")
    return plain_dialog("second-file", None, text, html.Div(buttons, className="buttons"))


def offer_props(state: PageState, key: str) -> Props:
    """Empty for a file that can only replace the open one."""
    second = state.datasets.validation_file(key)
    if not _matches(state, second):
        return {}
    first, name = _title(state.dataset), _title(second)
    as_validation = f": cutoffs and models are set on {first}, and applied to {name} unchanged."
    if state.spec.reading.test_file:
        as_validation += " It takes the place of the present validation file."
    for column in dict(state.spec.study.validation):
        as_validation += f" The split by {shortened(column)} is dropped, so all of {first} becomes the training set."
    texts = [
        html.P([html.B("As the validation set"), as_validation]),
        html.P([html.B("Replace"), f": {name} is analysed instead, and {first} stays in your list."]),
    ]
    return {
        "second-file-title": {"children": f"{name} has matching columns"},
        "second-file-text": {"children": texts},
        "second-file-use": {"data-edits": json.dumps([("test_file", key)])},
        "second-file-replace": {"data-edits": json.dumps([("data", key)])},
    }


def _matches(state: PageState, second: Dataset) -> bool:
    """Whether the user's own table is set up, and the second has each of its columns that is in use."""
    alone = replace(state, spec=state.spec.with_options(test_file=None))
    if state.dataset.kind not in ("upload", "file") or (state.problem and alone.problem):
        return False
    used = set(state.spec.columns).intersection(alone.source.names) - dict(state.spec.study.validation).keys()
    try:
        return bool(used) and all(map(second.table(state.spec.reading.layout).column_named, used))
    except Problem:
        return False


def _title(dataset: Dataset) -> str:
    return shortened(dataset.name, 40) + dataset.suffix


def layout() -> Layout:
    parts = [
        html.Label("Validate on"),
        html.Span(id="test_file-name", className="file-name"),
        remover("the validation file", ("test_file", None), id="remove-test_file"),
    ]
    return html.Div(parts, id="test_file-field", className="added", hidden=True)


def props(state: PageState) -> Props:
    fixed = state.dataset.spec.reading.test_file  # Given in Python, as a part of the table.
    name = fixed or "A missing file"
    with suppress(Problem):
        if second := state.validation_file:
            name = second.name + second.suffix
    return {
        "test_file-field": {"hidden": not (fixed or state.spec.reading.test_file)},
        "test_file-name": {"children": name, "title": name},
        "remove-test_file": {"hidden": bool(fixed)},
    }


def _test_file(state: PageState, key: Value) -> Spec:
    if not key:
        return changed(state.spec, test_file=None)
    state.datasets.validation_file(str(key))
    if key == state.dataset.key:
        raise Problem("A file cannot be its own validation set. Drop another one.", "test_file")
    return changed(state.spec, test_file=key, test=(), train=())


EDITORS: dict[str, Editor] = {"test_file": _test_file}

"""From a request to the state that its edits lead to."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from roc_core.analysis.spec import OPTIONS
from roc_core.analysis.spec_format import changed
from roc_core.analysis.suggestions import suggested
from roc_core.problem import Problem
from roc_core.tables.reshaping import with_class_columns
from roc_core.ui import leftovers
from roc_core.ui.class_columns import with_plain_classes
from roc_core.ui.controls import parsed
from roc_core.ui.datasets import FRESH, Datasets
from roc_core.ui.follow_up_columns import with_plain_follow_up
from roc_core.ui.state import Editor, PageState
from roc_core.ui.view import Draft, Request, Value


def apply_edits(
    request: Request, datasets: Datasets, editors: Mapping[str, Editor]
) -> tuple[PageState, Problem | None]:
    """An edit that cannot be made is skipped, and its Problem is returned with the state."""
    edits, view, refusal = request.edits, request.view, None
    if opened := [position for position, (id, _) in enumerate(edits) if id == "data"]:
        dataset = datasets.find(str(edits[opened[-1]][1]))
        state = PageState(dataset, dataset.spec, request, datasets)
        earlier = replace(request, edits=edits[: opened[-1]] if len(opened) == 1 else [])
        state = _with_earlier_settings(state, earlier, datasets, editors) or _with_columns(state)
        edits = edits[opened[-1] + 1 :]
    elif view:
        state = PageState(datasets.find(view.data), view.spec, request, datasets, view.draft)
    else:
        dataset = datasets.find(datasets.first)
        state = _with_columns(PageState(dataset, dataset.spec, request, datasets))
    for id, value in edits:
        try:
            state = _edited(state, id, value, editors)
        except Problem as problem:
            refusal = problem
    return state, refusal


def _with_earlier_settings(
    state: PageState, earlier: Request, datasets: Datasets, editors: Mapping[str, Editor]
) -> PageState | None:
    """An upload with the same columns as the user's own table before it is set up like that one."""
    if state.dataset.kind != "upload" or not earlier.view or not earlier.view.data.startswith(("upload:", "file:")):
        return None
    with suppress(Problem):
        before, _ = apply_edits(earlier, datasets, editors)
        # How many rows were totals says nothing about another file, and would drop its last subjects.
        spec = before.spec.with_options(footer_rows=None)
        spec = spec.with_options(probability=())  # That was said of the other file's scores.
        if spec.reading.test_file == state.dataset.key:
            spec = spec.with_options(test_file=None)
        kept = replace(state, spec=spec, draft=Draft(before.draft.is_score_suggested))
        if before.spec.study.outcome and set(kept.source.names) == set(before.source.names):
            return kept
    return None


def _edited(state: PageState, id: str, value: Value, editors: Mapping[str, Editor]) -> PageState:
    if id != "tab":  # Every request names its tab.
        state = state.with_draft(adding=None, splitting=None, class_columns=None)
        if state.spec.display.prespecified != "unsaid":
            state = replace(
                state, spec=leftovers.with_own_answers(state.spec, None if state.problem else state.analysis)
            )
    if id in editors:
        found = editors[id](state, value)
    else:
        found = changed(state.spec, **{id: parsed(id, value)}) if id in OPTIONS else state.spec
    edited = found if isinstance(found, PageState) else replace(state, spec=found)
    is_read_alike = replace(edited.spec.reading, test_file=None) == replace(state.spec.reading, test_file=None)
    return edited if is_read_alike else _with_columns(edited)


def _with_columns(state: PageState) -> PageState:
    """A table that is new, or read in a new way, gets suggestions unless it has the columns chosen."""
    spec = state.spec
    try:
        names = {*state.source.names, *dict(spec.preparation.derive)}
        if spec.study.outcome and state.is_readable and {spec.study.outcome, *spec.scores.measured} <= names:
            return state
        fresh = replace(FRESH, reading=spec.reading).with_options(tab=spec.display.tab, test_file=None)
        state = replace(state, spec=spec.with_options(test_file=None))
        if spec.reading.class_columns:
            implied = with_class_columns({"class_columns": spec.reading.class_columns})
            return replace(state, spec=changed(fresh, **implied)).with_draft(is_score_suggested=False)
        spec = with_plain_classes(with_plain_follow_up(suggested(fresh, state.source), state.source), state.source)
        return replace(state, spec=spec).with_draft(is_score_suggested=True)
    except Problem:
        return state

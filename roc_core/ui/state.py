"""The dataset, Spec, table and analysis that a request describes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from roc_core.analysis.analysis import Analysis, analyze
from roc_core.analysis.spec import OPTIONS, Spec
from roc_core.analysis.spec_format import changed
from roc_core.analysis.suggestions import suggested
from roc_core.common.arrays import Array
from roc_core.problem import Problem
from roc_core.tables.table import Table
from roc_core.ui.controls import parsed
from roc_core.ui.datasets import FRESH, Dataset, Datasets
from roc_core.ui.stops import stops_of
from roc_core.ui.view import Request, Value, View

Found = TypeVar("Found")


def _caught(find: Callable[[], Found]) -> Found | Problem:
    try:
        return find()
    except Problem as problem:
        return problem


def _raised(found: Found | Problem) -> Found:
    if isinstance(found, Problem):
        raise found
    return found


@dataclass(frozen=True)
class PageState:
    """`table` and `analysis` raise a Problem if they cannot be made."""

    dataset: Dataset
    spec: Spec
    request: Request

    @property
    def view(self) -> View:
        return View(self.dataset.key, self.spec)

    @property
    def table(self) -> Table:
        return _raised(self._table)

    @property
    def analysis(self) -> Analysis:
        return _raised(self._analysis)

    # Failures are cached too: several panels ask, and a failure can take as long as a result.
    @cached_property
    def _table(self) -> Table | Problem:
        return _caught(lambda: self.dataset.table(self.spec.reading))

    @cached_property
    def _analysis(self) -> Analysis | Problem:
        return _caught(lambda: analyze(self.table, self.spec))

    @cached_property
    def as_drawn(self) -> "PageState":
        """The state before the slider moved. Texts for the slider must match the stops that the page already has."""
        return replace(self, spec=self.request.view.spec) if self.request.view else self

    @cached_property
    def stops(self) -> Array:
        return stops_of(self.as_drawn.analysis.active)

    def local(self, id: str, default: str = "") -> str:
        return str(self.request.local.get(id) or default)

    def local_count(self, id: str) -> int:
        text = self.local(id)
        return int(text) if text.isdecimal() and len(text) < 15 else 0


Editor = Callable[[PageState, Value], Spec]


def apply_edits(
    request: Request, datasets: Datasets, editors: Mapping[str, Editor]
) -> tuple[PageState, Problem | None]:
    """An edit that cannot be made is skipped, and its Problem is returned with the state."""
    edits, view, refusal = request.edits, request.view, None
    if opened := [position for position, (id, _) in enumerate(edits) if id == "data"]:
        edits, view = edits[opened[-1] + 1 :], View(str(edits[opened[-1]][1]))
    dataset = datasets.find(view.data if view else datasets.first)
    state = PageState(dataset, view.spec if view and not opened else dataset.spec, request)
    if opened or not view:
        state = _with_columns(state)
    for id, value in edits:
        try:
            state = _edited(state, id, value, editors)
        except Problem as problem:
            refusal = problem
    return state, refusal


def _edited(state: PageState, id: str, value: Value, editors: Mapping[str, Editor]) -> PageState:
    if id in editors:
        spec = editors[id](state, value)
    else:
        spec = changed(state.spec, **{id: parsed(id, value)}) if id in OPTIONS else state.spec
    edited = replace(state, spec=spec)
    return edited if spec.reading == state.spec.reading else _with_columns(edited)


def _with_columns(state: PageState) -> PageState:
    """A table that is new, or read in a new way, gets suggestions unless it has the columns chosen."""
    spec = state.spec
    try:
        if spec.study.outcome and {spec.study.outcome, *spec.scores.columns} <= state.table.positions.keys():
            return state
        return replace(
            state, spec=suggested(replace(FRESH, reading=spec.reading).with_options(tab=spec.display.tab), state.table)
        )
    except Problem:
        return state

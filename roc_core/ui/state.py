"""The dataset, Spec, table and analysis that a request describes."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from roc_core.analysis import columns
from roc_core.analysis.analysis import Analysis, analyze
from roc_core.analysis.derived import prepared_table
from roc_core.analysis.spec import Spec
from roc_core.common.arrays import Array
from roc_core.common.labels import Label
from roc_core.common.properties import cached_property
from roc_core.problem import Problem
from roc_core.tables.table import Table
from roc_core.tables.values.columns import Numbers
from roc_core.ui import leftovers, split_question
from roc_core.ui.datasets import Dataset, Datasets
from roc_core.ui.stops import stops_of
from roc_core.ui.view import Draft, Request, Value, View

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
    """`source` is the table as read, and `table` has the derived columns too. Like `analysis`, they can raise."""

    dataset: Dataset
    spec: Spec
    request: Request
    datasets: Datasets
    draft: Draft = field(default_factory=Draft)

    @property
    def view(self) -> View:
        return View(self.dataset.key, self.spec, self.draft)

    def with_draft(self, **changes: Any) -> "PageState":
        return replace(self, draft=replace(self.draft, **changes))

    @property
    def is_readable(self) -> bool:
        return not isinstance(self._table, Problem)

    @property
    def problem(self) -> Problem | None:
        """What stands in the way of the analysis."""
        return self._analysis if isinstance(self._analysis, Problem) else None

    @property
    def source(self) -> Table:
        return _raised(self._source)

    @property
    def table(self) -> Table:
        return _raised(self._table)

    @property
    def analysis(self) -> Analysis:
        return _raised(self._analysis)

    def labels(self, column: str, option: str) -> list[Label]:
        """A column's values. If there is no such column, the Problem names `option`."""
        return columns.categories(self.table, self.table.require(column, option)).labels

    def numbers(self, column: str, option: str) -> Numbers:
        return columns.numbers(self.table, self.table.require(column, option))

    @cached_property
    def validation_file(self) -> Dataset | None:
        """It can raise. Data that was given in Python with a validation file has it in the table already."""
        key = self.spec.reading.test_file
        return self.datasets.validation_file(key) if key and not self.dataset.spec.reading.test_file else None

    def _read(self) -> Table:
        second, reading = self.validation_file, self.spec.reading
        return self.dataset.table_with(second, reading) if second else self.dataset.table(reading)

    def _analyze(self) -> Analysis:
        spec = self.spec
        _raised(self._both_files)
        if second := self.validation_file:  # Exports name the file, and never hold its key.
            spec = spec.with_options(
                test_file=second.name + (second.suffix if second.name == self.dataset.name else "")
            )
        analysis = leftovers.with_labels_in_use(analyze(self.table, leftovers.of_scores_in_use(spec)))
        if spec.study.validation != self.dataset.spec.study.validation:  # A link opens as it was shared.
            split_question.raise_if_open(analysis)
        return analysis

    # Failures are cached too: several panels ask, and a failure can take as long as a result.
    @cached_property
    def _both_files(self) -> Table | Problem:
        return _caught(self._read)

    @cached_property
    def _source(self) -> Table | Problem:
        if self.spec.reading.test_file and isinstance(self._both_files, Problem):
            # Only the analysis fails: controls that had no columns to offer would drop their choices.
            return _caught(lambda: self.dataset.table(self.spec.reading))
        return self._both_files

    @cached_property
    def _table(self) -> Table | Problem:
        return _caught(lambda: prepared_table(self.source, self.spec))

    @cached_property
    def _analysis(self) -> Analysis | Problem:
        return _caught(self._analyze)

    @cached_property
    def as_drawn(self) -> "PageState":
        """The state before the slider moved. Texts for the slider must match the stops that the page already has."""
        return replace(self, spec=self.request.view.spec) if self.request.view else self

    @cached_property
    def stops(self) -> Array:
        return stops_of(self.as_drawn.analysis.active)

    def local(self, id: str, default: str = "") -> str:
        return str(self.request.local.get(id) or default)

    def local_list(self, id: str) -> list[str]:
        chosen = self.request.local.get(id)
        return chosen if isinstance(chosen, list) else []

    def local_count(self, id: str) -> int:
        text = self.local(id)
        return int(text) if text.isdecimal() and len(text) < 15 else 0


Editor = Callable[[PageState, Value], Spec | PageState]

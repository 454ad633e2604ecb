"""Tests between an analysis's scores, and between its groups."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

import numpy as np

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.result import Result
from roc_core.common import cache
from roc_core.stats.inference.delong import Overall, paired_tests, unpaired_tests
from roc_core.stats.inference.differences import Difference
from roc_core.stats.inference.mcnemar import mcnemar_tests
from roc_core.stats.inference.paired import PairedScores
from roc_core.stats.inference.paired_bootstrap import partial_tests

Found = TypeVar("Found")


@dataclass(frozen=True, eq=False)
class Comparisons:
    """On the choosing rows, or on the held-out ones. Each Difference indexes `curves`."""

    analysis: Analysis
    is_held_out: bool = False

    @staticmethod
    def shown(analysis: Analysis) -> "Comparisons":
        return Comparisons(analysis, analysis.spec.judges_validation)

    @cached_property
    def scores(self) -> list[Result]:
        return [(self.is_held_out and self.analysis.held_out(result)) or result for result in self.analysis.results]

    @cached_property
    def curves(self) -> list[Result]:
        """For each score, all rows and then each group."""
        return [own for result in self.scores for own in (result, *self.analysis.groups(result))]

    @property
    def active(self) -> Result:
        return next(result for result in self.scores if result.score == self.analysis.spec.active_score)

    @property
    def between_scores(self) -> list[Difference]:
        return self._indexed(self._delong[0])

    @property
    def overall(self) -> Overall | None:
        return self._delong[1]

    @cached_property
    def between_groups(self) -> list[Difference]:
        """Each score's pairs of groups are one family of tests."""
        groups, found = len(self.analysis.rows.groups), []
        for start in range(1, len(self.curves), groups + 1) if groups else ():
            tests = unpaired_tests(
                [own.curve for own in self.curves[start : start + groups]], self.analysis.spec.inference.confidence
            )
            found += [replace(test, first=start + test.first, second=start + test.second) for test in tests]
        return found

    @property
    def partial(self) -> list[Difference]:
        spec = self.analysis.spec
        if (part := spec.inference.partial_range) is None or len(self.scores) < 2:
            return []
        how = part, spec.inference.resamples, spec.inference.seed, spec.inference.confidence
        return self._indexed(self._remembered(how, lambda data: partial_tests(data, *how)))

    @property
    def at_cutoffs(self) -> dict[str, list[Difference]]:
        if len(self.scores) < 2:
            return {}
        spec = self.analysis.spec
        how = (
            tuple(result.curve.sign * result.cutoff for result in self.scores),
            spec.cutoffs.strict,
            spec.inference.confidence,
        )
        tests = self._remembered(how, lambda data: mcnemar_tests(data, *how))
        return {name: self._indexed(family) for name, family in tests.items()}

    @cached_property
    def _delong(self) -> tuple[list[Difference], Overall | None]:
        level = self.analysis.spec.inference.confidence
        return self._remembered(level, lambda data: paired_tests(data, level)) if len(self.scores) > 1 else ([], None)

    def _indexed(self, tests: list[Difference]) -> list[Difference]:
        step = len(self.analysis.rows.groups) + 1
        return [replace(test, first=step * test.first, second=step * test.second) for test in tests]

    def _remembered(self, how: Hashable, test: Callable[[PairedScores], Found]) -> Found:
        key = tuple(result.key for result in self.scores), how
        return cache.get_or_compute(key, lambda: test(self._paired()), heavy=self.analysis.table.heavy)

    def _paired(self) -> PairedScores:
        rows = self.analysis.rows
        used = rows.eligible & self.analysis.rows_in(is_held_out=self.is_held_out)
        chosen = slice(None) if used.all() else np.flatnonzero(used)
        keys = [result.curve.sign * rows.scores[result.score].numbers.values[chosen] for result in self.scores]
        return PairedScores(rows.is_positive[chosen], keys, rows.weights_of(chosen))

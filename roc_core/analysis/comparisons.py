"""Tests between an analysis's scores, and between its groups."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar, TypeVarTuple

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.cached import paired_statistic
from roc_core.analysis.result import Result
from roc_core.analysis.sample import Subset
from roc_core.stats.curve.counts import sign_of
from roc_core.stats.inference.delong import Overall, paired_tests, unpaired_tests
from roc_core.stats.inference.differences import Difference
from roc_core.stats.inference.mcnemar import mcnemar_tests
from roc_core.stats.inference.paired import PairedScores
from roc_core.stats.inference.paired_bootstrap import partial_tests

Found = TypeVar("Found")
Arguments = TypeVarTuple("Arguments")


@dataclass(frozen=True, eq=False)
class Comparisons:
    """On the training set, or on the validation set. Each Difference indexes `curves`."""

    analysis: Analysis
    is_validation: bool = False

    @staticmethod
    def shown(analysis: Analysis) -> "Comparisons":
        return Comparisons(analysis, analysis.spec.judges_validation)

    @cached_property
    def scores(self) -> list[Result]:
        return [
            (self.is_validation and self.analysis.on_validation_set(result)) or result
            for result in self.analysis.results
        ]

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
        groups, found = len(self.analysis.flow.groups), []
        for start in range(1, len(self.curves), groups + 1) if groups else ():
            tests = unpaired_tests(
                [own.curve for own in self.curves[start : start + groups]], self.analysis.spec.inference.confidence
            )
            found += [replace(test, first=start + test.first, second=start + test.second) for test in tests]
        return found

    @property
    def partial(self) -> list[Difference]:
        inference = self.analysis.spec.inference
        if (part := inference.partial_range) is None or len(self.scores) < 2:
            return []
        return self._indexed(
            self._paired(partial_tests, part, inference.resamples, inference.seed, inference.confidence)
        )

    @property
    def at_cutoffs(self) -> dict[str, list[Difference]]:
        if len(self.scores) < 2:
            return {}
        spec = self.analysis.spec
        limits = tuple(sign_of(result.direction) * result.cutoff for result in self.scores)
        tests = self._paired(mcnemar_tests, limits, spec.cutoffs.strict, spec.inference.confidence)
        return {name: self._indexed(family) for name, family in tests.items()}

    @cached_property
    def _delong(self) -> tuple[list[Difference], Overall | None]:
        if len(self.scores) < 2:
            return [], None
        return self._paired(paired_tests, self.analysis.spec.inference.confidence)

    def _indexed(self, tests: list[Difference]) -> list[Difference]:
        step = len(self.analysis.flow.groups) + 1
        return [replace(test, first=step * test.first, second=step * test.second) for test in tests]

    def _paired(self, test: Callable[[PairedScores, *Arguments], Found], *arguments: *Arguments) -> Found:
        spec, subset = self.analysis.spec, Subset(self.is_validation)
        return paired_statistic(self.analysis.table, spec.study, spec.scores, subset, test, *arguments)

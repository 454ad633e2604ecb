"""Tests between an analysis's scores, and between its groups."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import nan
from typing import TypeVar, TypeVarTuple

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.cached import paired_statistic
from roc_core.analysis.result import Result
from roc_core.analysis.sample import Subset
from roc_core.common.properties import cached_property
from roc_core.stats.curve.counts import sign_of
from roc_core.stats.inference.delong import Overall, paired_tests, unpaired_tests
from roc_core.stats.inference.differences import Difference
from roc_core.stats.inference.intervals import Estimate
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
        return [self.analysis.on_set(result, self.is_validation) for result in self.analysis.results]

    @cached_property
    def curves(self) -> list[Result]:
        """For each score and each horizon, all rows and then each group."""
        whole = (own for result in self.scores for own in self.analysis.at_horizons(result))
        return [own for result in whole for own in (result, *self.analysis.groups(result))]

    @cached_property
    def on_common_rows(self) -> list[Result]:
        """`scores`, on the rows that have them all. These rows may lack a class."""
        return self.on_shared_rows(self.scores)

    def on_shared_rows(self, results: Sequence[Result]) -> list[Result]:
        """These curves with their cutoffs, on the rows that have all their scores. Without gaps, the same objects."""
        names = tuple(dict.fromkeys(result.score for result in results))
        if len(names) < 2 or not any(left.score in names for left in self.analysis.flow.left_out):
            return list(results)
        scores = self.analysis.spec.scores
        if scores.classes:  # Each has another positive class, so they are no rivals.
            return list(results)
        specs = (replace(own.curve_spec, subset=replace(own.subset, having=names), beside=scores) for own in results)
        shared = [replace(result, curve_spec=spec, choice=None) for result, spec in zip(results, specs, strict=True)]
        # The gaps may all lie in the other set, or in the same rows.
        return list(results) if all(own.n_subjects == shared[0].n_subjects for own in results) else shared

    def pair(self, test: Difference) -> list[Result]:
        """A test's two curves, on the rows that it used."""
        return self.on_shared_rows([self.curves[test.first], self.curves[test.second]])

    @property
    def has_pairs(self) -> bool:
        """Scores for different classes answer different questions, so they are not tested against each other."""
        return len(self.scores) > 1 and not self.analysis.spec.scores.classes

    @property
    def active(self) -> Result:
        return next(result for result in self.scores if result.score == self.analysis.spec.active_score)

    @property
    def between_scores(self) -> list[Difference]:
        return self._over_horizons(lambda horizon: self._delong(horizon)[0])

    @property
    def overall(self) -> Overall | None:
        """At the horizon that is shown."""
        if any(map(self.is_apparent, self.scores)):
            return None
        return self._delong(self.analysis.spec.active_horizon)[1]

    @cached_property
    def between_groups(self) -> list[Difference]:
        """Each score's pairs of groups are one family of tests."""
        groups, inference, found = len(self.analysis.flow.groups), self.analysis.spec.inference, []
        for start in range(1, len(self.curves), groups + 1) if groups else ():
            curves = [own.curve for own in self.curves[start : start + groups]]
            tests = unpaired_tests(curves, inference.confidence, inference.guards_tests, share_clusters=True)
            found += [replace(test, first=start + test.first, second=start + test.second) for test in tests]
        return found

    @property
    def partial(self) -> list[Difference]:
        inference = self.analysis.spec.inference
        if (part := inference.partial_range) is None:
            return []
        how = part, inference.resamples, inference.seed, inference.confidence
        return self._over_horizons(lambda horizon: self._paired(horizon, partial_tests, *how))

    @property
    def at_cutoffs(self) -> dict[str, list[Difference]]:
        spec = self.analysis.spec

        def tests(name: str, horizon: float | None) -> list[Difference]:
            results = (own for own in self.curves if own.horizon == horizon and own.group is None)
            limits = tuple(sign_of(result.direction) * result.cutoff for result in results)
            return self._paired(horizon, mcnemar_tests, limits, spec.cutoffs.strict, spec.inference.confidence)[name]

        names = ("sensitivity", "specificity") if self.has_pairs else ()
        return {name: self._over_horizons(functools.partial(tests, name)) for name in names}

    def _delong(self, horizon: float | None) -> tuple[list[Difference], Overall | None]:
        if not self.has_pairs:
            return [], None
        inference = self.analysis.spec.inference
        return self._paired(horizon, paired_tests, inference.confidence, inference.guards_tests, inference.margin)

    def _over_horizons(self, tests: Callable[[float | None], list[Difference]]) -> list[Difference]:
        """For each pair of scores, its test at each horizon. Each horizon's pairs are one family."""
        horizons: Sequence[float | None] = self.analysis.spec.study.horizons or [None]
        step, found = len(self.analysis.flow.groups) + 1, []
        for position, horizon in enumerate(horizons if self.has_pairs else ()):
            for test in tests(horizon):
                first, second = (step * (score * len(horizons) + position) for score in (test.first, test.second))
                found.append(replace(self._unless_flattered(test), first=first, second=second))
        return sorted(found, key=lambda test: (test.first // (step * len(horizons)), test.second))

    def is_apparent(self, result: Result) -> bool:
        """Whether this is a model on the rows that it was fitted on."""
        spec = self.analysis.spec
        return bool(spec.study.validation) and not self.is_validation and result.is_model

    def _unless_flattered(self, test: Difference) -> Difference:
        """No test holds for a model on its own training rows. Nested models have the likelihood-ratio test there."""
        if not any(self.is_apparent(self.scores[at]) for at in (test.first, test.second)):
            return test
        return replace(
            test, difference=Estimate(test.difference.estimate, nan, nan), p=nan, p_adjusted=nan, p_margin=None
        )

    def _paired(
        self, horizon: float | None, test: Callable[[PairedScores, *Arguments], Found], *arguments: *Arguments
    ) -> Found:
        spec, subset = self.analysis.spec, Subset(self.is_validation, horizon=horizon)
        return paired_statistic(self.analysis.table, spec.study, spec.scores, subset, test, *arguments)

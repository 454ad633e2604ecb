"""The one analysis of which the page, the command line, the Python interface and the report are views.

Its parts are worked out when a view first asks.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import permutations

from roc_core.analysis.cached import (
    CurveSpec,
    curve_statistic,
    description_of,
    model_in,
    nested_test_in,
    sample_in,
    spelled_out,
)
from roc_core.analysis.derived import prepared_table
from roc_core.analysis.flow import Flow
from roc_core.analysis.horizon_words import horizon_words
from roc_core.analysis.models import FittedModel
from roc_core.analysis.names import value_key
from roc_core.analysis.options import values_for
from roc_core.analysis.result import Result
from roc_core.analysis.sample import Sample, Subset
from roc_core.analysis.scale import Scale
from roc_core.analysis.spec import Spec
from roc_core.analysis.spec_check import with_table_names
from roc_core.analysis.subject_ids import with_default_clusters
from roc_core.common.formatting import quoted, shortened
from roc_core.common.properties import cached_property
from roc_core.problem import Problem
from roc_core.stats.cutoffs.search import choose
from roc_core.stats.models.combined import NestedTest
from roc_core.tables.table import Table


@dataclass(frozen=True, eq=False)
class Analysis:
    table: Table
    spec: Spec
    flow: Flow
    scales: Mapping[str, Scale]
    is_cluster_assumed: bool = False  # Whether a repeated ID was found, not declared.

    @cached_property
    def sample(self) -> Sample:
        """The rows themselves. On large data they may have to be read again, so prefer `flow` and the results."""
        return sample_in(self.table, self.spec.study, self.spec.scores)

    @cached_property
    def results(self) -> list[Result]:
        """One for each score, on the training set, at the horizon that is shown."""
        return [self._with_cutoff(scale, self.spec.active_horizon) for scale in self.scales.values()]

    def at_horizons(self, result: Result) -> list[Result]:
        """The same score and set at each horizon, each with its own cutoff. Without follow-up, just the result."""
        found = (self._with_cutoff(result.scale, horizon) for horizon in self.spec.study.horizons)
        return [self.on_set(own, result.is_validation) for own in found] or [result]

    @property
    def active(self) -> Result:
        return next(result for result in self.results if result.score == self.spec.active_score)

    def on_validation_set(self, result: Result) -> Result | None:
        """The same score, group and cutoff there."""
        return self._applied(result, replace(result.subset, is_validation=True)) if self.spec.study.validation else None

    def on_set(self, result: Result, is_validation: bool) -> Result:
        """A training set's result, on the validation set if that is asked for and there is one."""
        held = self.on_validation_set(result) if is_validation else None
        return held or result

    def groups(self, result: Result) -> list[Result]:
        """The same score and cutoff in each group. A group may have one class, or no rows."""
        return [self._applied(result, replace(result.subset, group=group)) for group in self.flow.groups]

    @cached_property
    def models(self) -> list[FittedModel]:
        study, models = spelled_out(self.spec.study, self.flow), self.spec.scores.models
        return [model_in(self.table, study, name, values_for(models, name)) for name in dict(models)]

    @property
    def model_tests(self) -> list[tuple[int, int, NestedTest]]:
        """For each model whose columns are all in another: its position in `models`, the other's, and their test."""
        study, models = spelled_out(self.spec.study, self.flow), self.spec.scores.models
        pairs = permutations(enumerate(values_for(models, name) for name in dict(models)), 2)
        return [(i, j, nested_test_in(self.table, study, a, b)) for (i, a), (j, b) in pairs if set(a) < set(b)]

    @property
    def uses_resampling(self) -> bool:
        inference = self.spec.inference
        validates = self.spec.cutoffs.out_of_bag and any(result.choice for result in self.results)
        return bool(inference.band or inference.partial or inference.auc_interval == "bootstrap" or validates)

    def with_names(self, text: str) -> str:
        """A note or a reason, with the given names in place of the columns that it quotes."""
        return self.spec.names.within(text, (*self.spec.columns, *self.scales))

    @property
    def unused_labels(self) -> list[str]:
        """What was given a label, but is no column, model, set, class, group or model's category."""
        if not self.spec.names.labels:
            return []
        study, flow = self.spec.study, self.flow
        classes = (*flow.positive, *flow.negative, *flow.competing, *dict(self.spec.scores.classes))
        values = [(str(study.outcome), own) for own in classes] + [(str(study.group), own) for own in flow.groups]
        values += [*study.validation, *((column, own) for column in dict(study.validation) for own in flow.trained_on)]
        terms = (term for fitted in self.models for term in fitted.terms)
        values += [(term.column, own) for term in terms for own in (term.level, term.reference) if own]
        keys = (key for column, value in values for key in (value, value_key(column, value)))
        return self.spec.names.unused((*self.table.names, *self.scales, *keys))

    @property
    def event(self) -> str:
        """The positive outcome, whenever it happens."""
        return self.spec.names.stated(str(self.spec.study.outcome), self.flow.positive)

    @property
    def positive(self) -> str:
        return self.event + self._by_horizon

    def positive_of(self, result: Result) -> str:
        """With a score for each class, each curve has its own."""
        label = result.positive_class
        return self.positive if label is None else self.spec.names.stated(str(self.spec.study.outcome), (label,))

    @property
    def negative(self) -> str:
        if self.spec.study.time:
            return ("no event, or a competing one," if self.flow.competing else "no event") + self._by_horizon
        return self.spec.names.stated(str(self.spec.study.outcome), self.flow.negative)

    @property
    def class_names(self) -> tuple[str, str]:
        """The positive and the negative values, without the outcome's name."""
        named = partial(self.spec.names.of_value, str(self.spec.study.outcome))
        return ", ".join(map(named, self.flow.positive)), ", ".join(map(named, self.flow.negative))

    @property
    def brief_classes(self) -> tuple[str, str]:
        """For a small space: without the outcome's name, if that is long."""
        if self.spec.study.time:
            return f"Event{self._by_horizon}", "None or competing" if self.flow.competing else "No event"
        if max(len(self.positive), len(self.negative)) <= 15:
            return self.positive, self.negative
        return shortened(self.class_names[0]), shortened(self.class_names[1])

    @property
    def _by_horizon(self) -> str:
        horizon = self.spec.active_horizon
        return "" if horizon is None else f" by {horizon_words(self.spec, horizon)}"

    def _with_cutoff(self, scale: Scale, horizon: float | None) -> Result:
        table, spec, cutoffs = self.table, self.spec, self.spec.cutoffs
        own = CurveSpec.of(spec.study, spec.scores, self.flow, scale, horizon)
        if typed := values_for(cutoffs.given, scale.score) or values_for(cutoffs.given, ""):
            return Result(table, spec, own, scale, scale.value_of(typed[-1]), is_typed=True)
        try:
            choice = curve_statistic(table, own, choose, cutoffs.goal, cutoffs.strict)
        except Problem as conflict:
            if conflict.option not in cutoffs.goal.constraints:
                raise
            raise Problem(f"Score {quoted(scale.score)}: {conflict}", conflict.option) from None
        return Result(table, spec, own, scale, choice.cutoff, is_typed=False, choice=choice)

    def _applied(self, result: Result, subset: Subset) -> Result:
        return replace(result, curve_spec=result.curve_spec.within(subset, self.spec.study.group), choice=None)


def analyze(table: Table, spec: Spec) -> Analysis:
    table = prepared_table(table, spec)
    named = with_table_names(spec, table)
    spec = with_default_clusters(table, named)
    flow, scales = description_of(table, spec.study, spec.scores)
    labelled = {n: replace(own, label=spec.names.of_column(n), unit=spec.names.unit(n)) for n, own in scales.items()}
    analysis = Analysis(table, spec, flow, labelled, spec != named)
    _ = analysis.results  # Whatever stands in the way is raised here, not in a view.
    return analysis

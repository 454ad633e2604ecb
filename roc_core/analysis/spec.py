"""What to analyse: the saved view, the command's arguments and the report's header."""

from dataclasses import dataclass, field, replace
from typing import Any, get_type_hints

from roc_core.analysis.display import Display
from roc_core.analysis.names import Names
from roc_core.analysis.options import Cutoffs, Inference, Preparation, Scores, Study
from roc_core.common.options import declared
from roc_core.tables.reading import Reading


@dataclass(frozen=True)
class Spec:
    """Code reads its parts. Users, the page and stored links know only the options' flat names."""

    study: Study = field(default_factory=Study)
    scores: Scores = field(default_factory=Scores)
    cutoffs: Cutoffs = field(default_factory=Cutoffs)
    inference: Inference = field(default_factory=Inference)
    reading: Reading = field(default_factory=Reading)
    display: Display = field(default_factory=Display)
    preparation: Preparation = field(default_factory=Preparation)
    names: Names = field(default_factory=Names)

    def value_of(self, name: str) -> Any:
        part, attribute = PLACES[name]
        return getattr(getattr(self, part), attribute)

    def with_options(self, **values: Any) -> "Spec":
        """The values must have their fields' types. `spec_format.changed` takes those that come from outside."""
        changes: dict[str, dict[str, Any]] = {}
        for name, value in values.items():
            part, attribute = PLACES[name]
            changes.setdefault(part, {})[attribute] = value
        return replace(self, **{part: replace(getattr(self, part), **own) for part, own in changes.items()})

    @property
    def active_score(self) -> str | None:
        names = self.scores.columns
        return self.display.active if self.display.active in names else next(iter(names), None)

    @property
    def active_horizon(self) -> float | None:
        horizons, active = self.study.horizons, self.display.active_horizon
        return active if active in horizons else next(iter(horizons), None)

    @property
    def judges_validation(self) -> bool:
        """Whether comparisons, precision and calibration are shown for the validation set."""
        return bool(self.study.validation) and self.display.judge_on == "held-out"

    @property
    def columns(self) -> list[str]:
        """All that the analysis uses."""
        study = self.study
        names = [
            study.outcome,
            *self.scores.measured,
            *self.scores.predictors,
            *study.number_columns,
            *study.label_columns,
            *study.cluster,
        ]
        return list(dict.fromkeys(filter(None, names)))


PARTS: dict[str, type] = get_type_hints(Spec)
OPTIONS = {name: own for holder in PARTS.values() for name, (_, own) in declared(holder).items()}
# Each option's part of the Spec, and its field there.
PLACES = {
    name: (part, attribute) for part, holder in PARTS.items() for name, (attribute, _) in declared(holder).items()
}

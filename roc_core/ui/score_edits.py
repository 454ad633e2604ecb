"""Changes to a Spec's scores and models, which take each one's settings along."""

from collections.abc import Sequence

from roc_core.analysis.options import Pair, values_for
from roc_core.analysis.spec import Spec
from roc_core.analysis.spec_format import changed
from roc_core.ui import leftovers
from roc_core.ui.view import Value


def for_active(spec: Spec, pairs: tuple[Pair, ...], values: Sequence[str]) -> list[Pair]:
    """The pairs, with the active score's values replaced."""
    score = spec.active_score
    return [*(pair for pair in pairs if pair[0] != score), *((score, value) for value in values if score)]


def without_typed_cutoff(spec: Spec) -> Spec:
    """The goal chooses the active score's cutoff again."""
    return changed(spec, cutoff=for_active(spec, spec.cutoffs.given, []))


def with_scores(spec: Spec, scores: Sequence[str]) -> Spec:
    """A newly added score becomes the active one. The settings of a removed score are dropped."""
    for model in dict(spec.scores.models).keys() - set(scores):
        spec = leftovers.forgotten(spec, model)
    return changed(
        spec,
        score=scores,
        active=next(
            (score for score in scores if score not in spec.scores.columns),
            spec.display.active if spec.display.active in scores else None,
        ),
        model=[pair for pair in spec.scores.models if pair[0] in scores],
        class_score=[pair for pair in spec.scores.classes if pair[1] in scores],
        lower=[score for score in spec.scores.lower if score in scores],
        levels=[pair for pair in spec.scores.levels if pair[0] in scores],
        cutoff=[pair for pair in spec.cutoffs.given if pair[0] in scores],
    )


def with_model(spec: Spec, name: str, predictors: Sequence[str]) -> Spec:
    """With no predictors the model goes. A cutoff that was set on its earlier predictions goes in any case."""
    models = {own: values_for(spec.scores.models, own) for own in dict(spec.scores.models)} | {name: predictors}
    names = [own for own in dict.fromkeys([*spec.scores.columns, name]) if own != name or predictors]
    return changed(
        with_scores(spec, names),
        model=[(own, column) for own, used in models.items() for column in used],
        cutoff=[pair for pair in spec.cutoffs.given if pair[0] != name],
    )


def without_score(spec: Spec, name: Value) -> Spec:
    """For a column that goes, or gets another role. It leaves the models too."""
    for model in [model for model, column in spec.scores.models if column == name]:
        spec = with_model(spec, model, [own for own in values_for(spec.scores.models, model) if own != name])
    return with_scores(spec, [score for score in spec.scores.columns if score != name])


def with_model_renamed(spec: Spec, old: str, new: str) -> Spec:
    """The new name is the one to show, so a label for the old one goes."""

    def renamed(option: str) -> list[Pair]:
        return [(new if name == old else name, own) for name, own in spec.value_of(option) if name != new]

    moved = changed(
        spec,
        score=[new if name == old else name for name in spec.scores.columns],
        active=new if spec.display.active == old else spec.display.active,
        **{option: renamed(option) for option in ("model", "cutoff", *leftovers.OF_SCORES)},
    )
    return leftovers.forgotten(moved, old)

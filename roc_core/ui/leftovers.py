"""What was said about a column, a model or a cutoff must not outlive it, or pass to another."""

from dataclasses import replace

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.prespecification import prespecification_of
from roc_core.analysis.spec import Spec
from roc_core.common.labels import label_key

OF_SCORES = ("unit", "fixed_before", "fixed_after")


def of_scores_in_use(spec: Spec) -> Spec:
    """For the analysis. The view keeps the rest, so that a score that comes back has its unit again."""
    kept = {"", *map(label_key, spec.scores.columns)}
    return spec.with_options(
        probability=tuple(score for score in spec.display.probabilities if label_key(score) in kept),
        **{name: tuple(pair for pair in spec.value_of(name) if label_key(pair[0]) in kept) for name in OF_SCORES},
    )


def with_labels_in_use(analysis: Analysis) -> Analysis:
    """In a command an unused name is a slip that deserves a note. On the page it is of an earlier set-up."""
    if not (unused := analysis.unused_labels):
        return analysis
    labels = tuple(pair for pair in analysis.spec.names.labels if pair[0] not in unused)
    return replace(analysis, spec=analysis.spec.with_options(label=labels))


def forgotten(spec: Spec, name: str) -> Spec:
    """For a model or a derived column that goes, since the next one may get the same name."""
    return spec.with_options(
        probability=tuple(score for score in spec.display.probabilities if score != name),
        **{own: tuple(pair for pair in spec.value_of(own) if pair[0] != name) for own in ("label", *OF_SCORES)},
    )


def with_own_answers(spec: Spec, analysis: Analysis | None) -> Spec:
    """`prespecified` speaks of every typed cutoff, also of one dragged later. This ties it to the present ones."""
    typed = [result for result in analysis.results if result.is_typed] if analysis else []
    before, after = (
        tuple((result.score, result.text) for result in typed if prespecification_of(result) == answer)
        for answer in ("yes", "no")
    )
    return spec.with_options(prespecified="unsaid", fixed_before=before, fixed_after=after)

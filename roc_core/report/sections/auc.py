"""The ROC curve, the sizes of its classes and the area under it."""

from collections.abc import Iterator

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.result import Result
from roc_core.charts.roc import roc_chart
from roc_core.common.formatting import fixed, listed, quoted, share
from roc_core.report.blocks import Block, Context, Figure, Note
from roc_core.report.differences import p_words
from roc_core.report.readout import interval, with_interval
from roc_core.report.references import Citations
from roc_core.report.sections.base import Fields, Section, interval_or_none
from roc_core.report.sections.journal import p_against_chance


class AucSection(Section):
    topic = "study"

    def curve_json(self, result: Result) -> Fields:
        curve, auc = result.curve, result.auc
        return {
            "n_positive": curve.n_positive,
            "n_negative": curve.n_negative,
            "n_dropped": curve.n_dropped,
            "n_clusters": curve.n_clusters,
            "n_censored": curve.n_censored,
            "auc": {
                "estimate": auc.estimate,
                "interval": interval_or_none(auc),
                "method": result.auc_method,
                "variance": curve.auc_variance,
            },
        }

    def summary_rows(self, result: Result) -> dict[str, str]:
        return {
            "Positive, n": f"{result.summary.n_positive:,}",
            "Negative, n": f"{result.summary.n_negative:,}",
            "AUC": with_interval(result.auc),
        }

    def terminal_lines(self, analysis: Analysis, result: Result) -> Iterator[str]:
        name = f"In the {result.set_name}" if result.is_validation else result.name + result.at_horizon
        yield f"{name}: AUC {_with_level(result)}"

    def blocks(self, context: Context) -> Iterator[Block]:
        spec, found = context.analysis.spec, context.comparisons
        caption = [f"{'ROC curves' if len(found.curves) > 1 else 'ROC curve'}; the diagonal is chance."]
        if spec.scores.classes:
            caption.append("Each class is set against the rest.")
        if spec.study.fold:
            caption.append(f"Thin lines are the folds of {context.analysis.active.name}.")
        if spec.study.validation and spec.display.sets == "both":
            caption.append(f"A: the {spec.names.of_set(False)}. B: the {spec.names.of_set(True)}.")
        if spec.inference.smooth:
            caption.append("Smooth lines are binormal fits.")
        if spec.display.marks:
            caption.append("Dots mark the cutoffs.")
        if spec.inference.band:
            level = share(spec.inference.confidence)
            caption.append(
                f"The band joins pointwise {level} intervals for {found.active.name}{found.active.at_horizon}."
            )
        if spec.inference.partial_range:
            caption.append(f"The grey region is the partial AUC, {spec.inference.partial_range}.")
        yield Figure("roc", "ROC curve", " ".join(caption), lambda: roc_chart(context.analysis, context.cutoffs))

    def methods(self, analysis: Analysis, cite: Citations) -> Iterator[str]:
        scores = listed((result.name for result in analysis.results), most=len(analysis.results))
        task = f"distinguished {analysis.positive} (positive) from {analysis.negative} (negative)"
        if analysis.spec.study.time:
            task = f"predicted the event {analysis.event}"
        if classes := analysis.spec.scores.classes:
            scores, outcome = "each class's score", analysis.spec.names.of_column(str(analysis.spec.study.outcome))
            task = f"distinguished that class (positive) from the other {len(classes) - 1} of {outcome} (negative)"
        yield (
            f"We assessed how well {scores} {task} "
            "with the empirical receiver operating characteristic (ROC) curve and the area under it (AUC), "
            "counting ties as one half."
        )

    def curve_results(self, analysis: Analysis, result: Result) -> Iterator[str]:
        sizes = f"{result.summary.n_positive:,} positive, {result.summary.n_negative:,} negative"
        if result.summary.n_censored:
            sizes += f", {result.summary.n_censored:,} censored by then"
        opening = (
            f"In the {result.set_name}"
            if result.is_validation
            else f"For {result.name}{result.at_horizon}{result.in_set}"
        )
        test = f"; {p_words(p_against_chance(result))}"
        yield f"{opening} ({sizes}), the AUC was {_with_level(result, test)}."
        if result.summary.auc < 0.5 and not result.is_model:
            other = "lower" if result.direction == "higher" else "higher"
            yield f"This is below 0.5: in these rows it was {other} values that went with a positive outcome."

    def cautions(self, analysis: Analysis, result: Result) -> Iterator[Note]:
        # Another score that is reversed spoils every comparison with this one, so all are told.
        for own in analysis.results:
            if own.summary.auc < 0.5:
                yield _below_chance(own, is_shown=own.score == result.score)


def _below_chance(result: Result, *, is_shown: bool) -> Note:
    score = quoted(result.score)
    if result.is_model:
        return Note("no-signal", f"The AUC of model {score} is below 0.5: it is no better than chance.")
    other = "lower" if result.direction == "higher" else "higher"
    text = f"The AUC of {score} is below 0.5. If {other} values are meant to point to positive, switch the direction."
    if is_shown:
        return Note("direction", text, f"Use {other} values", ("direction", other))
    return Note("direction", text, "Show this score", ("active", result.score))


def _with_level(result: Result, ending: str = "") -> str:
    return f"{fixed(result.summary.auc)} ({share(result.spec.inference.confidence)} CI {interval(result.auc)}{ending})"

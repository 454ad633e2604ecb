"""How the confidence intervals were found."""

from collections.abc import Iterator

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.comparisons import Comparisons
from roc_core.common.formatting import share
from roc_core.report.references import Citations
from roc_core.report.sections.base import Section
from roc_core.report.sets import all_results
from roc_core.report.variances import is_linearized, proportion_method_name
from roc_core.stats.inference.resampling import fine_points
from roc_core.stats.inference.unit_resampling import MOST_UNITS


class IntervalsSection(Section):
    topic = "intervals"

    def methods(self, analysis: Analysis, cite: Citations) -> Iterator[str]:
        inference, prevalence = analysis.spec.inference, analysis.spec.cutoffs.prevalence
        proportions = proportion_method_name(analysis)
        yield (
            f"The {share(inference.confidence)} confidence intervals (CI) used {_auc_method(analysis, cite)} "
            f"for the AUC, {proportions} {cite(inference.proportion_interval)} for proportions, "
            f"and the log method {cite('simel')} for likelihood ratios."
        )
        if inference.auc_interval == "wilson":
            yield (
                "Where few subjects were out of order, the AUC's effective size was pulled towards the size of the "
                "smaller class; this adjustment is ROC Explorer's own."
            )
        if is_linearized(analysis):
            units = (
                "each cluster's summed influence" if analysis.spec.study.cluster else "each weighted row's influence"
            )
            yield (
                f"Variances were linearised, from {units} on the estimate, and the intervals of proportions used "
                f"the effective sample size {cite('korn')}."
            )
        if prevalence:
            assumed = share(prevalence)
            yield f"Predictive values assume a prevalence of {assumed}, with logit intervals {cite('mercaldo')}."
        else:
            yield "Predictive values assume the prevalence in the sample."
        if analysis.uses_resampling:
            yield from _resampling(analysis)


def percentile_words(analysis: Analysis) -> str:
    """The intervals of the band and the partial AUC."""
    if analysis.spec.inference.band_interval == "dirichlet":
        return "percentile intervals from Dirichlet draws"
    return "bootstrap percentile intervals"


def _auc_method(analysis: Analysis, cite: Citations) -> str:
    method = analysis.spec.inference.auc_interval
    if method == "bootstrap":
        return "the bootstrap percentile method"
    # References are numbered in the order in which they are read.
    wilson = f"Wilson's interval {cite('wilson')}" if method == "wilson" else ""
    variance = "the linearised variance" if is_linearized(analysis) else f"DeLong's variance {cite('delong')}"
    if wilson:
        return f"{wilson} in the effective sample size given by {variance}"
    words = f"{variance} {'on the logit scale' if method == 'logit' else 'in a Wald interval'}"
    if any(result.auc_method == "newcombe" for result in all_results(analysis)):
        words += f" (at an AUC of 0 or 1, Newcombe's score method {cite('newcombe')})"
    return words


def _resampling(analysis: Analysis) -> Iterator[str]:
    spec, inference = analysis.spec, analysis.spec.inference
    curves = [result.curve for result in all_results(analysis)]
    has_range = bool(inference.band or inference.partial)
    is_dirichlet = has_range and inference.band_interval == "dirichlet"
    validates = spec.cutoffs.out_of_bag and any(result.choice for result in analysis.results)
    compares = bool(inference.partial) and Comparisons(analysis).has_pairs
    if is_dirichlet:
        shares = "random weights for whole clusters" if spec.study.cluster else "each class's shares of the scores"
        yield (
            f"The {inference.resamples:,} Dirichlet draws (seed {inference.seed}) were of {shares}, with one "
            "subject divided between the ends of the scale, and the limits were widened to include the estimate; "
            "this extension of Jeffreys' interval to a curve is ROC Explorer's own."
        )
    if validates or compares or inference.auc_interval == "bootstrap" or not is_dirichlet:
        how = " of whole clusters" if spec.study.cluster else ", stratified by outcome"
        yield f"The bootstrap drew {inference.resamples:,} resamples{how} (seed {inference.seed})."
    if any(curve.is_weighted for curve in curves):
        yield "Rows kept their weights in every draw."
    if any(len(fine_points(curve)) < len(curve.tp) for curve in curves):
        yield "For resampling, neighbouring scores were grouped into a fine table."
    if any(
        curve.ordered and (curve.n_clusters or max(curve.n_positive, curve.n_negative)) > MOST_UNITS for curve in curves
    ):
        units = "clusters" if spec.study.cluster else "rows of a class"
        yield f"More than {MOST_UNITS:,} {units} were dealt at random into that many groups, which were drawn whole."

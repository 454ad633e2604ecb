"""How the confidence intervals were found."""

from collections.abc import Iterator

from roc_core.analysis.analysis import Analysis
from roc_core.common.formatting import share
from roc_core.report.references import Citations
from roc_core.report.sections.base import Section
from roc_core.report.sections.study import all_results
from roc_core.stats.inference.resampling import fine_points


class IntervalsSection(Section):
    def methods(self, analysis: Analysis, cite: Citations) -> Iterator[str]:
        inference, prevalence = analysis.spec.inference, analysis.spec.cutoffs.prevalence
        proportions = "Wilson's method" if inference.proportion_interval == "wilson" else "the Clopper-Pearson method"
        yield (
            f"The {share(inference.confidence)} confidence intervals (CI) used {_auc_method(analysis, cite)} "
            f"for the AUC, {proportions} {cite(inference.proportion_interval)} for proportions, "
            f"and the log method {cite('simel')} for likelihood ratios."
        )
        if prevalence:
            assumed = share(prevalence)
            yield f"Predictive values assume a prevalence of {assumed}, with logit intervals {cite('mercaldo')}."
        else:
            yield "Predictive values assume the prevalence in the sample."
        if analysis.uses_resampling:
            drawn = f"{inference.resamples:,} resamples, stratified by outcome (seed {inference.seed})"
            if any(len(fine_points(result.curve)) < len(result.curve.tp) for result in all_results(analysis)):
                drawn += ", with neighbouring scores grouped into a fine table"
            yield f"The bootstrap drew {drawn}."


def _auc_method(analysis: Analysis, cite: Citations) -> str:
    method = analysis.spec.inference.auc_interval
    if method == "bootstrap":
        return "the bootstrap percentile method"
    scale = "on the logit scale" if method == "logit" else "in a Wald interval"
    words = f"DeLong's variance {cite('delong')} {scale}"
    if any(result.auc_method == "newcombe" for result in all_results(analysis)):
        words += f" (at an AUC of 0 or 1, Newcombe's score method {cite('newcombe')})"
    return words

"""The methods and results for a paper. They say only what the analysis and its Spec know."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.comparisons import Comparisons
from roc_core.analysis.flow import stated
from roc_core.analysis.options import values_for
from roc_core.analysis.result import Result
from roc_core.common.formatting import counted, fixed, listed, quoted, share, shortened, span
from roc_core.report import calibrating, choice, comparing
from roc_core.report.notes import n_used
from roc_core.report.overview import all_results
from roc_core.report.readout import interval, with_intervals
from roc_core.report.references import Citations
from roc_core.stats.inference.resampling import fine_points
from roc_core.version import VERSION

PAIRS_IN_WORDS = 6


@dataclass(frozen=True)
class Paragraphs:
    methods: str
    results: str
    references: list[str]

    def __str__(self) -> str:
        return "\n\n".join([f"Methods. {self.methods}", f"Results. {self.results}", "\n".join(self.references)]) + "\n"


def paragraphs(analysis: Analysis) -> Paragraphs:
    cite = Citations()
    parts = _design(analysis), _cutoffs(analysis, cite), _intervals(analysis, cite), _tests(analysis, cite)
    methods = " ".join([*(sentence for part in parts for sentence in part), f"We used ROC Explorer {VERSION}."])
    return Paragraphs(methods, " ".join(_results(analysis)), cite.references)


def _design(analysis: Analysis) -> Iterator[str]:
    spec = analysis.spec
    scores = listed(result.name for result in analysis.results)
    yield (
        f"We assessed how well {scores} distinguished {analysis.positive} (positive) from {analysis.negative} "
        "(negative) with the empirical receiver operating characteristic (ROC) curve and the area under it (AUC), "
        "counting ties as one half."
    )
    if spec.study.count:
        yield f"Each row stood for the number of subjects in {quoted(spec.study.count)}."
    for direction in ("higher", "lower"):
        if names := [result.name for result in analysis.results if result.curve.direction == direction]:
            yield f"{direction.capitalize()} values of {listed(names)} were taken to indicate a positive outcome."
    for result in analysis.results:
        named = list(map(shortened, result.scale.names.values()))
        if result.scale.is_ordinal:
            yield f"The grades of {result.name} were ordered {' < '.join(named)}."
        elif named:
            yield f"Results of {result.name} past a limit ({listed(named)}) were tied beyond all measured values."
    for column in dict(spec.study.validation):
        held = stated(column, values_for(spec.study.validation, column))
        yield f"Rows with {held} were held out: cutoffs were set on the other rows and applied to them unchanged."


def _cutoffs(analysis: Analysis, cite: Citations) -> Iterator[str]:
    spec, goal = analysis.spec, analysis.spec.cutoffs.goal
    if chosen := [result for result in analysis.results if result.choice]:
        source = f" {cite('youden')}" if goal.criterion == "youden" else ""
        yield (
            f"For {listed(result.name for result in chosen)}, the cutoff was chosen from the data for the "
            f"{choice.goal_words(goal)}{source}; of equally good cutoffs, the most sensitive was used."
        )
        if spec.cutoffs.out_of_bag:
            yield (
                "As that overstates its performance, the choice was repeated in each bootstrap resample and judged "
                "on the subjects that the resample left out."
            )
    if typed := [result.name for result in analysis.results if result.is_typed]:
        when = {"yes": "was specified before the data were analysed", "no": "was set after seeing the data"}
        yield f"For {listed(typed)}, the cutoff {when.get(spec.display.prespecified, 'was set by the analyst')}."
    yield f"A score equal to its cutoff was called {'negative' if spec.cutoffs.strict else 'positive'}."
    if spec.cutoffs.grey_zone:
        sensitivity, specificity = map(share, spec.cutoffs.grey_zone)
        yield (
            f"A rule-out cutoff was set for a sensitivity of at least {sensitivity}, "
            f"and a rule-in cutoff for a specificity of at least {specificity}."
        )


def _intervals(analysis: Analysis, cite: Citations) -> Iterator[str]:
    spec, inference = analysis.spec, analysis.spec.inference
    if inference.auc_interval == "bootstrap":
        area = "the bootstrap percentile method"
    else:
        area = f"DeLong's variance {cite('delong')} " + (
            "on the logit scale" if inference.auc_interval == "logit" else "in a Wald interval"
        )
    if any(result.auc_method == "newcombe" for result in all_results(analysis)):
        area += f" (at an AUC of 0 or 1, Newcombe's score method {cite('newcombe')})"
    proportions = "Wilson's method" if inference.proportion_interval == "wilson" else "the Clopper-Pearson method"
    yield (
        f"The {share(inference.confidence)} confidence intervals (CI) used {area} for the AUC, {proportions} "
        f"{cite(inference.proportion_interval)} for proportions, "
        f"and the log method {cite('simel')} for likelihood ratios."
    )
    if spec.cutoffs.prevalence:
        prevalence = share(spec.cutoffs.prevalence)
        yield f"Predictive values assume a prevalence of {prevalence}, with logit intervals {cite('mercaldo')}."
    else:
        yield "Predictive values assume the prevalence in the sample."
    if inference.partial_range:
        yield (
            f"The partial AUC for {inference.partial_range} is given raw and standardised {cite('mcclish')}, "
            "with bootstrap percentile intervals."
        )
    if inference.band:
        yield f"The band around the curve of {analysis.active.name} joins pointwise bootstrap percentile intervals."
    if analysis.uses_resampling:
        is_grouped = any(len(fine_points(result.curve)) < len(result.curve.tp) for result in all_results(analysis))
        grouped = ", with neighbouring scores grouped into a fine table" if is_grouped else ""
        drawn = f"{inference.resamples:,} resamples, stratified by outcome (seed {inference.seed})"
        yield f"The bootstrap drew {drawn}{grouped}."


def _tests(analysis: Analysis, cite: Citations) -> Iterator[str]:
    spec = analysis.spec
    if len(spec.scores.columns) > 1:
        yield (
            f"AUCs were compared by DeLong's paired test {cite('delong')}, and sensitivities and specificities by "
            f"McNemar's exact test with adjusted Wald intervals {cite('bonett')}, "
            "each on the subjects with both scores."
        )
        if spec.inference.partial_range:
            is_approximate = any(test.is_approximate for test in Comparisons.shown(analysis).partial)
            large = " or, with many subjects in the range, by its normal approximation" if is_approximate else ""
            yield f"Partial AUCs were compared by the paired bootstrap{large}."
    if spec.study.group:
        yield (
            f"Groups of {quoted(spec.study.group)} shared one cutoff, and their AUCs were compared by "
            f"DeLong's unpaired test {cite('delong')} with Student's t."
        )
    if len(spec.scores.columns) > 2 or len(analysis.flow.groups) > 2:
        yield f"P-values are two-sided, and Holm-adjusted {cite('holm')} within each family of pairwise tests."
    elif len(spec.scores.columns) > 1 or spec.study.group:
        yield "P-values are two-sided."
    if any(result.not_probabilities is None for result in analysis.results):
        yield (
            "Scores from 0 to 1 were also judged as probabilities, by the Brier score, the calibration slope and "
            f"intercept, and net benefit {cite('vickers')}."
        )


def _results(analysis: Analysis) -> Iterator[str]:
    reasons = [f"{left.count:,} where {left.reason}" for left in analysis.flow.left_out]
    yield f"The table had {counted(analysis.flow.n_total, 'row')}" + (
        f"; we left out {listed(reasons, most=30)}." if reasons else ", and all were used."
    )
    for result in analysis.results:
        used = f"{counted(n_used(analysis, result), 'row')}; " if reasons and len(analysis.results) > 1 else ""
        yield _performance(
            f"For {result.name}" + " on the choosing rows" * bool(analysis.spec.study.validation), result, used
        )
        yield from filter(None, [choice.partial_words(result), "".join(choice.validation_parts(result))])
        if held := analysis.on_validation_set(result):
            yield _performance("On the held-out rows", held, "")
    found = Comparisons.shown(analysis)
    for result in found.scores:
        if result.calibration:
            figures = listed(
                f"the {name[0].lower() + name[1:]} {text}" for name, text in calibrating.figures(result)[2:]
            )
            rows = " on the held-out rows" * found.is_validation
            yield f"For {result.name}{rows}, the Brier score was {fixed(result.calibration.brier, 4)}, {figures}."
    tests = [*found.between_scores, *found.between_groups]
    if tests and found.is_validation:
        yield "Comparisons were made on the held-out rows."
    yield from filter(None, [comparing.overall(found)])
    for test in tests if len(tests) <= PAIRS_IN_WORDS else ():
        ends = span(*map(fixed, test.difference.interval), joint=" to ")
        is_adjusted = test.p_adjusted != test.p or len(tests) > 2
        adjusted = f", adjusted {comparing.p_words(test.p_adjusted)}" if is_adjusted and not math.isnan(test.p) else ""
        yield (
            f"The difference in AUC for {comparing.pair_name(found, test)} was {fixed(test.difference.estimate)} "
            f"({ends}; {comparing.p_words(test.p)}{adjusted})."
        )


def _performance(opening: str, result: Result, used: str) -> str:
    curve, rates = result.curve, result.rates_at(np.array([result.cutoff]))
    se, sp, ppv, npv = (with_intervals(rates[name])[0] for name in ("sensitivity", "specificity", "ppv", "npv"))
    return (
        f"{opening} ({used}{curve.n_positive:,} positive, {curve.n_negative:,} negative), the AUC was "
        f"{fixed(curve.auc)} ({share(result.spec.inference.confidence)} CI {interval(result.auc)}). "
        f"When {result.condition} "
        f"was called positive, sensitivity was {se}, specificity {sp}, the positive predictive value {ppv} and the "
        f"negative predictive value {npv}."
    )

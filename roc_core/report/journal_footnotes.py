"""What a reader needs in order to take the journal table on its own."""

from collections.abc import Iterator

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.prespecification import prespecification_of
from roc_core.analysis.result import Result
from roc_core.common.formatting import listed, percent, share
from roc_core.report.goal import goal_words
from roc_core.report.variances import is_linearized, proportion_method_name

_AUC_METHODS = {
    "wilson": "Wilson's method with {}",
    "logit": "{} on the logit scale",
    "wald": "Wald's method with {}",
    "bootstrap": "bootstrap percentiles",
    "newcombe": "Newcombe's method (at 0 or 1)",
}
_EXTRA_METHODS = {"lr": "likelihood ratios", "odds_ratio": "odds ratios"}
_ABBREVIATIONS = {
    "AUC": ("", "area under the ROC curve"),
    "CI": ("", "confidence interval"),
    "F1": ("f1", "harmonic mean of sensitivity and PPV"),
    "IQR": ("median", "interquartile range"),
    "KS": ("ks", "Kolmogorov-Smirnov statistic"),
    "LR": ("lr", "likelihood ratio"),
    "MCC": ("mcc", "Matthews correlation coefficient"),
    "NPV": ("", "negative predictive value"),
    "PPV": ("", "positive predictive value"),
}
_WHEN_SET = {"yes": "specified before the data were analysed", "no": "set after seeing the data"}


def footnotes(analysis: Analysis, results: list[Result]) -> tuple[str, ...]:
    """Sizes, cutoffs, prevalence, intervals and abbreviations, in that order."""
    asked = ("", *analysis.spec.display.extras)
    abbreviations = "; ".join(f"{short}, {long}" for short, (extra, long) in _ABBREVIATIONS.items() if extra in asked)
    return (
        _sizes(analysis, results),
        " ".join(_cutoffs(analysis)),
        _prevalence(analysis, results),
        _intervals(analysis, results),
        f"{abbreviations}.",
    )


def _sizes(analysis: Analysis, results: list[Result]) -> str:
    spec, by_rows = analysis.spec, dict[str, dict[str, list[str]]]()
    for result in results:
        group = "" if result.group is None else result.name
        rows = ", ".join(filter(None, (result.set_name, group, result.at_horizon.strip())))
        sizes = f"{result.summary.n_positive:,} positive and {result.summary.n_negative:,} negative"
        by_rows.setdefault(rows, {}).setdefault(sizes, []).append(result.whole_name)
    parts = [
        sizes + (f" for {listed(names, most=len(names))}" if len(own) > 1 else "") + (f" ({rows})" if rows else "")
        for rows, own in by_rows.items()
        for sizes, names in own.items()
    ]
    positive = f"{analysis.event} by the horizon" if spec.study.time else analysis.positive
    meaning = "" if spec.scores.classes else f" Positive means {positive}."
    weighted = " Estimates are weighted." if any(result.summary.is_weighted for result in results) else ""
    return f"n = {'; '.join(parts)}.{meaning}{weighted}"


def _cutoffs(analysis: Analysis) -> Iterator[str]:
    spec, by_way = analysis.spec, dict[str, list[str]]()
    for result in analysis.results:
        way = _WHEN_SET.get(prespecification_of(result), "set by the analyst")
        if not result.is_typed:
            rows = "on these rows, which flatters the figures at the cutoff"
            if spec.study.validation:
                rows = f"on the {result.set_name}, and applied unchanged to the {spec.names.of_set(True)}"
            way = f"chosen for the {goal_words(spec.cutoffs.goal)} {rows}"
        by_way.setdefault(way, []).append(result.name)
    for way, names in by_way.items():
        whose = f" of {listed(names, most=len(names))}" if len(by_way) > 1 else ""
        yield f"The cutoffs{whose} were {way}." if len(names) > 1 else f"The cutoff{whose} was {way}."
    if models := [result.name for result in analysis.results if result.is_model]:
        how = f"fitted on the {spec.names.of_set(False)}" if spec.study.validation else "cross-validated"
        yield f"For {listed(models, most=len(models))}, the score is a predicted probability, {how}."


def _prevalence(analysis: Analysis, results: list[Result]) -> str:
    further = {"accuracy": "accuracy", "f1": "F1", "mcc": "MCC"}
    figures = listed(["PPV", "NPV", *(name for key, name in further.items() if key in analysis.spec.display.extras)])
    if prevalence := analysis.spec.cutoffs.prevalence:
        return f"{figures} assume a prevalence of {share(prevalence)}."
    sizes = {(result.summary.n_positive, result.summary.n_negative) for result in results}
    if len(sizes) > 1 or results[0].summary.is_weighted:
        return f"{figures} assume the prevalence among each row's own subjects."
    ((positives, negatives),) = sizes
    return f"{figures} assume the prevalence in the sample, {percent(positives / (positives + negatives))}."


def _intervals(analysis: Analysis, results: list[Result]) -> str:
    spec, inference = analysis.spec, analysis.spec.inference
    variance = "a linearised variance" if is_linearized(analysis) else "DeLong's variance"
    auc = " or ".join(_AUC_METHODS[own].format(variance) for own in dict.fromkeys(r.auc_method for r in results))
    proportions = proportion_method_name(analysis)
    methods = [f"{auc} for the AUC", f"{proportions} for proportions"]
    if spec.cutoffs.prevalence:
        methods.append("the logit method for predictive values")
    if ratios := [name for extra, name in _EXTRA_METHODS.items() if extra in spec.display.extras]:
        methods.append(f"the log method for {listed(ratios)}")
    if "youden" in spec.display.extras:
        methods.append("Newcombe's method for the Youden index")
    clusters = " They allow for clustering." if spec.study.cluster else ""
    return (
        f"Brackets hold {share(inference.confidence)} CIs: {'; '.join(methods)}.{clusters} "
        "p is two-sided, against an AUC of 0.5."
    )

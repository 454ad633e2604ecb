"""Logistic models: their odds ratios and formulas, how they were judged, and the tests between nested ones."""

from collections.abc import Iterator
from dataclasses import replace

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.comparisons import Comparisons
from roc_core.analysis.models import SEED, FittedModel
from roc_core.analysis.options import values_for
from roc_core.analysis.result import Result
from roc_core.common.formatting import counted, fixed, listed, quoted
from roc_core.report.blocks import Block, Context, Note, Text
from roc_core.report.differences import p_words, see_table
from roc_core.report.model_formula import formula_of, formula_remarks
from roc_core.report.model_tables import (
    areas_table,
    judged_result,
    nested_test_name,
    nested_tests_table,
    odds_ratios_table,
    odds_ratios_title,
)
from roc_core.report.readout import with_interval
from roc_core.report.references import Citations
from roc_core.report.sections.base import Fields, Section
from roc_core.stats.models.combined import FOLDS

EVENTS_A_TERM = 10


class ModelsSection(Section):
    topic = "models"
    tab = "model"
    follows_judged_rows = False

    def json(self, comparisons: Comparisons) -> Fields:
        if comparisons.is_validation:
            return {}
        analysis = comparisons.analysis
        return {
            "models": [_json(fitted, analysis.spec.inference.confidence) for fitted in analysis.models],
            "model_tests": [{"first": i, "second": j, **vars(test)} for i, j, test in analysis.model_tests],
        }

    def summary_rows(self, result: Result) -> dict[str, str]:
        if not result.is_model:
            return {}
        on_training = "Apparent" if result.spec.study.validation else "Cross-validated"
        return {"Model's predictions": "Validated" if result.is_validation else on_training}

    def terminal_lines(self, analysis: Analysis, result: Result) -> Iterator[str]:
        if result.is_model and not result.is_validation:
            if analysis.spec.study.validation:
                yield "  These are the rows that the model was fitted on, so its figures here are flattered."
            else:
                yield f"  The model's figures are from {FOLDS}-fold cross-validation."

    def blocks(self, context: Context) -> Iterator[Block]:
        analysis, on_page = context.analysis, context.medium == "page"
        if not analysis.models:
            return
        if on_page:
            shown = [fitted for fitted in analysis.models if fitted.name == analysis.active.score] or analysis.models
            yield Text("model-answer", _answer(analysis, shown[-1]))
        yield areas_table(analysis)
        if analysis.model_tests:
            yield nested_tests_table(analysis)
        for fitted in analysis.models:
            odds_ratios = odds_ratios_table(context.comparisons, fitted)
            opening = f"By {analysis.spec.names.quoted(fitted.name)}, the probability of {analysis.positive} is"
            if context.medium == "report":
                yield replace(odds_ratios, footnotes=(f"{opening} {formula_of(fitted)}.", *formula_remarks(fitted)))
                continue
            yield odds_ratios
            if on_page:
                yield Text("model-formula-title", f"{opening}:")
            yield Text("model-formula", formula_of(fitted) if on_page else f"{opening}: {formula_of(fitted)}")
            if remarks := " ".join(formula_remarks(fitted)):
                yield Text("model-remarks", remarks)

    def methods(self, analysis: Analysis, cite: Citations) -> Iterator[str]:
        if not analysis.models:
            return
        study = analysis.spec.study
        for fitted in analysis.models:
            yield from _fitting(analysis, fitted, cite)
        robust = " with sandwich variances" if study.cluster or _is_weighted(analysis) else ""
        yield f"Numeric columns entered linearly, and odds ratios have Wald intervals{robust}."
        if study.validation:
            training, held = map(analysis.spec.names.of_set, (False, True))
            yield f"Models were fitted on the {training} only, and applied unchanged to the {held}."
        else:
            how = "keeping clusters whole" if study.cluster else "stratified by outcome"
            factors = listed(
                f"{own.model.variance_factor:.2f} for {analysis.spec.names.of_column(own.name)}"
                for own in analysis.models
            )
            yield (
                f"Models were judged on the pooled predictions of {FOLDS}-fold cross-validation, {how} (seed {SEED}). "
                f"To allow for the refitting, the variance of a cross-validated AUC was multiplied by {factors}; "
                "this rule is ROC Explorer's own."
            )
            if analysis.spec.inference.auc_interval == "bootstrap":
                yield "The bootstrap intervals neither refit the models nor use that factor, and may be too narrow."
        if tests := analysis.model_tests:
            names = listed(dict.fromkeys(nested_test_name(test) for *_, test in tests), last="or")
            source = ", referred to the F distribution," if study.cluster else ""
            yield f"Nested models were compared by the {names} test{source} on the rows that both were fitted on."

    def curve_results(self, analysis: Analysis, result: Result) -> Iterator[str]:
        for fitted in analysis.models:
            if fitted.name == result.score and fitted.is_cross_validated:
                yield f"This AUC is cross-validated; the apparent AUC was {fixed(fitted.apparent_auc)}."
            elif fitted.name == result.score and not result.is_validation:
                yield "This AUC is apparent, since the model was fitted on these rows."

    def results(self, comparisons: Comparisons) -> Iterator[str]:
        analysis = comparisons.analysis
        if analysis.models:
            yield see_table("The odds ratios", *(odds_ratios_title(analysis, fitted) for fitted in analysis.models))
        for first, second, test in analysis.model_tests:
            smaller, larger = (analysis.spec.names.of_column(analysis.models[at].name) for at in (first, second))
            yield (
                f"The {nested_test_name(test)} test of {larger} against {smaller}, on {counted(test.n_rows, 'row')}, "
                f"gave χ² = {test.chi_square:.2f}, {test.df} df, {p_words(test.p)}."
            )

    def cautions(self, analysis: Analysis, result: Result) -> Iterator[Note]:
        for fitted in analysis.models:
            if fitted.name == result.score and fitted.n_smaller_class < EVENTS_A_TERM * len(fitted.terms):
                yield Note(
                    "few-events",
                    f"{quoted(fitted.name)} has {counted(len(fitted.terms), 'term')} and only "
                    f"{counted(fitted.n_smaller_class, 'subject')} in the smaller class. With fewer than "
                    f"{EVENTS_A_TERM} for each term, its odds ratios are unstable and it may do worse on new data.",
                )

    def notes(self, analysis: Analysis) -> Iterator[Note]:
        if analysis.models and analysis.spec.study.validation and len(analysis.results) > 1:
            text = "A model's AUC is not tested against another on the rows that it was fitted on, which flatter it."
            yield Note("apparent-tests", text)


def _json(fitted: FittedModel, confidence_level: float) -> Fields:
    intercept, *slopes = fitted.model.coefficients.tolist()
    terms = zip(fitted.terms, slopes, fitted.odds_ratios(confidence_level), strict=True)
    return {
        "name": fitted.name,
        "n_rows": fitted.n_rows,
        "intercept": intercept,
        "terms": [
            {"name": term.name, "coefficient": slope, "odds_ratio": odds, "p": p, **vars(term)}
            for term, slope, (odds, p) in terms
        ],
        "apparent_auc": fitted.apparent_auc,
        "is_cross_validated": fitted.is_cross_validated,
        "is_firth": fitted.model.is_firth,
        "variance_factor": fitted.scores.variance_factor,
        "formula": formula_of(fitted),
    }


def _fitting(analysis: Analysis, fitted: FittedModel, cite: Citations) -> Iterator[str]:
    columns = listed(map(analysis.spec.names.of_column, values_for(analysis.spec.scores.models, fitted.name)), most=60)
    method = "weighted maximum likelihood" if _is_weighted(analysis) else "maximum likelihood"
    if fitted.model.is_firth:
        method = f"Firth's method {cite('firth')}, since the classes were separated"
    rows = counted(fitted.n_rows, "complete row")
    score = analysis.spec.names.of_column(fitted.name)
    yield f"The score {score} was a logistic regression on {columns}, fitted to {rows} by {method}."
    used = {term.column for term in fitted.terms}
    if unused := [name for name in values_for(analysis.spec.scores.models, fitted.name) if name not in used]:
        yield f"It left out {listed(map(analysis.spec.names.of_column, unused))} as constant or collinear."
    if clipped := [analysis.spec.names.of_column(term.column) for term in fitted.terms if term.clipped]:
        yield f"In it, results of {listed(clipped)} beyond a limit were taken as the nearest measured value."


def _is_weighted(analysis: Analysis) -> bool:
    return any(result.summary.is_weighted for result in analysis.results if result.is_model)


def _answer(analysis: Analysis, fitted: FittedModel) -> str:
    name = analysis.spec.names.quoted(fitted.name)
    where = "by cross-validation" if fitted.is_cross_validated else f"in the {analysis.spec.names.of_set(True)}"
    return (
        f"{name} reaches an AUC of {with_interval(judged_result(analysis, fitted).auc)} {where}, "
        f"and {fixed(fitted.apparent_auc)} on the rows that it was fitted on."
    )

"""The tables of logistic models: their AUCs, their odds ratios, and the tests between nested ones."""

import math

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.comparisons import Comparisons
from roc_core.analysis.models import FittedModel, Term
from roc_core.analysis.names import Names
from roc_core.analysis.result import Result
from roc_core.common.formatting import fixed, listed, p_value
from roc_core.report.blocks import TextTable
from roc_core.report.differences import ci_heading
from roc_core.report.readout import interval, with_interval
from roc_core.stats.models.combined import NestedTest


def areas_table(analysis: Analysis) -> TextTable:
    spec = analysis.spec
    judged = f"AUC in the {spec.names.of_set(True)}" if spec.study.validation else "Cross-validated AUC"
    header = ["Model", "Rows fitted", f"{judged} ({ci_heading(Comparisons(analysis))})", "Apparent AUC"]
    rows = [
        [
            analysis.spec.names.of_column(own.name),
            f"{own.n_rows:,}",
            with_interval(judged_result(analysis, own).auc),
            fixed(own.apparent_auc),
        ]
        for own in analysis.models
    ]
    return TextTable("model-areas", "Each model's AUC", header, rows)


def odds_ratios_table(found: Comparisons, fitted: FittedModel) -> TextTable:
    ratios = fitted.odds_ratios(found.analysis.spec.inference.confidence)
    rows = [
        [
            _term_name(found.analysis.spec.names, term),
            _odds(odds.estimate),
            interval(odds, _odds),
            p_value(p),
        ]
        for term, (odds, p) in zip(fitted.terms, ratios, strict=True)
    ]
    title = odds_ratios_title(found.analysis, fitted)
    return TextTable("odds-ratios", title, ["Term", "Odds ratio", ci_heading(found), "p"], rows)


def odds_ratios_title(analysis: Analysis, fitted: FittedModel) -> str:
    method = ", by Firth's method" if fitted.model.is_firth else ""
    return f"Odds ratios of {analysis.spec.names.of_column(fitted.name)}{method}"


def _term_name(names: Names, term: Term) -> str:
    column = names.of_column(term.column)
    if term.level is None or term.reference is None:
        return f"{column}, per {names.unit(term.column) or 'unit'}"
    return f"{column} = {names.of_value(term.column, term.level)}, vs {names.of_value(term.column, term.reference)}"


def _odds(value: float) -> str:
    if 1e-4 < value < 1e4 or math.isinf(value):
        return fixed(value, 3 if value < 10 else 1)
    return f"{value:.2g}"


def nested_test_name(test: NestedTest) -> str:
    return "Wald" if test.is_wald else "likelihood-ratio"


def nested_tests_table(analysis: Analysis) -> TextTable:
    names = [analysis.spec.names.of_column(fitted.name) for fitted in analysis.models]
    rows = [
        [f"{names[j]} against {names[i]}", f"{test.n_rows:,}", f"{test.chi_square:.2f}", str(test.df), p_value(test.p)]
        for i, j, test in analysis.model_tests
    ]
    kinds = listed(dict.fromkeys(nested_test_name(test) for *_, test in analysis.model_tests), last="or")
    title = f"Do the further columns add anything? The {kinds} test, on the rows fitted"
    return TextTable("model-tests", title, ["Models", "n", "χ²", "df", "p"], rows)


def judged_result(analysis: Analysis, fitted: FittedModel) -> Result:
    """Its curve on rows that it was not fitted on."""
    result = next(result for result in analysis.results if result.score == fitted.name)
    return analysis.on_validation_set(result) or result

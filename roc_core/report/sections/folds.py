"""Predictions that come in cross-validation folds: the mean AUC, and scores compared within the folds."""

import math
from collections.abc import Iterator

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.averages import Folds, differences_within_folds, folds_of
from roc_core.analysis.comparisons import Comparisons
from roc_core.analysis.result import Result
from roc_core.common.formatting import counted, fixed, listed, quoted, share, span
from roc_core.report.blocks import Block, Context, Note, Text, TextTable
from roc_core.report.differences import PAIRS_IN_WORDS, ci_heading, p_words, pair_name, see_table, tests_table
from roc_core.report.readout import interval, with_interval
from roc_core.report.references import Citations
from roc_core.report.sections.base import Fields, Section
from roc_core.report.sets import which_rows

TESTS_TITLE = "Mean difference in AUC within the folds"


class FoldsSection(Section):
    topic = "intervals"
    tab = "compare"
    follows_judged_rows = False

    def json(self, comparisons: Comparisons) -> Fields:
        return {"fold_comparisons": differences_within_folds(comparisons)}

    def curve_json(self, result: Result) -> Fields:
        folds = folds_of(result)
        return {"folds": folds and {"names": folds.names, **vars(folds.aucs), "n_unassigned": folds.n_unassigned}}

    def summary_rows(self, result: Result) -> dict[str, str]:
        if (folds := folds_of(result)) is None:
            return {}
        return {"Mean AUC of the folds": with_interval(folds.aucs.auc), "SD of the folds' AUCs": fixed(folds.aucs.sd)}

    def blocks(self, context: Context) -> Iterator[Block]:
        analysis = context.analysis
        if (active := folds_of(analysis.active)) is None:
            return
        training = Comparisons(analysis)
        rows = which_rows(training)
        if context.medium == "page":
            yield Text("folds-answer", _sentence(analysis.active, active))
        header = ["Score", "Mean AUC", ci_heading(training), "SD", "Range", "Pooled AUC"]
        yield TextTable("folds", f"AUC over the folds{rows}", header, [_row(*own) for own in _with_folds(analysis)])
        if tests := differences_within_folds(training):
            yield tests_table("fold-tests", TESTS_TITLE + rows, training, tests)

    def methods(self, analysis: Analysis, cite: Citations) -> Iterator[str]:
        if column := analysis.spec.study.fold:
            name = analysis.spec.names.quoted(column)
            yield (
                f"The AUC was also found in each fold of {name} and averaged, with the influence-curve "
                f"variance {cite('ledell')}, which takes the fitted models as given. The mean curve averages "
                "sensitivity at each specificity. All other figures are of the folds' pooled predictions."
            )
            if len(analysis.results) > 1:
                yield "Scores were also compared by the mean of their differences in AUC within the folds."

    def results(self, comparisons: Comparisons) -> Iterator[str]:
        yield from (_sentence(*own) for own in _with_folds(comparisons.analysis))
        training = Comparisons(comparisons.analysis)
        tests = differences_within_folds(training)
        if len(tests) > PAIRS_IN_WORDS:
            yield see_table(f"The {len(tests):,} differences within the folds", TESTS_TITLE + which_rows(training))
            return
        for test in tests:
            ends = span(*map(fixed, test.difference.interval), joint=" to ")
            p = f"{'adjusted ' if len(tests) > 1 else ''}{p_words(test.p_adjusted)}"
            gap = f"{fixed(test.difference.estimate)} ({ends}; {p})"
            yield f"Within the folds, the mean difference in AUC for {pair_name(training, test)} was {gap}."

    def cautions(self, analysis: Analysis, result: Result) -> Iterator[Note]:
        if (folds := folds_of(result)) is None:
            return
        if lacking := [quoted(name) for name, auc in zip(folds.names, folds.aucs.aucs, strict=True) if math.isnan(auc)]:
            text = f"With only one class, fold {listed(lacking)} has no AUC for {quoted(result.score)}"
            yield Note("one-class-fold", f"{text}, and is not in the mean.")
        if folds.n_unassigned:
            text = f"{quoted(str(analysis.spec.study.fold))} is missing in {counted(folds.n_unassigned, 'row')}"
            yield Note("no-fold", f"{text}: in the pooled curve, but in no fold.")


def _with_folds(analysis: Analysis) -> list[tuple[Result, Folds]]:
    return [(result, folds) for result in analysis.results if (folds := folds_of(result))]


def _known(folds: Folds) -> list[float]:
    return [auc for auc in folds.aucs.aucs if not math.isnan(auc)]


def _sentence(result: Result, folds: Folds) -> str:
    auc, level = folds.aucs.auc, share(result.spec.inference.confidence)
    where = f" of the {result.set_name}" if result.set_name else ""
    return (
        f"Over {counted(len(_known(folds)), 'fold')}{where}, the mean AUC of {result.name} was {fixed(auc.estimate)} "
        f"({level} CI {interval(auc)}), with a standard deviation of {fixed(folds.aucs.sd)}."
    )


def _row(result: Result, folds: Folds) -> list[str]:
    auc, known = folds.aucs.auc, _known(folds) or [math.nan]
    spread = [fixed(folds.aucs.sd), span(fixed(min(known)), fixed(max(known)))]
    return [result.scale.name, fixed(auc.estimate), interval(auc), *spread, fixed(result.summary.auc)]
